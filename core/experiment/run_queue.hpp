#pragma once

#include "core/experiment/experiment.hpp"

#include <mutex>

namespace antenna {

/// For passing between processes.
Json jsonOf(RunKey run);
Json jsonOf(const RunResult& result);
RunKey runKeyFrom(const Json& json);
RunResult runResultFrom(const Json& json);

/// Hands out runs and takes their results, on any thread.
class RunQueue {
public:
    virtual ~RunQueue() = default;
    /// Nothing once there are no more.
    virtual std::optional<RunKey> take() = 0;
    virtual void put(const RunResult& result) = 0;
};

/// The queue of the process that keeps the results. `keep` is called by one thread at a time.
class LocalQueue final : public RunQueue {
public:
    LocalQueue(std::vector<RunKey> runs, std::function<void(const RunResult&)> keep)
        : runs_(std::move(runs)), keep_(std::move(keep)) {}

    std::optional<RunKey> take() override;
    void put(const RunResult& result) override;

private:
    std::vector<RunKey> runs_;
    std::size_t next_ = 0;
    std::function<void(const RunResult&)> keep_;
    std::mutex mutex_;
};

/// Does runs side by side until the queue is empty or `stop` says so. Each gets one thread, unless
/// `runs`, the most that the queue can give, would leave threads idle. A run that lacks memory in company is
/// done again alone, and fails only if it lacks it then.
void workThrough(RunQueue& queue, std::size_t runs, const Experiment& experiment, const Resources& resources,
                 const std::function<bool()>& stop = {});

} // namespace antenna
