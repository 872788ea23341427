#pragma once

#include "core/scenario/scenario.hpp"
#include <chrono>
#include <cstdint>
#include <functional>
#include <string>

namespace antenna {

/// How a job speaks to its front end, and is stopped by it. This one is silent, and stops nothing.
class Monitor {
public:
    virtual ~Monitor() = default;

    /// By default it notes what was read from the scenario's files.
    virtual void opened(const Scenario& scenario);
    virtual void note(const std::string& /*line*/) {}
    virtual void warn(const std::string& /*text*/) {}

    /// The long work begins. `unit` is what is counted, as in "tick".
    virtual void begin(const char* /*unit*/, std::uint64_t /*total*/) {}
    /// These two, and note(), may be called on any thread.
    virtual void advance(std::uint64_t /*done*/) {}
    virtual bool stopped() { return false; }
    virtual void end() {}
};

/// A line with the share done and the time left. It shows once the work has taken a moment.
class ProgressLine {
public:
    using Writer = std::function<void(const std::string&)>;

    ProgressLine(std::string unit, std::uint64_t total, Writer write);
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine() { clear(); }

    void update(std::uint64_t done);
    void clear();

private:
    using Clock = std::chrono::steady_clock;

    std::string unit_;
    std::uint64_t total_;
    Writer write_;
    bool shown_ = false;
    Clock::time_point began_ = Clock::now();
    Clock::time_point due_ = began_ + std::chrono::milliseconds(500);
};

} // namespace antenna
