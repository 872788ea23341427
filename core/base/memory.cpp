#include "core/base/memory.hpp"

#include "core/base/job_limits.hpp"
#include "core/base/text.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <chrono>
#include <cstdlib>

namespace antenna {
namespace {

std::uint64_t pageBytes() {
    return static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
}

/// Four fifths of the job's memory or, in a host that has taken most of that already, half of the rest.
std::uint64_t mostOfTheJob(std::uint64_t resident) {
    static const std::uint64_t machine = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * pageBytes();
    const std::uint64_t job =
        std::min({machine, JobLimits::ofThisProcess().memory, ProcessMemory::mostMapped()});
    return std::max(job / 5 * 4, (job + resident) / 2);
}

} // namespace

ProcessMemory ProcessMemory::now() {
    // A stream would take several times as long, and this may be asked on every tick.
    std::array<char, 128> text{};
    const int file = ::open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    const bool known = ::read(file, text.data(), text.size() - 1) > 0;
    ::close(file);
    char* rest = nullptr;
    const std::uint64_t pages = std::strtoull(text.data(), &rest, 10);
    return known ? ProcessMemory{pages * pageBytes(), std::strtoull(rest, nullptr, 10) * pageBytes()}
                 : ProcessMemory();
}

std::uint64_t ProcessMemory::mostMapped() {
    rlimit allowed{};
    return getrlimit(RLIMIT_AS, &allowed) == 0 ? allowed.rlim_cur : RLIM_INFINITY;
}

struct MemoryLimit::Ledger {
    using Clock = std::chrono::steady_clock;

    std::uint64_t ownLimit = 0;
    std::uint64_t atStart = ProcessMemory::now().resident;
    std::uint64_t processLimit = mostOfTheJob(atStart);
    /// The part of the process's memory that is not the run's.
    std::uint64_t others = atStart;
    /// The process's memory at the pause, or 0 while the run is at work.
    std::uint64_t atPause = 0;
    /// All that require() was asked for.
    std::atomic<std::uint64_t> asked = 0;
    std::atomic<Clock::time_point> watchDue{};

    /// `use` is blamed only if the stores that ask first can account for much of the memory.
    void check(std::uint64_t resident, std::uint64_t more, std::string_view use) const {
        const std::uint64_t own = resident - std::min(resident, others) + more;
        const std::string_view cause = more == 0 || asked >= own / 2 ? use : unnamedUse;
        if (ownLimit > 0 && own > ownLimit) {
            throw OutOfMemory(fmt::format("{} would take the run past {} of memory (--max-memory)", cause,
                                          byteSize(ownLimit)));
        }
        if (resident + more > processLimit) {
            throw OutOfMemory(fmt::format("{} would take the program past {} of memory, which is most of "
                                          "what the system allows it",
                                          cause, byteSize(processLimit)));
        }
    }
};

MemoryLimit::MemoryLimit(std::uint64_t bytes) {
#ifdef __GLIBC__
    // What earlier runs have freed would else be this one's to use unseen.
    if (bytes > 0) {
        malloc_trim(0);
    }
#endif
    ledger_ = std::make_shared<Ledger>();
    ledger_->ownLimit = bytes;
}

void MemoryLimit::require(std::uint64_t bytes, std::string_view use) const {
    constexpr std::uint64_t tooSmallToAsk = 64ULL << 10U;
    ledger_->asked += bytes;
    if (bytes >= tooSmallToAsk) {
        ledger_->check(ProcessMemory::now().resident, bytes, use);
    }
}

void MemoryLimit::watch(std::string_view use) const {
    if (const auto now = Ledger::Clock::now(); now >= ledger_->watchDue.load(std::memory_order_relaxed)) {
        ledger_->watchDue = now + std::chrono::milliseconds(5);
        ledger_->check(ProcessMemory::now().resident, 0, use);
    }
}

void MemoryLimit::pause() const {
    ledger_->atPause = ledger_->ownLimit > 0 ? ProcessMemory::now().resident : 0;
}

void MemoryLimit::pauseAndCheck() const {
    pause();
    if (ledger_->atPause > 0) {
        ledger_->check(ledger_->atPause, 0, unnamedUse);
    } else {
        watch();
    }
}

void MemoryLimit::resume() const {
    if (const std::uint64_t before = std::exchange(ledger_->atPause, 0); before > 0) {
        // Memory that goes back to the system meanwhile may have been the run's, so `others` has a floor.
        const std::uint64_t sum = ledger_->others + ProcessMemory::now().resident;
        ledger_->others = std::max(sum, ledger_->atStart + before) - before;
    }
}

} // namespace antenna
