#pragma once

#include "core/experiment/manifest.hpp"
#include "core/experiment/results.hpp"
#include "core/scenario/scenario.hpp"

namespace antenna {

/// A hash of what decides an experiment's results, by which a folder knows its own experiment.
class Digest {
public:
    /// Files count by what they hold, not by where they lie, which may differ between machines.
    void addScenario(ScenarioDocument document);
    void addFiles(const std::vector<std::filesystem::path>& paths);

    std::string text() const;

private:
    std::uint64_t hash_ = 1;
    /// Most combinations share their files, which are then read once.
    std::map<std::filesystem::path, std::uint64_t> files_;
};

/// Shows that a row of runs.csv is what this experiment's run gave, whatever the order of its columns.
std::string checksumOf(const Manifest& manifest, const RunResult& result);

} // namespace antenna
