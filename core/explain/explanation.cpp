#include "core/explain/explanation.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/explain/inquiry.hpp"

#include <fmt/format.h>

namespace antenna {
namespace explaining {
namespace {

/// It looks back over about this many bodies in all, so that an answer takes a moment in any world.
constexpr std::size_t bodiesToRead = 160'000;
constexpr std::size_t leastTicksToRead = 8;
constexpr Tick ticksOfMail = 200;
constexpr std::size_t mostDepartures = 8;
constexpr std::size_t mostCandidates = 10;

std::string headlineOf(const Inquiry& inquiry, const Explanation& explanation) {
    const std::string target = inquiry.name(inquiry.target);
    if (!explanation.cover) {
        const bool present = inquiry.now->bodies.find(inquiry.target) != nullptr;
        return fmt::format("{} is {} at tick {}, so it needs no followers", target,
                           present ? "inactive" : "not in the world", explanation.tick);
    }
    const Cover& cover = *explanation.cover;
    std::string names;
    for (const AgentId follower :
         std::span(explanation.covering).first(std::min(explanation.covering.size(), mostCandidates))) {
        names += (names.empty() ? " (" : ", ") + inquiry.name(follower);
    }
    names += names.empty() ? "" : explanation.covering.size() > mostCandidates ? ", ...)" : ")";
    return fmt::format("{} has {} of {}{} at tick {}{}", target, cover.covering,
                       counted(static_cast<std::uint64_t>(cover.k), "follower"), names, explanation.tick,
                       cover.covering >= cover.k ? ", so it is not short"
                       : cover.watching == 0     ? ", and none senses it"
                                                 : "");
}

/// The followers that do not cover the target, nearest first.
std::vector<AgentId> absenteesOf(const Inquiry& inquiry, const Explanation& explanation) {
    std::vector<std::pair<double, AgentId>> byDistance;
    for (const Body& body : inquiry.now->bodies) {
        if (body.kind == Kind::Follower && !std::ranges::binary_search(explanation.covering, body.id)) {
            byDistance.emplace_back(Pairing(*inquiry.now, body.id, inquiry.target).distance(), body.id);
        }
    }
    std::ranges::sort(byDistance);
    std::vector<AgentId> followers(byDistance.size());
    std::ranges::transform(byDistance, followers.begin(), &std::pair<double, AgentId>::second);
    return followers;
}

/// Those that name the target or are within sensing distance, and enough of the next to fill the gap.
std::vector<AgentId> candidatesAmong(const Inquiry& inquiry, std::span<const AgentId> followers,
                                     const Cover& cover) {
    const auto wanted = static_cast<std::size_t>(cover.k - cover.covering) + 2;
    std::vector<AgentId> candidates;
    for (const AgentId follower : followers) {
        const Pairing pair(*inquiry.now, follower, inquiry.target);
        if (candidates.size() < mostCandidates &&
            (candidates.size() < wanted || pair.names() || pair.distance() <= pair.abilities().senseRadius)) {
            candidates.push_back(follower);
        }
    }
    return candidates;
}

/// Says what has become of a follower since it left.
void addSequel(const Inquiry& inquiry, Finding& departure) {
    const Body* body = inquiry.now->bodies.find(departure.agent);
    if (departure.tick == inquiry.now->tick || departure.cause == "failed" || departure.cause == "battery") {
        return;
    }
    if (body == nullptr) {
        departure.text += "; it has failed since";
    } else if (body->following == inquiry.target) {
        departure.text += fmt::format("; it is now following from {} away",
                                      roughly(Pairing(*inquiry.now, body->id, inquiry.target).distance()));
    } else if (body->following != nobody && departure.cause != "follows_another") {
        departure.text += "; it now follows " + inquiry.name(body->following);
    }
}

/// After those that the target turned away, adds what it believes of followers that are not covering it.
void addTargetsView(const Inquiry& inquiry, Explanation& explanation) {
    const auto turnedAway = [&](const Finding& finding) {
        const auto record =
            finding.message == noMessage ? std::nullopt : findMessage(inquiry.history, finding.message);
        return record && record->message.from == inquiry.target;
    };
    const Account* account = inquiry.now->accountOf(inquiry.target);
    std::vector<Finding>& findings = explanation.findings;
    auto place = std::find_if(findings.rbegin(), findings.rend(), turnedAway).base();
    if (account == nullptr || place == findings.begin()) {
        return;
    }
    for (const Reason& reason : account->reasons) {
        if (reason.target != nobody && !std::ranges::binary_search(explanation.covering, reason.target)) {
            place = std::next(findings.insert(
                place, findingFrom(reason, *inquiry.now, inquiry.target,
                                   fmt::format("{} {}; {} is not covering it", inquiry.name(inquiry.target),
                                               reason.text, inquiry.name(reason.target)))));
        }
    }
}

void addShortage(const Inquiry& inquiry, std::size_t followers, Explanation& explanation) {
    std::uint64_t places = 0;
    for (const Cover& cover : inquiry.now->covers) {
        places += static_cast<std::uint64_t>(cover.k);
    }
    if (followers < places) {
        explanation.findings.push_back(
            {nobody, "too_few",
             fmt::format("The world has {} for {}", counted(followers, "follower"), counted(places, "place")),
             explanation.tick});
    }
}

void addFindings(const Inquiry& inquiry, Explanation& explanation) {
    std::vector<Finding> left = departures(inquiry, explanation.gap);
    if (left.size() > mostDepartures) {
        // The first opened the gap, and the last matter now.
        left.erase(left.begin() + 1, left.end() - (mostDepartures - 1));
    }
    std::vector<AgentId> others = absenteesOf(inquiry, explanation);
    const std::size_t followers = others.size() + explanation.covering.size();
    std::erase_if(others, [&](AgentId follower) {
        return std::ranges::find(left, follower, &Finding::agent) != left.end();
    });
    const std::vector<AgentId> candidates = candidatesAmong(inquiry, others, *explanation.cover);
    explanation.unlisted = others.size() - candidates.size();

    LogFilter recent{.ticks = {std::max(inquiry.earliest, explanation.tick - ticksOfMail), explanation.tick},
                     .recipients = candidates};
    for (Finding& departure : left) {
        addSequel(inquiry, departure);
        recent.recipients.push_back(departure.agent);
    }
    // A broadcast that never got on the air has a row to nobody.
    recent.recipients.push_back(nobody);
    const std::vector<LogRow> mail = logRows(inquiry.history, recent);
    const auto wordMissedBy = [&](AgentId follower) {
        return inquiry.now->bodies.find(follower) == nullptr ? std::nullopt
                                                             : missedWord(inquiry, follower, mail);
    };

    for (const Finding& departure : left) {
        explanation.findings.push_back(departure);
        if (const auto missed = wordMissedBy(departure.agent)) {
            explanation.findings.push_back(*missed);
        }
    }
    for (const Finding& hindrance : hindrances(inquiry, candidates, mail)) {
        // A lost word explains why it follows another, but not why it could not have come anyway.
        const auto missed =
            hindrance.cause == "follows_another" ? wordMissedBy(hindrance.agent) : std::nullopt;
        explanation.findings.push_back(missed.value_or(hindrance));
    }
    addTargetsView(inquiry, explanation);
    addShortage(inquiry, followers, explanation);
}

bool isOlderThanItsCount(const Inquiry& inquiry, const Gap& gap) {
    const Tick firstCounted = std::max(inquiry.now->info->warmup, inquiry.history.timeline()->first);
    if (gap.ticks.first == 0 || gap.ticks.first > firstCounted) {
        return false;
    }
    const auto before = inquiry.history.frame(gap.ticks.first - 1);
    return !before || isShort(*before, inquiry.target);
}

} // namespace
} // namespace explaining

Explanation explain(const History& history, AgentId target, Tick tick) {
    using namespace explaining;
    const auto now = history.frame(tick);
    if (!now) {
        throw InputError(fmt::format("tick {} is not held; the ticks are {} to {}", tick,
                                     history.ticks().first, history.ticks().last));
    }
    const auto reach = static_cast<Tick>(std::max(leastTicksToRead, bodiesToRead / (now->bodies.size() + 8)));
    const Inquiry inquiry{history, target, now, tick - reach};

    Explanation explanation{.target = target, .tick = tick, .gap = history.timeline()->gapAt(target, tick)};
    explanation.gapIsOpen = explanation.gap && explanation.gap->ticks.last >= history.ticks().last;
    explanation.gapIsOlder = explanation.gap && isOlderThanItsCount(inquiry, *explanation.gap);
    if (const Cover* cover = coverOf(*now, target)) {
        explanation.cover = *cover;
    }
    std::ranges::copy(coverersOf(*now, target), std::back_inserter(explanation.covering));
    explanation.headline = headlineOf(inquiry, explanation);
    if (isShort(*now, target)) {
        addFindings(inquiry, explanation);
    }
    return explanation;
}

std::string textOf(const Explanation& explanation) {
    std::string text = explanation.headline + ".\n";
    if (explanation.gap) {
        text += describeGap(explanation) + ".\n";
    }
    text += explanation.findings.empty() ? "" : "\n";
    for (const Finding& finding : explanation.findings) {
        text += fmt::format("  {}. [tick {}{}]\n", finding.text, finding.tick,
                            finding.message < 0 ? "" : fmt::format(", message #{}", finding.message));
    }
    if (explanation.unlisted > 0) {
        text += fmt::format("  {}.\n", describeUnlisted(explanation));
    }
    return text;
}

std::string describeGap(const Explanation& explanation) {
    const Gap& gap = *explanation.gap;
    if (explanation.gapIsOlder) {
        return fmt::format("The gap was open already at {}, the first tick counted, and {} {}{}",
                           gap.ticks.first, explanation.gapIsOpen ? "still is at" : "runs to", gap.ticks.last,
                           explanation.gapIsOpen ? ", the last tick run" : "");
    }
    if (explanation.gapIsOpen) {
        return fmt::format("The gap began at {}, and is still open at {}, the last tick run", gap.ticks.first,
                           gap.ticks.last);
    }
    return gap.ticks.size() == 1
               ? fmt::format("The gap is tick {} alone", gap.ticks.first)
               : fmt::format("The gap runs from {} to {} ({})", gap.ticks.first, gap.ticks.last,
                             counted(static_cast<std::uint64_t>(gap.ticks.size()), "tick"));
}

std::string describeUnlisted(const Explanation& explanation) {
    return counted(explanation.unlisted, "other follower") + (explanation.unlisted == 1 ? " is" : " are") +
           " farther off";
}

} // namespace antenna
