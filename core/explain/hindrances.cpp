#include "core/explain/inquiry.hpp"

#include <fmt/format.h>

namespace antenna::explaining {
namespace {

/// The cause with which a strategy says that it has no news of a target.
constexpr std::string_view noNews = "unknown";

/// When a follower that knows nothing of the target last did.
struct Acquaintance {
    std::optional<Tick> lastKnew;
    /// If it never did: the first tick looked at, and whether the follower or the target began then.
    Tick since = 0;
    bool wholeLife = false;
};

bool knowsOf(const Frame& frame, const Account& account, AgentId target) {
    return std::ranges::find(account.reasons, target, &Reason::target) != account.reasons.end() ||
           std::ranges::find(account.shapes, target, &Shape::agent) != account.shapes.end() ||
           frame.bodies.find(account.agent)->following == target;
}

/// Looks back once for all of them, since reading the frames is the cost.
void traceAcquaintances(const Inquiry& inquiry, std::map<AgentId, Acquaintance>& strangers) {
    std::vector<AgentId> open;
    for (auto& [follower, acquaintance] : strangers) {
        acquaintance = {.since = inquiry.now->tick, .wholeLife = inquiry.now->tick == 0};
        open.push_back(follower);
    }
    for (Tick tick = inquiry.now->tick - 1; !open.empty(); --tick) {
        const auto frame = inquiry.frameAt(tick);
        if (!frame) {
            return;
        }
        std::erase_if(open, [&](AgentId follower) {
            Acquaintance& acquaintance = strangers[follower];
            const Account* account = frame->accountOf(follower);
            if (frame->bodies.find(follower) == nullptr || frame->bodies.find(inquiry.target) == nullptr) {
                acquaintance.wholeLife = true;
            } else if (account != nullptr && knowsOf(*frame, *account, inquiry.target)) {
                acquaintance.lastKnew = tick;
            } else if (account != nullptr) {
                acquaintance = {.since = tick, .wholeLife = tick == 0};
                return false;
            }
            return true;
        });
    }
}

/// Why a copy never arrived: as a cause, and as words that follow "its tell at 412".
struct Fate {
    std::string cause;
    std::string words;
};

Fate fateOf(const Inquiry& inquiry, const LogRow& row) {
    const std::string cause(nameOf(row.outcome));
    switch (row.outcome) {
    case Outcome::OutOfRange:
        return {"out_of_radio_range", "was out of radio range"};
    case Outcome::OverBudget:
        return {cause, "was over its budget"};
    case Outcome::TooLarge:
        return {cause, "was too large for a frame"};
    case Outcome::Expired:
        return {cause, "expired while it waited for the channel"};
    case Outcome::Faded:
        return {cause, "faded"};
    case Outcome::Collided:
        if (const auto other = findMessage(inquiry.history, row.collidedWith)) {
            return {cause, fmt::format("collided with {}'s {}", inquiry.name(other->message.from),
                                       inquiry.history.info()->messageTypes[other->message.type])};
        }
        return {cause, cause};
    default:
        return {"message_lost", "was lost"};
    }
}

/// Adds why those that see the target have not told this follower, where the history shows it.
void addSilence(const Inquiry& inquiry, std::span<const LogRow> mail, Finding& finding) {
    const Frame& now = *inquiry.now;
    std::vector<Pairing> witnesses;
    for (const Sighting& sighting : now.sightings) {
        if (sighting.target == inquiry.target) {
            witnesses.emplace_back(now, sighting.follower, finding.agent);
        }
    }
    if (witnesses.empty()) {
        finding.text +=
            fmt::format("; it is {} away", roughly(Pairing(now, finding.agent, inquiry.target).distance()));
        return;
    }
    const Pairing& best = *std::ranges::min_element(witnesses, {}, [](const Pairing& witness) {
        return witness.distance() - witness.abilities().commRadius;
    });
    const auto last = std::find_if(mail.rbegin(), mail.rend(), [&](const LogRow& row) {
        const auto sender = [](const Pairing& witness) { return witness.follower.id; };
        return (row.to == finding.agent || row.to == nobody) && row.sent < now.tick &&
               row.outcome != Outcome::InFlight &&
               std::ranges::find(witnesses, row.from, sender) != witnesses.end();
    });
    // The log has no row for those whom a broadcast does not reach, so only where it is silent does distance
    // tell.
    const bool logTells = last != mail.rend() && (last->to != nobody || isFailure(last->outcome)) &&
                          now.tick - last->sent <= 1 + inquiry.history.timeline()->longestDelay;
    if (!logTells && best.distance() > best.abilities().commRadius) {
        finding.cause = "out_of_radio_range";
        finding.text += fmt::format(": {} sees it but is out of radio range ({} away, and reaches {})",
                                    inquiry.name(best.follower.id), roughly(best.distance()),
                                    roughly(best.abilities().commRadius));
    } else if (last != mail.rend() && isFailure(last->outcome)) {
        const Fate fate = fateOf(inquiry, *last);
        finding.cause = fate.cause;
        finding.text += fmt::format(": {} sees it, but its {} at {} {}", inquiry.name(last->from),
                                    inquiry.typeOf(*last), last->sent, fate.words);
        finding.tick = last->sent;
        finding.message = last->message;
    }
}

Finding ignorance(const Inquiry& inquiry, const Pairing& pair, const Acquaintance& acquaintance) {
    const std::string target = inquiry.name(inquiry.target);
    Finding finding{pair.follower.id, std::string(noNews), inquiry.name(pair.follower.id), pair.frame.tick};
    if (pair.follower.following != nobody) {
        finding.text += fmt::format(" follows {} and", inquiry.name(pair.follower.following));
    }
    if (acquaintance.lastKnew) {
        finding.cause = "forgot";
        finding.tick = *acquaintance.lastKnew + 1;
        finding.text += fmt::format(" forgot {} at {}", target, finding.tick);
    } else if (acquaintance.wholeLife) {
        finding.cause = "never_heard";
        finding.text += fmt::format(" never heard of {}", target);
    } else {
        finding.text += fmt::format(" has had no news of {} since {} or earlier", target, acquaintance.since);
    }
    return finding;
}

/// For a follower that has no way to the target, or that an obstacle holds up on its way there.
std::optional<Finding> barrier(const Inquiry& inquiry, const Pairing& pair) {
    const AgentId follower = pair.follower.id;
    const std::string who = inquiry.name(follower);
    const std::string target = inquiry.name(inquiry.target);
    if (std::isinf(pair.frame.info->world.forDisc(pair.abilities().radius)
                       .wayLength(pair.follower.position, pair.target.position))) {
        return Finding{follower, "no_way",
                       fmt::format("{} has no way to {}: obstacles cut it off", who, target),
                       pair.frame.tick};
    }
    const Account* account = pair.frame.accountOf(follower);
    if (account != nullptr && pair.names()) {
        const auto holdsUp = [](const Reason& reason) {
            return reason.cause == "held_up" || reason.cause == "giving_way";
        };
        if (const auto held = std::ranges::find_if(account->reasons, holdsUp);
            held != account->reasons.end()) {
            return findingFrom(*held, pair.frame, follower,
                               fmt::format("{} follows {} but {}", who, target, held->text));
        }
    }
    return std::nullopt;
}

/// For a follower that names the target and does not sense it.
Finding pursuit(const Inquiry& inquiry, const Pairing& pair) {
    const AgentId follower = pair.follower.id;
    const std::string who = inquiry.name(follower);
    const std::string target = inquiry.name(inquiry.target);
    const Tick tick = pair.frame.tick;
    if (const auto obstruction = obstructionOf(pair)) {
        return {follower, obstruction->cause,
                fmt::format("{} follows {}, which is {}", who, target, obstruction->where), tick};
    }
    const double earlier = pair.frame.info->world.distance(pair.follower.position - pair.follower.velocity,
                                                           pair.target.position - pair.target.velocity);
    if (pair.outpaced() && pair.distance() > earlier) {
        return {follower, "outrun",
                fmt::format("{} is being outrun: {} is {} away, and moves {} a tick to its {}", who, target,
                            roughly(pair.distance()), roughly(length(pair.target.velocity)),
                            roughly(pair.abilities().speed)),
                tick};
    }
    return {follower, "approaching",
            fmt::format("{} follows {} from {} away, and senses only {}", who, target,
                        roughly(pair.distance()), roughly(pair.abilities().senseRadius)),
            tick};
}

/// For a follower that does not name the target: in its strategy's words if there are any.
Finding preoccupation(const Inquiry& inquiry, const Pairing& pair, const Reason* reason) {
    const AgentId follower = pair.follower.id;
    const std::string opening =
        inquiry.name(follower) +
        (pair.senses() ? " is in range but " : fmt::format(" is {} away and ", roughly(pair.distance())));
    const Tick tick = pair.frame.tick;
    if (reason != nullptr) {
        return findingFrom(*reason, pair.frame, follower, opening + reason->text);
    }

    if (const auto obstruction = obstructionOf(pair)) {
        return {follower, obstruction->cause,
                fmt::format("{}has {} {}", opening, inquiry.name(inquiry.target), obstruction->where), tick};
    }
    if (pair.follower.following != nobody) {
        return {follower, "follows_another", opening + "follows " + inquiry.name(pair.follower.following),
                tick};
    }
    if (pair.senses()) {
        return {follower, "idle", opening + "follows nothing", tick};
    }
    return {follower, "too_far", opening + "senses only " + roughly(pair.abilities().senseRadius), tick};
}

/// A strategy's word on targets in general serves only where the frame shows nothing more telling.
const Reason* reasonFor(const Pairing& pair) {
    if (const Reason* own = reasonAbout(pair.frame, pair.follower.id, pair.target.id)) {
        return own;
    }
    const bool evident =
        pair.names() || obstructionOf(pair) || (pair.senses() && pair.follower.following != nobody);
    return evident ? nullptr : reasonAbout(pair.frame, pair.follower.id, nobody);
}

} // namespace

std::vector<Finding> hindrances(const Inquiry& inquiry, std::span<const AgentId> followers,
                                std::span<const LogRow> mail) {
    std::map<AgentId, Acquaintance> strangers;
    for (const AgentId follower : followers) {
        const Reason* reason = reasonFor(Pairing(*inquiry.now, follower, inquiry.target));
        if (reason != nullptr && reason->cause == noNews) {
            strangers[follower] = {};
        }
    }
    traceAcquaintances(inquiry, strangers);

    std::vector<Finding> findings;
    for (const AgentId follower : followers) {
        const Pairing pair(*inquiry.now, follower, inquiry.target);
        if (const auto barred = barrier(inquiry, pair)) {
            findings.push_back(*barred);
        } else if (pair.names()) {
            findings.push_back(pursuit(inquiry, pair));
        } else if (strangers.contains(follower)) {
            findings.push_back(ignorance(inquiry, pair, strangers[follower]));
            addSilence(inquiry, mail, findings.back());
        } else {
            findings.push_back(preoccupation(inquiry, pair, reasonFor(pair)));
        }
    }
    return findings;
}

std::optional<Finding> missedWord(const Inquiry& inquiry, AgentId follower, std::span<const LogRow> mail) {
    const Tick now = inquiry.now->tick;
    const AgentId other = inquiry.now->bodies.find(follower)->following;
    const auto last = std::find_if(mail.rbegin(), mail.rend(), [&](const LogRow& row) {
        return row.from == other && row.to == follower && row.outcome != Outcome::InFlight && row.read <= now;
    });
    if (other == inquiry.target || last == mail.rend() || !isFailure(last->outcome)) {
        return std::nullopt;
    }
    std::shared_ptr<const Frame> frame;
    for (Tick tick = now; tick >= last->sent; --tick) {
        frame = inquiry.frameAt(tick);
        const Body* body = frame ? frame->bodies.find(follower) : nullptr;
        if (body == nullptr || body->following != other) {
            return std::nullopt;
        }
    }

    // Only the sender can say what the message meant.
    const Reason* meaning = reasonAbout(*frame, other, follower);
    const Fate fate = fateOf(inquiry, *last);
    const std::string type = inquiry.typeOf(*last);
    const std::string story =
        meaning != nullptr ? fmt::format(": {} {}, but that {}", inquiry.name(other), meaning->text, type)
                           : fmt::format(", whose {} at {}", type, last->sent);
    return Finding{follower,
                   meaning != nullptr && last->outcome == Outcome::Lost ? meaning->cause + "_lost"
                                                                        : fate.cause,
                   fmt::format("{} still follows {}{} {}", inquiry.name(follower), inquiry.name(other), story,
                               fate.words),
                   last->sent, last->message};
}

} // namespace antenna::explaining
