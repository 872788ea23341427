#pragma once

#include <cstdint>
#include <filesystem>
#include <limits>

namespace antenna {

/// What a container, a batch system or systemd allows this process: the least that any of its control
/// groups does, of version 1 or 2.
struct JobLimits {
    std::uint64_t memory = std::numeric_limits<std::uint64_t>::max();
    unsigned cores = std::numeric_limits<unsigned>::max();

    /// From the `proc` and `sys` below `root`.
    static JobLimits read(const std::filesystem::path& root);
    static const JobLimits& ofThisProcess();
};

} // namespace antenna
