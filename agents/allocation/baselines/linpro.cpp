#include "agents/allocation/baselines/assignment.hpp"
#include "agents/allocation/baselines/reports.hpp"
#include "agents/allocation/steering.hpp"
#include "agents/allocation/strategies.hpp"

#include <fmt/format.h>

namespace antenna::baselines {
namespace {

/// FF-LinPro (Pianini, Pettinari, Casadei and Esterle, 2022): each follower solves the assignment for
/// its own neighbourhood and does its own part, and the rest explore down a force field.
class LinPro {
public:
    struct Settings {
        double standoff = 0;
        int lead = 0;
        bool eager = false;
        Cadence cadence{.memory = 2};

        void declare(Declaration& keys) {
            keys.add("standoff", standoff,
                     "It keeps this far from its target, and its view is centred there.")
                .in(Dimension::Length)
                .atLeast(0);
            declareLead(keys, lead);
            cadence.declare(keys, "Ticks for which a silent neighbour's last report stands.");
            keys.add("eager", eager,
                     "Unlike the original, it assigns afresh on every tick, and reports where its view will "
                     "be next.");
        }
    };

    Decision decide(const Settings& settings, Situation& now);
    void account(const Settings& settings, const Telling& telling, Account& account) const;

private:
    /// The neighbours and this follower are numbered together, by rising id.
    const Reports::Neighbour& neighbourAt(std::size_t member) const {
        return reports_.neighbours()[member - (member > self_ ? 1 : 0)];
    }
    void reassign(Vec2 ownCentre, bool always, const Situation& now);
    Decision watch(int target, double standoff, const Situation& now) const;
    Decision explore(const Situation& now);

