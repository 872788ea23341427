#pragma once

#include "core/scenario/catalogue.hpp"

namespace antenna {

/// What `antenna run` takes as --strategy, --set and --threads.
struct RunOptions {
    std::optional<std::string> strategy;
    /// Each is PATH=VALUE, as in "seed=3" or "network.loss=0.2".
    std::vector<std::string> set;
    /// 0 stands for every core.
    unsigned threads = 0;
};

/// Runs a scenario to its end, and returns what `antenna run --json` prints. `scenario` is a string, for a
/// path or a built-in name, or else the document itself. Bad input throws InputError.
Json runScenario(const Json& scenario, const Catalogue& catalogue, const RunOptions& options = {});

} // namespace antenna
