#pragma once

#include "agents/allocation/relay/knowledge.hpp"
#include "core/strategy/wire.hpp"

// The protocol's one message, as bytes: the sender's plan, and then any tracks and team-mates' plans.
namespace antenna::relay {

extern const MessageType newsType;

/// What an entry usually takes.
inline constexpr double trackBytes = 11;
inline constexpr double planBytes = 25;

/// Begins a message with the sender's own plan.
wire::Writer beginNews(const Plan& own, const Situation& now);
void addToNews(wire::Writer& out, const Track& track);
void addToNews(wire::Writer& out, const Plan& plan);

/// Null for bytes that are no news. The sender's own plan is the first of the mates. The answer holds until
/// this thread reads another.
const Knowledge* readNews(const Message& message, const World& world);

} // namespace antenna::relay
