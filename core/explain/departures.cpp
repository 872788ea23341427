#include "core/explain/inquiry.hpp"

#include <fmt/format.h>

#include <set>

namespace antenna::explaining {
namespace {

Finding lossOfSight(const Inquiry& inquiry, const Pairing& pair, const Frame& before) {
    const AgentId follower = pair.follower.id;
    const std::string who = inquiry.name(follower);
    const std::string target = inquiry.name(inquiry.target);
    const Tick tick = pair.frame.tick;
    if (const auto obstruction = obstructionOf(pair)) {
        return {follower, obstruction->cause,
                fmt::format("{} lost sight of {} {} at {}", who, target, obstruction->where, tick), tick};
    }
    if (pair.outpaced()) {
        return {follower, "outrun",
                fmt::format("{} was outrun at {}: {} moved {} a tick to its {}", who, tick, target,
                            roughly(length(pair.target.velocity)), roughly(pair.abilities().speed)),
                tick};
    }
    if (const Account* account = before.accountOf(follower)) {
        for (const auto& [cause, words] : {std::pair{"giving_way", "gave way to another disc, and so failed"},
                                           {"turning", "could not turn fast enough"},
                                           {"inertia", "could not change its velocity fast enough"}}) {
            if (std::ranges::count(account->reasons, cause, &Reason::cause) > 0) {
                return {follower, cause,
                        fmt::format("{} {} to keep {} in sight at {}", who, words, target, tick), tick};
            }
        }
    }
    return {follower, "lost_sight",
            fmt::format("{} let {} out of its sensing radius of {} at {}", who, target,
                        roughly(pair.abilities().senseRadius), tick),
            tick};
}

Finding changeOfMind(const Inquiry& inquiry, const Pairing& pair) {
    const AgentId follower = pair.follower.id;
    const std::string who = inquiry.name(follower);
    const Tick tick = pair.frame.tick;
    if (const Reason* reason = reasonAbout(pair.frame, follower, inquiry.target)) {
        // A reason is in the present tense, and may no longer hold.
        const std::string text =
            tick == inquiry.now->tick
                ? " and " + reason->text
                : "; its reason then: " + reason->text.substr(reason->text.starts_with("has ") ? 4 : 0);
        Finding finding =
            findingFrom(*reason, pair.frame, follower, fmt::format("{} left at {}{}", who, tick, text));
        finding.tick = tick;
        return finding;
    }
    if (pair.follower.following != nobody) {
        return {follower, "follows_another",
                fmt::format("{} left for {} at {}", who, inquiry.name(pair.follower.following), tick), tick};
    }
    return {
        follower, "idle",
        fmt::format("{} stopped following at {}, with {} in sight", who, tick, inquiry.name(inquiry.target)),
        tick};
}

/// Adds those that left between two neighbouring frames, unless they are accounted for already.
void addDepartures(const Inquiry& inquiry, const Frame& before, const Frame& after,
                   std::set<AgentId>& accounted, std::vector<Finding>& findings) {
    const std::set<AgentId> covered = coverersOf(before, inquiry.target);
    const std::set<AgentId> covering = coverersOf(after, inquiry.target);
    for (const Body& body : before.bodies) {
        const AgentId id = body.id;
        const bool failed = after.bodies.find(id) == nullptr;
        const bool left = covered.contains(id) && !covering.contains(id);
        if (body.following != inquiry.target || !(failed || left) || !accounted.insert(id).second) {
            continue;
        }
        if (failed) {
            findings.push_back(
                {id, body.charge > 0 ? "failed" : "battery",
                 fmt::format("{} {} at {}, {} {}", inquiry.name(id),
                             body.charge > 0 ? "failed" : "ran out of charge", after.tick,
                             left ? "while covering" : "on its way to", inquiry.name(inquiry.target)),
                 after.tick});
        } else {
            const Pairing pair(after, id, inquiry.target);
            findings.push_back(pair.senses() ? changeOfMind(inquiry, pair)
                                             : lossOfSight(inquiry, pair, before));
        }
    }
}

} // namespace

std::vector<Finding> departures(const Inquiry& inquiry, const std::optional<Gap>& gap) {
    std::vector<Finding> findings;
    std::set<AgentId> accounted = coverersOf(*inquiry.now, inquiry.target);
    // Backwards, so that a follower that came and went is told of once, by its last leaving.
    auto after = inquiry.now;
    while (isShort(*after, inquiry.target)) {
        auto before = inquiry.frameAt(after->tick - 1);
        if (!before) {
            break;
        }
        addDepartures(inquiry, *before, *after, accounted, findings);
        after = std::move(before);
    }
    // However long the gap, how it began matters.
    if (gap && gap->ticks.first <= after->tick) {
        const auto before = inquiry.history.frame(gap->ticks.first - 1);
        const auto first = inquiry.history.frame(gap->ticks.first);
        if (before && first && isShort(*first, inquiry.target)) {
            addDepartures(inquiry, *before, *first, accounted, findings);
        }
    }
    std::ranges::sort(findings, {},
                      [](const Finding& finding) { return std::pair(finding.tick, finding.agent); });
    return findings;
}

} // namespace antenna::explaining
