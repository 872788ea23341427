#include "core/base/job_limits.hpp"

#include <algorithm>
#include <fstream>
#include <string>

namespace antenna {
namespace {

/// A file that is missing, or says "max" or -1, sets no limit.
void lowerToGroup(const std::filesystem::path& group, JobLimits& limits) {
    for (const char* name : {"memory.max", "memory.high", "memory.limit_in_bytes"}) {
        if (std::uint64_t bytes = 0; std::ifstream(group / name) >> bytes) {
            limits.memory = std::min(limits.memory, bytes);
        }
    }
    std::int64_t quota = 0;
    std::int64_t period = 0;
    if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
        std::ifstream(group / "cpu.cfs_quota_us") >> quota;
        std::ifstream(group / "cpu.cfs_period_us") >> period;
    }
    if (quota > 0 && period > 0) {
        limits.cores = static_cast<unsigned>(std::min<std::int64_t>(limits.cores, (quota - 1) / period + 1));
    }
}

} // namespace

JobLimits JobLimits::read(const std::filesystem::path& root) {
    JobLimits limits;
    std::ifstream groups(root / "proc/self/cgroup");
    std::string number;
    std::string controllers;
    std::string path;
    while (std::getline(groups, number, ':') && std::getline(groups, controllers, ':') &&
           std::getline(groups, path)) {
        // From the top down, for a container may see its own group as the top, and nothing below it.
        std::filesystem::path group = root / "sys/fs/cgroup" / controllers;
        lowerToGroup(group, limits);
        for (const std::filesystem::path& step : std::filesystem::path(path).relative_path()) {
            lowerToGroup(group /= step, limits);
        }
    }
    return limits;
}

const JobLimits& JobLimits::ofThisProcess() {
    static const JobLimits limits = read("/");
    return limits;
}

} // namespace antenna
