#pragma once

#include "core/strategy/message.hpp"

#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

namespace antenna {

/// How one (message, recipient) pair ended.
enum class Outcome : std::uint8_t {
    Delivered,
    OutOfRange,
    Lost,
    Gone,
    InFlight,
    Unheard,
    OverBudget,
    Expired,
    Faded,
    Collided,
    TooLarge
};
inline constexpr std::array<std::string_view, 11> outcomeNames{
    "delivered",   "out_of_range", "lost",  "gone",     "in_flight", "unheard",
    "over_budget", "expired",      "faded", "collided", "too_large"};
inline std::string_view nameOf(Outcome outcome) {
    return outcomeNames[static_cast<std::size_t>(outcome)];
}

/// Whether someone was meant to get it, and will not.
inline bool isFailure(Outcome outcome) {
    return outcome != Outcome::Delivered && outcome != Outcome::InFlight && outcome != Outcome::Unheard;
}

/// A place in the run's list of message types, which grows as types are first sent.
using MessageTypeId = std::uint32_t;

/// A message as observers see it. It owns its payload.
struct SentMessage {
    MessageId id = noMessage;
    MessageId answers = noMessage;
    Tick sent = 0;
    MessageTypeId type = 0;
    AgentId from = nobody;
    /// `nobody` for a broadcast.
    AgentId to = nobody;
    std::uint32_t bytes = 0;
    JsonForm toJson;
    std::string payload;

    /// Empty if the message has no payload.
    std::string payloadJson(const World& world, const Names& names) const {
        return toJson({nullptr, std::as_bytes(std::span(payload)), id, answers, sent, from, to}, world,
                      names);
    }
};

/// The end of one (message, recipient) pair: one row of the message log. A delivered message was
/// read on the tick of the frame that holds this.
struct Settlement {
    MessageId message = noMessage;
    Tick sent = 0;
    MessageTypeId type = 0;
    AgentId from = nobody;
    /// `nobody` for a broadcast that no one heard, or that has not been on the air.
    AgentId to = nobody;
    Outcome outcome = Outcome::Delivered;
    /// The message's size. 0 in a recording of format 1.
    std::uint32_t bytes = 0;
    MessageId collidedWith = noMessage;

    static Settlement of(const Message& message, MessageTypeId type, AgentId to, Outcome outcome) {
        return {message.id,
                message.sent,
                type,
                message.from,
                to,
                outcome,
                static_cast<std::uint32_t>(message.bytes())};
    }
};

/// Puts rows in the order of the message log: by message, then recipient.
inline void sortSettlements(std::vector<Settlement>& rows) {
    std::ranges::sort(rows, {}, [](const Settlement& row) { return std::pair(row.message, row.to); });
}

/// What crossed the bus on one tick.
struct Traffic {
    /// By rising id.
    std::vector<SentMessage> sent;
    /// By message, then recipient.
    std::vector<Settlement> settled;
};

/// The totals of one message type.
struct Tally {
    std::uint64_t sent = 0;
    std::uint64_t bytes = 0;
    std::array<std::uint64_t, outcomeNames.size()> outcomes{};

    std::uint64_t& operator[](Outcome outcome) { return outcomes[static_cast<std::size_t>(outcome)]; }
    Tally& operator+=(const Tally& other) {
        sent += other.sent;
        bytes += other.bytes;
        std::ranges::transform(outcomes, other.outcomes, outcomes.begin(), std::plus());
        return *this;
    }
};

} // namespace antenna
