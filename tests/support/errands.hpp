#pragma once

#include "agents/catalogue.hpp"
#include "core/run/run.hpp"
#include "core/space/forms.hpp"

#include <nlohmann/json.hpp>

namespace antenna::test {

/// Followers that each head for a point of their own, and what they take to get there.
class Errands {
public:
    /// `follower` has the keys that all share.
    Errands(Json world, Json follower)
        : document_{{"world", std::move(world)}, {"followers", Json::array()}},
          follower_(std::move(follower)) {}

    void add(Vec2 from, Vec2 to) {
        Json& follower = document_["followers"].emplace_back(follower_);
        follower["position"] = {from.x, from.y};
        follower["strategy"] = {{"type", "errand"}, {"goal", {to.x, to.y}}};
        goals_.push_back(to);
    }

    /// The tick by which each has come within `near` of its goal, or `most` if one has not.
    Tick ticksTaken(double near, Tick most, int seed = 1) {
        Catalogue catalogue = builtInCatalogue();
        catalogue.add(followerStrategy<Errand>("errand", ""));
        document_["seed"] = seed;
        Run run(Scenario::parse(document_.dump(), catalogue));
        std::vector<bool> arrived(goals_.size());
        while (run.ticks() < most && std::ranges::count(arrived, false) > 0) {
            for (const Body& body : run.step().bodies) {
                arrived[body.id] = arrived[body.id] || length(body.position - goals_[body.id]) <= near;
            }
        }
        bumps = run.result()["metrics"]["bumps"].get<int>();
        return run.ticks();
    }

    int bumps = 0;

private:
    struct Errand {
        struct Settings {
            Vec2 goal;
            void declare(Declaration& keys) { keys.add("goal", goal, ""); }
        };

        Decision decide(const Settings& settings, Situation& situation) {
            return situation.headFor(settings.goal);
        }
    };

    Json document_;
    Json follower_;
    std::vector<Vec2> goals_;
};

/// Discs of radius 1 that swap places across a circle.
inline Errands acrossACircle(const Json& follower, int count, double radius) {
    Errands errands({{"origin", {-2 * radius, -2 * radius}}, {"width", 4 * radius}, {"height", 4 * radius}},
                    follower);
    for (int i = 0; i < count; ++i) {
        const Vec2 start = direction(360.0 * i / count) * radius;
        errands.add(start, -start);
    }
    return errands;
}

/// So many from each side of a wall with one opening. Each goes to the mirror image of its start.
inline Errands throughAnOpening(const Json& follower, int each, double width, double depth) {
    const auto wall = [&](double low, double high) {
        return Json{{"rect", {-depth / 2, low, depth / 2, high}}};
    };
    Errands errands({{"origin", {-40, -20}},
                     {"width", 80},
                     {"height", 40},
                     {"obstacles", {wall(-20, -width / 2), wall(width / 2, 20)}}},
                    follower);
    for (int i = 0; i < each; ++i) {
        for (const double side : {-1, 1}) {
            const Vec2 start{side * (depth / 2 + 10), 3 * i - 1.5 * (each - 1)};
            errands.add(start, {-start.x, start.y});
        }
    }
    return errands;
}

} // namespace antenna::test
