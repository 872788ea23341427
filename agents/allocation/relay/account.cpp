#include "agents/allocation/relay/knowledge.hpp"

#include "agents/allocation/relay/forecast.hpp"

#include <fmt/format.h>

#include <bit>

namespace antenna::relay {
namespace {

/// Below an even chance, a meeting is a hope and not a plan.
constexpr int evenChance = 128;

/// The first tick from now on which the plan expects to serve the target, or -1.
Tick meetingTick(const Plan& plan, AgentId target, Tick now, int leastChance) {
    for (std::size_t moment = 0; moment < moments; ++moment) {
        if (plan.serves[moment] == target && plan.busy[moment] >= leastChance) {
            return std::max(now, plan.planned + static_cast<Tick>(plan.span * momentShares[moment]));
        }
    }
    return -1;
}

std::string matesWho(const Knowledge& knowledge, const Names& names, const auto& test) {
    std::string list;
    for (const Plan& mate : knowledge.mates) {
        if (test(mate)) {
            list += (list.empty() ? "" : ", ") + names.of(mate.id);
        }
    }
    return list;
}

Reason reasonAbout(const Track& track, const Plan& own, const Knowledge& knowledge, const Telling& telling) {
    const std::string name = telling.names.of(track.id);
    const Vec2 offset = telling.world.offset(own.position, track.positionAt(own.stamp, telling.world));
    const auto reason = [&](const char* cause, std::string text) {
        return Reason{track.id, cause, std::move(text), track.stamp};
    };
    if (own.named == track.id) {
        return reason("following", "follows " + name);
    }
    if (track.stamp == own.stamp && own.sees(own.position, offset, 0, telling.world)) {
        return own.named != nobody
                   ? reason("follows_another", "is matched to " + telling.names.of(own.named))
                   : reason("team_full", fmt::format("reckons that {} has its {} already", name, track.k));
    }
    if (track.ruledOut == everyPath) {
        return reason("lost", fmt::format("has lost {}: last seen at {}, and on none of its forecast paths",
                                          name, track.stamp));
    }
    if (const Tick tick = meetingTick(own, track.id, own.stamp, evenChance / 2); tick >= 0) {
        return reason("on_its_way", fmt::format("is on its way to meet {} at about {}", name, tick));
    }
    if (own.named != nobody) {
        return reason("follows_another", fmt::format("follows {} instead", telling.names.of(own.named)));
    }
    const std::string others = matesWho(knowledge, telling.names, [&](const Plan& mate) {
        return meetingTick(mate, track.id, own.stamp, evenChance) >= 0;
    });
    if (!others.empty()) {
        return reason("left_to_others", fmt::format("leaves {} to {}", name, others));
    }
    return reason("not_worth_it",
                  fmt::format("expects to gain more elsewhere than from {}, about {:.3g} away and "
                              "last seen at {}",
                              name, length(offset), track.stamp));
}

/// A line through offsets from the follower, which runs on past a torus's edge.
Shape pathThrough(Vec2 start, const PerMoment<Vec2>& offsets, Colour colour, const Plan& own,
                  const World& world) {
    Shape path{Shape::Type::Path, {start}, 0, colour};
    Vec2 last = start;
    for (const Vec2 offset : offsets) {
        const Vec2 next = world.inside(own.position + offset);
        path.points.push_back(path.points.back() + world.offset(last, next));
        last = next;
    }
    return path;
}

/// The mean of a target's forecast, and for one that the follower means to serve, some of the fan.
void drawForecast(const Track& track, const Plan& own, const Telling& telling, Account& account) {
    PerMoment<Cloud> clouds;
    for (std::size_t moment = 0; moment < moments; ++moment) {
        const double ticks = own.stamp - track.stamp + own.span * momentShares[moment];
        clouds[moment] = forecast(track, ticks, own.position, telling.world);
    }
    const auto draw = [&](Colour colour, const auto& placeIn) {
        PerMoment<Vec2> places;
        std::ranges::transform(clouds, places.begin(), placeIn);
        account.shapes.push_back(pathThrough(track.position, places, colour, own, telling.world));
    };
    if (meetingTick(own, track.id, own.stamp, evenChance) >= 0) {
        for (const std::size_t path : {4U, 5U, 10U, 11U}) {
            draw(colours::grey, [&](const Cloud& cloud) { return cloud.at(path); });
        }
    }
    draw(colours::orange, [](const Cloud& cloud) { return cloud.centre; });
    if (track.stamp < own.stamp) {
        account.shapes.push_back(
            {Shape::Type::Ghost, {track.position}, 0, colours::orange, telling.names.of(track.id), track.id});
    }
}

Entry routeEntry(const Plan& own, const Names& names) {
    Entry route{"Route", fmt::format("planned at {}", own.planned), own.planned == own.stamp};
    for (std::size_t moment = 0; moment < moments; ++moment) {
        route.children.push_back(
            {fmt::format("At {:.0f}", own.planned + own.span * momentShares[moment]),
             own.serves[moment] == nobody
                 ? "searching"
                 : fmt::format("{}, {:.0f}% likely", names.of(own.serves[moment]), own.busy[moment] / 2.55)});
    }
    return route;
}

} // namespace

void giveAccount(const Plan& own, const Knowledge& knowledge, const Telling& telling, Account& account) {
    const Names& names = telling.names;
    Entry targets{"Targets", std::to_string(knowledge.tracks.size())};
    for (const Track& track : knowledge.tracks) {
        targets.children.push_back({names.of(track.id),
                                    fmt::format("seen at {}, turns {:.0f}° a tick, {} of {} paths open",
                                                track.stamp, std::sqrt(track.twist) / toRadians(1),
                                                std::popcount(everyPath & ~track.ruledOut), paths),
                                    track.id == own.named});
        account.reasons.push_back(reasonAbout(track, own, knowledge, telling));
        if (track.ruledOut != everyPath) {
            drawForecast(track, own, telling, account);
        }
    }
    Entry mates{"Team-mates", std::to_string(knowledge.mates.size())};
    for (const Plan& mate : knowledge.mates) {
        const std::string task = mate.named == nobody ? "free" : "follows " + names.of(mate.named);
        mates.children.push_back({names.of(mate.id), fmt::format("{} at {}", task, mate.stamp)});
    }
    account.entries.push_back({"Follows", own.named == nobody ? "none" : names.of(own.named)});
    account.entries.push_back(routeEntry(own, names));
    account.entries.push_back(std::move(targets));
    account.entries.push_back(std::move(mates));

    const Shape route =
        pathThrough(own.position, own.travel(own.stamp, own.span), colours::sky, own, telling.world);
    account.shapes.push_back(route);
    account.shapes.push_back({Shape::Type::Cross, {route.points.back()}, 0, colours::sky, "goal"});
}

} // namespace antenna::relay
