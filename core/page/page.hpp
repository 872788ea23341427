#pragma once

#include "core/history/history.hpp"

// One HTML file that shows a run, or two, in any browser. viewer/run.js describes its data.
namespace antenna {

struct PageOptions {
    TickRange ticks = TickRange::all();
    /// Types of message to leave out.
    std::vector<std::string> hiddenTypes;
    /// To stay within this it leaves out payloads, the largest type's first, and then later ticks.
    std::uint64_t bytes = 10'000'000;
};

struct Page {
    std::string html;
    /// Sentences, which the page shows too.
    std::vector<std::string> leftOut;
};

/// `proceed` is told the share done, and returns false to throw Stopped.
Page pageOf(std::span<const std::shared_ptr<const History>> runs, const PageOptions& options,
            const std::function<bool(double)>& proceed = {});

/// The page with no data.
std::string_view viewerText();

} // namespace antenna
