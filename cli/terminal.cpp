#include "cli/terminal.hpp"

#include <boost/asio/signal_set.hpp>
#include <boost/asio/thread_pool.hpp>
#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <unistd.h>
#include <utility>

namespace antenna::cli {

struct Terminal::Listener {
    std::atomic<bool> heard = false;
    boost::asio::thread_pool thread{1};
    boost::asio::signal_set signals{thread, SIGINT, SIGTERM};
};

Terminal::Terminal() = default;

Terminal::~Terminal() {
    if (listener_) {
        listener_->thread.stop();
        listener_->thread.join();
    }
}

void Terminal::note(const std::string& line) {
    std::fprintf(stderr, "%s%s\n", progress_ ? "\r\033[K" : "", line.c_str());
}

void Terminal::begin(const char* unit, std::uint64_t total) {
    if (isatty(STDERR_FILENO) != 0) {
        progress_.emplace(unit, total, [](const std::string& text) { std::fputs(text.c_str(), stderr); });
    }
    listener_ = std::make_unique<Listener>();
    listener_->signals.async_wait(
        [listener = listener_.get()](const boost::system::error_code& error, int /*signal*/) {
            if (!error) {
                listener->heard = true;
                listener->signals.clear();
            }
        });
}

void Terminal::advance(std::uint64_t done) {
    if (progress_) {
        progress_->update(done);
    }
}

bool Terminal::stopped() {
    return listener_ && listener_->heard;
}

std::string textTable(const std::vector<std::vector<std::string>>& rows) {
    const auto startsCharacter = [](char byte) {
        return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U;
    };
    std::vector<std::ptrdiff_t> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t i = 0; i < row.size(); ++i) {
            widths[i] = std::max(widths[i], std::ranges::count_if(row[i], startsCharacter));
        }
    }
    std::string text;
    for (const auto& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            text += fmt::format(fmt::runtime(i == 0 ? "{:<{}}" : "  {:>{}}"), printable(row[i]), widths[i]);
        }
        text += '\n';
    }
    return text;
}

std::string printable(std::string text) {
    std::ranges::replace_if(
        text, [](char letter) { return static_cast<unsigned char>(letter) < ' ' || letter == '\x7F'; }, ' ');
    return text;
}

} // namespace antenna::cli
