#pragma once

#include "core/experiment/results.hpp"

#include <functional>

// A sweep's CSV files. Every row is one line, so a kill can tear only the last.
namespace antenna {

std::string runsTable(const Results& results);
std::string runsRow(const Results& results, RunKey run);
std::string failuresTable(const Results& results);
std::string failuresRow(const Results& results, RunKey run);
/// By file name: the summary, and where the strategy is varied, the differences from the first.
std::map<std::string_view, std::string> derivedTables(const Results& results, Shard shard);

/// These add a table's rows to the results, but for a last line without its end. They throw InputError
/// with `source` and the line, as also for a run of which `isOwn` says no.
void readRunsTable(std::string_view text, const std::string& source, Results& results,
                   const std::function<bool(const RunResult&)>& isOwn = {});
void readFailuresTable(std::string_view text, const std::string& source, Results& results);

} // namespace antenna
