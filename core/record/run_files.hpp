#pragma once

#include "core/record/file/writer.hpp"
#include "core/record/run_output.hpp"

#include <optional>

namespace antenna {

/// The files that one run is to write.
struct RunFileOptions {
    std::optional<std::filesystem::path> messages;
    std::optional<std::filesystem::path> positions;
    std::optional<std::filesystem::path> series;
    std::optional<std::filesystem::path> recording;
    /// Lets a table replace any file that the run does not read.
    bool force = false;
    /// The outside controller's command, whose files are the user's too.
    std::string controller;
    recording::Waiting waiting;
};

/// Opens them all, or none: see replacing.hpp.
class RunFiles {
public:
    /// Throws InputError.
    RunFiles(const RunFileOptions& options, const Scenario& scenario);

    /// For play().
    std::vector<Observer*> observers() const;
    /// Where the ticks so far are. Say it if the run ends early, for these may not be the names asked for.
    std::vector<std::filesystem::path> placesOfTicks() const;

private:
    std::vector<std::unique_ptr<RunOutput>> outputs_;
};

} // namespace antenna
