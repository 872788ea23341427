#pragma once

#include "agents/allocation/relay/picture.hpp"

namespace antenna::relay {

/// The protocol's one message.
extern const MessageType newsType;

/// Broadcasts its own plan, the tracks and, if asked, its team-mates' plans: the newest that fit a message.
void sendNews(const Plan& own, const Picture& picture, bool withMates, Situation& now);
/// The sender's own plan is among the mates. The answer holds until this thread reads another.
const Picture& readNews(Payload payload);

} // namespace antenna::relay