    Reports reports_;
    std::size_t self_ = 0;
    std::vector<int> targetOf_;
    /// The neighbours, and then the targets.
    std::vector<AgentId> assignedAmong_;
    Vec2 goal_;
};

/// The most degrees of its circle that a follower makes for at once. Going straight to the far side
/// would take it over its target, faster than a view cone can turn.
constexpr double longestArc = 30;

Vec2 viewCentre(Vec2 position, Vec2 facing, double standoff, const World& world) {
    const Vec2 centre = position + facing * standoff;
    return world.wraps() ? world.inside(centre) : centre;
}

/// The stance that it will have when its report is read. Set against its neighbours' old ones, each
/// follower's own would seem the nearest to the target that all are closing on.
Stance nextStance(const Decision& decision, double standoff, const Situation& now) {
    const double speed = now.abilities.speed;
    const Vec2 position = now.world.inside(
        decision.navigate ? now.world.way(now.self.position, now.self.position + decision.move).at(speed)
                          : now.self.position + capped(decision.move, speed));
    const Vec2 facing = turnedToward(now.self.facing, decision.face != Vec2{} ? decision.face : decision.move,
                                     now.abilities.maxTurn);
    return {position, viewCentre(position, facing, standoff, now.world), decision.follow == nobody};
}

Decision LinPro::decide(const Settings& settings, Situation& now) {
    reports_.update(now, settings.cadence.lasting(), settings.lead);
    const Vec2 centre = viewCentre(now.self.position, now.self.facing, settings.standoff, now.world);
    reassign(centre, settings.eager, now);

    const int target = targetOf_[self_];
    const Decision decision = target < 0 ? explore(now) : watch(target, settings.standoff, now);
    goal_ = now.self.position + decision.move;
    if (settings.cadence.due(now)) {
        reports_.broadcast(settings.eager ? nextStance(decision, settings.standoff, now)
                                          : Stance{now.self.position, centre, target < 0},
                           now);
    }
    return decision;
}

// An assignment stands until its neighbours or its targets change.
void LinPro::reassign(Vec2 ownCentre, bool always, const Situation& now) {
    thread_local std::vector<AgentId> known;
    known.clear();
    std::ranges::transform(reports_.neighbours(), std::back_inserter(known), &Reports::Neighbour::id);
    std::ranges::transform(reports_.targets(), std::back_inserter(known), &Sighted::id);
    if (!always && known == assignedAmong_ && !targetOf_.empty()) {
        return;
    }
    assignedAmong_ = known;

    thread_local std::vector<Vec2> centres;
    centres.clear();
    self_ = 0;
    for (const Reports::Neighbour& neighbour : reports_.neighbours()) {
        centres.push_back(neighbour.stance.viewCentre);
        self_ += neighbour.id < now.self.id ? 1 : 0;
    }
    centres.insert(centres.begin() + static_cast<std::ptrdiff_t>(self_), ownCentre);
    assign(
        centres, reports_.targets(), [&](Vec2 from, Vec2 to) { return travelDistance(now, from, to); },
        targetOf_);
}

// Those of its team that see the target stand round it at equal angles, by rising id.
Decision LinPro::watch(int target, double standoff, const Situation& now) const {
    const Sighted& sighted = reports_.targets()[target];
    const Vec2 offset = now.offsetTo(sighted.position);
    int before = 0;
    int others = 0;
    for (std::size_t member = 0; member < targetOf_.size(); ++member) {
        if (member != self_ && targetOf_[member] == target && neighbourAt(member).sees(sighted.id)) {
            ++others;
            before += member < self_ ? 1 : 0;
        }
    }
    Vec2 side = -unit(offset, now.self.facing);
    if (others > 0 && reports_.sees(sighted.id)) {
        side = turnedToward(side, direction(360.0 * before / (others + 1)), longestArc);
    }
    return goingRound({offset + side * standoff, offset, sighted.id}, now, sighted.position);
}

Decision LinPro::explore(const Situation& now) {
    Vec2 course = now.self.heading;
    const double nearest = std::max(now.abilities.senseRadius / 100, std::numeric_limits<double>::min());
    const auto pushFrom = [&](Vec2 away, double distance) {
        const double share = now.abilities.senseRadius / std::max(distance, nearest);
        course += away * (2 * share * share);
    };
    if (!now.world.wraps()) {
        const Vec2 below = now.self.position - now.world.bounds().low;
        const Vec2 above = now.world.bounds().high - now.self.position;
        pushFrom({1, 0}, below.x);
        pushFrom({0, 1}, below.y);
        pushFrom({-1, 0}, above.x);
        pushFrom({0, -1}, above.y);
    }
    for (const Reports::Neighbour& neighbour : reports_.neighbours()) {
        if (neighbour.stance.exploring) {
            const Vec2 offset = now.offsetTo(neighbour.stance.position);
            pushFrom(-unit(offset), length(offset));
        }
    }
    return {unit(course, now.self.heading) * now.abilities.speed, spinningFace(now)};
}

void LinPro::account(const Settings& /*settings*/, const Telling& telling, Account& account) const {
    if (targetOf_.empty()) {
        return;
    }
    const int own = targetOf_[self_];
    const std::string task = own < 0 ? "none" : telling.names.of(reports_.targets()[own].id);
    Entry assignment{"Assignment", fmt::format("of {} followers", targetOf_.size())};
    for (int target = 0; target < std::ssize(reports_.targets()); ++target) {
        const Sighted& sighted = reports_.targets()[target];
        const std::string name = telling.names.of(sighted.id);
        std::string team;
        for (std::size_t member = 0; member < targetOf_.size(); ++member) {
            if (targetOf_[member] == target) {
                team += team.empty() ? "" : ", ";
                team += telling.names.of(member == self_ ? telling.self.id : neighbourAt(member).id);
            }
        }
        team = team.empty() ? "no one" : team;
        assignment.children.push_back({name, team, target == own});
        account.reasons.push_back(
            {sighted.id,
             target == own ? "following"
             : own < 0     ? "left_to_others"
                           : "follows_another",
             fmt::format("assigns {} to {}, and {}", team, name, own < 0 ? "explores" : "follows " + task),
             sighted.stamp});
    }
    account.entries.push_back({"Follows", task});
    account.entries.push_back(std::move(assignment));
    if (own >= 0) {
        account.shapes.push_back({Shape::Type::Cross, {goal_}, 0, colours::sky, "goal"});
    }
    reports_.giveAccount(telling, account);
}

} // namespace

Behaviour linPro() {
    return followerStrategy<LinPro>(
        "linpro", "FF-LinPro: each follower solves the least-distance assignment for its neighbourhood.");
}

} // namespace antenna::baselines
