#include "core/jobs/monitor.hpp"

#include "core/base/text.hpp"

#include <fmt/core.h>

namespace antenna {
namespace {

std::string roughDuration(double seconds) {
    return seconds < 90     ? fmt::format("{:.0f} s", seconds)
           : seconds < 5400 ? fmt::format("{:.0f} min", seconds / 60)
                            : fmt::format("{:.1f} h", seconds / 3600);
}

} // namespace

void Monitor::opened(const Scenario& scenario) {
    for (const std::string& line : scenario.notes()) {
        note(line);
    }
}

ProgressLine::ProgressLine(std::string unit, std::uint64_t total, Writer write)
    : unit_(std::move(unit)), total_(total), write_(std::move(write)) {}

void ProgressLine::update(std::uint64_t done) {
    if (done == 0 || Clock::now() < due_) {
        return;
    }
    due_ = Clock::now() + std::chrono::milliseconds(200);
    const double share = static_cast<double>(done) / static_cast<double>(total_);
    const double elapsed = std::chrono::duration<double>(Clock::now() - began_).count();
    write_(fmt::format("\r\033[K{} of {} ({:.0f}%), about {} left", withCommas(done), counted(total_, unit_),
                       100 * share, roughDuration(elapsed * (1 - share) / share)));
    shown_ = true;
}

void ProgressLine::clear() {
    if (shown_) {
        write_("\r\033[K");
        shown_ = false;
    }
}

} // namespace antenna
