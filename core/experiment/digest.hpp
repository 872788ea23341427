#pragma once

#include "core/experiment/manifest.hpp"
#include "core/experiment/results.hpp"
#include "core/scenario/scenario.hpp"

namespace antenna {

/// A hash of what decides an experiment's results, by which a folder knows its own experiment.
class Digest {
public:
    /// Track files count by what they hold, not by where they lie, which may differ between machines.
    void addScenario(const Scenario& scenario);
    /// Adds the files that the words of a shell command name, such as the script in "python3 mine.py".
    void addFilesNamedIn(const std::string& command);

    std::string text() const;

private:
    void addText(std::string_view text);
    std::uint64_t hashOf(const std::shared_ptr<const TrackSet>& tracks);

    std::uint64_t hash_ = 1;
    /// Most combinations share their tracks, which are then hashed once.
    std::shared_ptr<const TrackSet> lastTracks_;
    std::uint64_t lastTracksHash_ = 0;
};

/// Shows that a row of runs.csv is what this experiment's run gave, whatever the order of its columns.
std::string checksumOf(const Manifest& manifest, const RunResult& result);

} // namespace antenna
