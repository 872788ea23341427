#pragma once

#include "core/jobs/jobs.hpp"
#include "core/jobs/replacing.hpp"
#include "core/recording/writer.hpp"
#include "core/run/run.hpp"

#include <filesystem>
#include <optional>

namespace antenna {

/// An observer that writes a file. An earlier file of its name stays unless the run reaches its last tick.
class RunOutput : public Observer {
public:
    /// The file that has the ticks so far. Empty if there are none, or they go to a stream.
    virtual std::filesystem::path placeOfTicks() const = 0;
};

/// Records a run from its first tick.
class Recorder final : public RunOutput {
public:
    /// Throws InputError if the path cannot be written.
    Recorder(const std::filesystem::path& path, const Scenario& scenario, recording::Waiting waiting = {});

    Detail wants() const override { return Detail::everything(); }
    void observe(const Frame& frame) override { writer_.add(frame); }
    void finish(const Run& run) override;
    std::filesystem::path placeOfTicks() const override { return writer_.placeOfTicks(); }

private:
    std::filesystem::path path_;
    recording::Writer writer_;
};

/// The scenario's files, and the controller's.
std::vector<FileInUse> filesReadBy(const ScenarioRequest& request, const Scenario& scenario);

/// Opens all the files that a run is to write, or none: see replacing.hpp. Throws InputError.
std::vector<std::unique_ptr<RunOutput>> openOutputs(const RunRequest& request, const Scenario& scenario,
                                                    recording::Waiting waiting);

/// Writes the ticks that a history holds now. It may take seconds, on any thread. `proceed` is told the
/// share done, and returns false to give up. Unless all is written, what was at `path` is untouched.
void saveRecording(const History& history, const std::filesystem::path& path, const Catalogue& catalogue,
                   const std::function<bool(double)>& proceed = {});

} // namespace antenna
