#include "cli/progress.hpp"

#include "core/base/text.hpp"

#include <fmt/core.h>
#include <unistd.h>

namespace antenna::cli {
namespace {

std::string roughDuration(double seconds) {
    return seconds < 90     ? fmt::format("{:.0f} s", seconds)
           : seconds < 5400 ? fmt::format("{:.0f} min", seconds / 60)
                            : fmt::format("{:.1f} h", seconds / 3600);
}

void writeToTerminal(const std::string& text) {
    std::fputs(text.c_str(), stderr);
}

} // namespace

Progress::Progress(std::string unit, std::uint64_t total)
    : Progress(std::move(unit), total, isatty(STDERR_FILENO) != 0 ? writeToTerminal : Writer()) {}

Progress::Progress(std::string unit, std::uint64_t total, Writer write)
    : unit_(std::move(unit)), total_(total), write_(std::move(write)) {}

void Progress::update(std::uint64_t done) {
    if (!write_ || done == 0 || Clock::now() < due_) {
        return;
    }
    due_ = Clock::now() + std::chrono::milliseconds(200);
    const double share = static_cast<double>(done) / static_cast<double>(total_);
    const double elapsed = std::chrono::duration<double>(Clock::now() - began_).count();
    write_(fmt::format("\r\033[K{} of {} ({:.0f}%), about {} left", withCommas(done), counted(total_, unit_),
                       100 * share, roughDuration(elapsed * (1 - share) / share)));
    shown_ = true;
}

void Progress::clear() {
    if (shown_) {
        write_("\r\033[K");
        shown_ = false;
    }
}

} // namespace antenna::cli
