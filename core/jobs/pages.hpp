#pragma once

#include "core/jobs/jobs.hpp"
#include "core/jobs/replacing.hpp"
#include "core/page/page.hpp"

namespace antenna {

/// Its source may be a recording.
struct PageRequest : ScenarioRequest {
    std::filesystem::path out;
    PageOptions options;
    /// Another scenario or recording, to show beside it.
    std::optional<std::string> other;
    /// Or else two strategies, each in a world of its own.
    std::vector<std::string> strategies;

    void setMegabytes(double megabytes);
};

void writePage(const PageRequest& request, const Catalogue& catalogue, Monitor& monitor);

/// Throws InputError unless a page may take the path.
void requirePagePath(const std::filesystem::path& path, const std::vector<FileInUse>& inUse);

} // namespace antenna
