#pragma once

#include "node/log.hpp"
#include "node/onboard.hpp"

#include <deque>
#include <map>

namespace antenna::node {

/// One node, played again from its log. It reads ahead, to know which messages will reach it.
class Replay {
public:
    Replay(const std::filesystem::path& path, const Scenario& scenario);

    const Onboard& onboard() const { return *onboard_; }
    const LogHead& head() const { return head_; }
    /// Nothing once its log has ended.
    std::optional<Tick> nextTick() const;
    /// Whether it was running when a message of this tick could have come.
    bool listensAfter(Tick tick) const;
    std::optional<Tick> tickOfReading(const Message& message) const;

    /// Nothing if it did not decide on this tick. Ticks must come one by one.
    std::optional<Outputs> play(Tick tick);

private:
    void readUpTo(Tick tick);

    const Scenario& scenario_;
    LogReader reader_;
    Tick window_;
    LogHead head_;
    LetterCodec codec_;
    std::deque<LogReader::Entry> ahead_;
    /// By a message's tick, sender and number, the tick on which it was read.
    std::map<std::tuple<Tick, AgentId, MessageId>, Tick> reads_;
    std::optional<Onboard> onboard_;
    bool started_ = false;
};

} // namespace antenna::node
