#pragma once

#include "core/base/json.hpp"
#include "core/experiment/results.hpp"
#include "core/scenario/scenario.hpp"

// Experiments' results as people and programs read them on standard output.
namespace antenna::cli {

/// The first metric that any run has a value of, which is `k_coverage` wherever there are targets.
std::string headlineOf(const Results& results);

/// One metric's mean and interval for each of the combinations, or the first of many.
std::string summaryReport(const Results& results, const std::vector<std::size_t>& combinations);

/// Each value of the one axis against the first.
std::string comparisonReport(const Results& results, const std::string& metric);
Json comparisonJson(const Scenario& base, const Results& results);

/// A line for each of Results::warnings().
std::string warningReport(const Results& results);

/// The failed runs, the first few with their errors. `remedy` gives a line to follow one, or nothing.
std::string failureReport(const Results& results, const std::function<std::string(RunKey)>& remedy = {});

} // namespace antenna::cli
