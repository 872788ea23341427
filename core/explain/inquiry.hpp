#pragma once

#include "core/base/text.hpp"
#include "core/explain/explanation.hpp"
#include "core/history/message_log.hpp"

#include <set>

namespace antenna::explaining {

/// The question, and how far back it may look.
struct Inquiry {
    const History& history;
    AgentId target;
    std::shared_ptr<const Frame> now;
    Tick earliest;

    std::string name(AgentId agent) const { return now->info->names.of(agent); }
    std::string typeOf(const LogRow& row) const {
        return row.type < now->info->messageTypes.size() ? now->info->messageTypes[row.type] : "message";
    }
    /// Null before `earliest`.
    std::shared_ptr<const Frame> frameAt(Tick tick) const {
        return tick < earliest ? nullptr : history.frame(tick);
    }
};

/// One follower and one target on one tick. Both must be present.
struct Pairing {
    const Frame& frame;
    const Body& follower;
    const Body& target;

    Pairing(const Frame& on, AgentId followerId, AgentId targetId)
        : frame(on), follower(*on.bodies.find(followerId)), target(*on.bodies.find(targetId)) {}

    const Abilities& abilities() const { return frame.groupOf(follower).abilities; }
    double distance() const { return frame.info->world.distance(follower.position, target.position); }
    bool names() const { return follower.following == target.id; }
    bool senses() const;
    /// The target's last move was longer than any that the follower can make.
    bool outpaced() const { return length(target.velocity) > abilities().speed * (1 + 1e-9); }
};

/// Why a follower does not sense a target that is within its radius.
struct Obstruction {
    std::string cause;
    /// As in "behind an obstacle".
    std::string where;
};
std::optional<Obstruction> obstructionOf(const Pairing& pair);

const Cover* coverOf(const Frame& frame, AgentId target);
std::set<AgentId> coverersOf(const Frame& frame, AgentId target);
bool isShort(const Frame& frame, AgentId target);
/// The reason that an agent gives about exactly that other, or about `nobody`. Null if it gives none.
const Reason* reasonAbout(const Frame& frame, AgentId agent, AgentId other);
/// A finding that links to whatever the reason does, or else to the frame's tick.
Finding findingFrom(const Reason& reason, const Frame& frame, AgentId agent, std::string text);

/// The followers that stopped covering the target, or failed on their way, since it was last served.
std::vector<Finding> departures(const Inquiry& inquiry, const std::optional<Gap>& gap);

/// What keeps each of these followers from the target now, in the same order. `mail` is the recent log of
/// messages to them.
std::vector<Finding> hindrances(const Inquiry& inquiry, std::span<const AgentId> followers,
                                std::span<const LogRow> mail);

/// The last word to a follower from the other target that it follows, if that word never arrived.
std::optional<Finding> missedWord(const Inquiry& inquiry, AgentId follower, std::span<const LogRow> mail);

} // namespace antenna::explaining
