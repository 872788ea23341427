#pragma once

#include "core/history/message_log.hpp"
#include "core/recording/codec/codec.hpp"
#include "core/recording/live_history.hpp"
#include "tests/support/runs.hpp"

#include <fmt/core.h>

namespace antenna::test {

/// Every outcome that a real radio adds.
inline const std::string radioRun = R"({
    "ticks": 60, "world": {"width": 400, "height": 400},
    "network": {"budget": 35, "fading": {}, "channel": {"bitrate": 2e4, "slot": 1e-3, "lifetime": 0.1}},
    "targets": [{"count": 3}], "followers": [{"count": 14, "sensor": {"noise": 2, "miss": 0.2}}]})";

/// Every outcome of an ideal disc, and messages that overtake each other.
inline const std::string roughRun = R"({
    "ticks": 200, "warmup": 20, "world": {"width": 400, "height": 400, "obstacles": [{"circle": [200, 200, 30]}]},
    "network": {"latency": 2, "jitter": 3, "loss": 0.2},
    "targets": [{"count": 3, "comm_radius": 60}], "followers": [{"count": 7, "comm_radius": 120}],
    "events": [{"tick": 90, "remove": "F1"}, {"tick": 100, "add": {"followers": [{"name": "late"}]}}]})";

inline void runInto(LiveHistory& history, Run& run, Tick ticks) {
    while (run.ticks() < ticks) {
        const Frame& frame = run.step(Detail::everything());
        history.append(frame);
    }
}

inline std::unique_ptr<LiveHistory> historyOf(const std::string& text,
                                              std::uint64_t budget = LiveHistory::defaultBudget) {
    Run run(scenarioOf(text));
    auto history = std::make_unique<LiveHistory>(run.scenario(), budget);
    runInto(*history, run, run.scenario().settings().ticks);
    history->conclude(run);
    return history;
}

/// All that an observer can learn from a frame, for comparing.
inline std::string contentOf(const Frame& frame) {
    return std::to_string(frame.tick) + codec::packInfo(*frame.info) +
           codec::packState(frame, 0, codec::Payloads::Json) + codec::packTraffic(frame.traffic);
}

inline std::string contentOf(std::span<const LogRow> rows) {
    std::string text;
    for (const LogRow& row : rows) {
        text += fmt::format("{} {} {} {} {} {} {} {} {}\n", row.message, row.sent, row.type, row.from, row.to,
                            nameOf(row.outcome), row.read, row.bytes, row.collidedWith);
    }
    return text;
}

} // namespace antenna::test
