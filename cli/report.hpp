#pragma once

#include "core/experiment/sweep_folder.hpp"

// Results for people to read.
namespace antenna::cli {

/// See Run::result.
std::string readableReport(const Scenario& scenario, const Json& result);
/// Each value of the one axis against the first.
std::string comparisonReport(const Results& results, const std::string& metric);
/// What a sweep's folder holds, and what can be done with it.
std::string folderReport(const std::filesystem::path& folder, const Manifest& manifest,
                         const Results& results);

} // namespace antenna::cli
