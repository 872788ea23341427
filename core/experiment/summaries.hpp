#pragma once

#include "core/experiment/results.hpp"
#include "core/scenario/scenario.hpp"

namespace antenna {

/// Each value of the one axis against the first: what `antenna compare --json` prints.
Json comparisonJson(const Scenario& base, const Results& results);
/// The rows of runs.csv, as the JSON text of a list of objects.
std::string rowsJson(const Results& results);
/// The failed runs, the first few with their errors. `remedy` gives a line to follow one.
std::string failureReport(const Results& results, const std::function<std::string(RunKey)>& remedy = {});

} // namespace antenna
