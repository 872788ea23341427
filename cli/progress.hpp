#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>

namespace antenna::cli {

/// A line on standard error with the share done and the time left. It shows only on a terminal, and
/// only once the work has taken a moment.
class Progress {
public:
    using Writer = std::function<void(const std::string&)>;

    /// `unit` is what is counted, as in "tick".
    Progress(std::string unit, std::uint64_t total);
    /// Shows elsewhere than on standard error.
    Progress(std::string unit, std::uint64_t total, Writer write);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() { clear(); }

    void update(std::uint64_t done);
    void clear();

private:
    using Clock = std::chrono::steady_clock;

    std::string unit_;
    std::uint64_t total_;
    /// Empty if nothing is to show.
    Writer write_;
    bool shown_ = false;
    Clock::time_point began_ = Clock::now();
    Clock::time_point due_ = began_ + std::chrono::milliseconds(500);
};

} // namespace antenna::cli
