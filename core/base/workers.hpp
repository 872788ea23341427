#pragma once

#include "core/base/function_ref.hpp"

#include <cstddef>
#include <memory>

namespace antenna {

/// A stretch of a loop. Chunks are the same whatever the number of threads, so results kept for each
/// `index` and joined in that order are too. `thread` numbers the thread, which may meet chunks in any
/// order, and is for scratch space only.
struct Chunk {
    std::size_t index = 0;
    std::size_t begin = 0;
    std::size_t end = 0;
    std::size_t thread = 0;
};

class Workers {
public:
    static constexpr std::size_t chunkSize = 1024;

    /// 0 stands for every core. Threads start when first needed, and it makes do with as many as the system
    /// allows.
    explicit Workers(unsigned threads);
    ~Workers();

    /// Those that this job may use.
    static unsigned cores();
    static std::size_t chunksIn(std::size_t count) { return (count + chunkSize - 1) / chunkSize; }
    /// Whether this many items repay a fork and join.
    static bool worthSharing(std::size_t items) { return items > 4 * chunkSize; }
    std::size_t threads() const { return threads_; }

    /// Returns when all are done. If tasks throw, the exception of the lowest index is rethrown.
    void forEach(std::size_t count, FunctionRef<void(std::size_t index, std::size_t thread)> task);
    void forEachChunk(std::size_t count, FunctionRef<void(const Chunk&)> task);
    /// forEach(), but on this thread alone unless the tasks' `items` are worth sharing.
    void forEachShare(std::size_t count, std::size_t items,
                      FunctionRef<void(std::size_t index, std::size_t thread)> task);

private:
    class Job;
    class Pool;

    void abandonInheritedPool();
    std::size_t threads_;
    std::unique_ptr<Pool> pool_;
};

} // namespace antenna
