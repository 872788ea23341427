#pragma once

#include "core/jobs/monitor.hpp"
#include <memory>
#include <string>
#include <vector>

namespace antenna::cli {

/// Speaks on standard error. Once the work has begun, Ctrl-C and SIGTERM ask it to stop in good order, and a
/// second signal kills.
class Terminal : public Monitor {
public:
    Terminal();
    ~Terminal() override;

    void note(const std::string& line) override;
    void warn(const std::string& text) override { note("warning: " + text); }
    void begin(const char* unit, std::uint64_t total) override;
    void advance(std::uint64_t done) override;
    bool stopped() override;
    void end() override { progress_.reset(); }

private:
    struct Listener;

    std::unique_ptr<Listener> listener_;
    std::optional<ProgressLine> progress_;
};

/// Rows in columns: the first flush left, the others flush right.
std::string textTable(const std::vector<std::vector<std::string>>& rows);

/// A user's text without the control characters that would command a terminal.
std::string printable(std::string text);

} // namespace antenna::cli
