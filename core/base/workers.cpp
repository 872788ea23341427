#include "core/base/workers.hpp"

#include "core/base/job_limits.hpp"
#include "core/base/memory.hpp"
#include "core/base/stop.hpp"

#include <utility>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <mutex>
#include <thread>
#include <vector>

#include <sched.h>
#include <unistd.h>

namespace antenna {
namespace {

/// Waits awake for a short while, since waking a thread can take longer than a phase of a tick.
bool comesSoon(FunctionRef<bool()> condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(2);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) {
            return false;
        }
        std::this_thread::yield();
    }
    return true;
}

/// Each thread maps a stack and a heap of its own. Under `ulimit -v` they may take half of what is left.
std::size_t threadsThatFit(std::size_t wanted) {
    constexpr std::uint64_t mappedByEach = 72ULL << 20U;
    const std::uint64_t most = ProcessMemory::mostMapped();
    const std::uint64_t left = wanted > 1 ? most - std::min(most, ProcessMemory::now().mapped) : 0;
    return std::min<std::uint64_t>(wanted, 1 + left / 2 / mappedByEach);
}

} // namespace

/// One call of forEach. Each thread starts on a stretch of its own and then helps with the others, so
/// from one phase to the next it mostly meets the agents that are in its own cache.
class Workers::Job {
public:
    Job(std::size_t count, std::size_t threads, FunctionRef<void(std::size_t, std::size_t)> task)
        : task_(task), stretches_(threads), failedIndex_(count) {
        for (std::size_t thread = 0; thread < threads; ++thread) {
            stretches_[thread].next = count * thread / threads;
            stretches_[thread].end = count * (thread + 1) / threads;
        }
    }

    void work(std::size_t thread) noexcept {
        const StopScope scope(stopWanted_);
        for (std::size_t turn = 0; turn < stretches_.size(); ++turn) {
            Stretch& stretch = stretches_[(thread + turn) % stretches_.size()];
            for (std::size_t index = stretch.next++; index < stretch.end && index < failedIndex_;
                 index = stretch.next++) {
                attempt(index, thread);
            }
        }
    }

    void rethrowFailure() const {
        if (failure_) {
            std::rethrow_exception(failure_);
        }
    }

private:
    struct alignas(64) Stretch {
        std::atomic<std::size_t> next = 0;
        std::size_t end = 0;
    };

    void attempt(std::size_t index, std::size_t thread) {
        try {
            task_(index, thread);
        } catch (...) {
            const std::scoped_lock lock(mutex_);
            if (index < failedIndex_) {
                failure_ = std::current_exception();
                failedIndex_ = index;
            }
        }
    }

    FunctionRef<void(std::size_t, std::size_t)> task_;
    const std::function<bool()>* stopWanted_ = StopScope::current();
    std::vector<Stretch> stretches_;
    std::mutex mutex_;
    std::exception_ptr failure_;
    std::atomic<std::size_t> failedIndex_;
};

/// Every thread but the first. The caller never waits for one that has not begun.
class Workers::Pool {
public:
    explicit Pool(std::size_t threads) : awake_(threads) {
        threads_.reserve(threads - 1);
        while (threads_.size() + 1 < threads && startThread()) {
        }
    }

    ~Pool() {
        closing_ = true;
        calls_.stop();
    }

    /// A forked child has the object, but none of its threads.
    bool isOfAnotherProcess() const { return getpid() != process_; }

    void share(Job& job, std::size_t threads) {
        job_ = &job;
        ++offers_;
        for (std::size_t thread = 1; thread < std::min(threads, threads_.size() + 1); ++thread) {
            if (!awake_[thread].exchange(true)) {
                boost::asio::post(calls_, [this, thread] { help(thread); });
            }
        }
        job.work(0);
        job_ = nullptr;
        comesSoon([this] { return helping_ == 0; });
        for (unsigned left = helping_; left != 0; left = helping_) {
            // Only this thread may be able to hear a request to stop, and pass it on to the others.
            if (const auto* stopWanted = StopScope::current(); stopWanted != nullptr && !(*stopWanted)()) {
                std::this_thread::sleep_for(std::chrono::microseconds(200));
            } else {
                helping_.wait(left);
            }
        }
    }

private:
    bool startThread() {
        try {
            threads_.emplace_back([this] { calls_.run(); });
            return true;
        } catch (const std::exception&) {
            return false;
        }
    }

    void help(std::size_t thread) {
        std::uint64_t taken = 0;
        do {
            while (comesSoon([&] { return offers_ != taken || closing_; }) && !closing_) {
                taken = offers_;
                ++helping_;
                if (Job* job = job_) {
                    job->work(thread);
                }
                --helping_;
                helping_.notify_one();
            }
            awake_[thread] = false;
            // An offer made a moment ago found this thread awake, and so did not wake it.
        } while (!closing_ && offers_ != taken && !awake_[thread].exchange(true));
    }

    pid_t process_ = getpid();
    std::atomic<Job*> job_ = nullptr;
    std::atomic<std::uint64_t> offers_ = 0;
    std::atomic<unsigned> helping_ = 0;
    std::atomic<bool> closing_ = false;
    std::vector<std::atomic<bool>> awake_;
    boost::asio::io_context calls_;
    boost::asio::executor_work_guard<boost::asio::io_context::executor_type> open_{calls_.get_executor()};
    /// Last, so that they are joined before the rest is destroyed.
    std::vector<std::jthread> threads_;
};

Workers::Workers(unsigned threads) : threads_(threadsThatFit(threads > 0 ? threads : cores())) {}

Workers::~Workers() {
    abandonInheritedPool();
}

// Destroying it would wait for threads that are not there.
void Workers::abandonInheritedPool() {
    if (pool_ && pool_->isOfAnotherProcess()) {
        std::ignore = pool_.release();
    }
}

unsigned Workers::cores() {
    // A batch system gives a job only some of a machine's cores.
    if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return std::min(static_cast<unsigned>(CPU_COUNT(&allowed)), JobLimits::ofThisProcess().cores);
    }
    return std::clamp(std::thread::hardware_concurrency(), 1U, JobLimits::ofThisProcess().cores);
}

void Workers::forEach(std::size_t count, FunctionRef<void(std::size_t, std::size_t)> task) {
    const std::size_t threads = std::min(threads_, count);
    if (threads <= 1) {
        forEachShare(count, 0, task);
        return;
    }
    abandonInheritedPool();
    if (!pool_) {
        pool_ = std::make_unique<Pool>(threads_);
    }
    Job job(count, threads, task);
    pool_->share(job, threads);
    job.rethrowFailure();
}

void Workers::forEachShare(std::size_t count, std::size_t items,
                           FunctionRef<void(std::size_t, std::size_t)> task) {
    if (worthSharing(items)) {
        forEach(count, task);
        return;
    }
    for (std::size_t index = 0; index < count; ++index) {
        task(index, 0);
    }
}

void Workers::forEachChunk(std::size_t count, FunctionRef<void(const Chunk&)> task) {
    forEachShare(chunksIn(count), count, [&](std::size_t index, std::size_t thread) {
        task({index, index * chunkSize, std::min(count, (index + 1) * chunkSize), thread});
    });
}

} // namespace antenna
