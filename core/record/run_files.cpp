#include "core/record/run_files.hpp"

#include "core/base/command.hpp"
#include "core/record/csv_outputs.hpp"
#include "core/record/file/recorder.hpp"
#include "core/record/replacing.hpp"

namespace antenna {
namespace {

void requireAllReplaceable(const RunFileOptions& options, const Scenario& scenario) {
    std::vector<FileInUse> inUse = inputs(scenario.files());
    for (const std::filesystem::path& file : filesNamedIn(options.controller)) {
        inUse.push_back({file, "a file of the controller's"});
    }

    const auto require = [&](const std::optional<std::filesystem::path>& path, OutputKind kind) {
        if (path) {
            requireReplaceable(*path, kind, inUse);
            inUse.push_back({*path, "another output of this run"});
        }
    };
    for (const auto& table : {options.messages, options.positions, options.series}) {
        require(table, options.force ? OutputKind::Forced : OutputKind::Table);
    }
    require(options.recording, OutputKind::Recording);
}

} // namespace

RunFiles::RunFiles(const RunFileOptions& options, const Scenario& scenario) {
    requireAllReplaceable(options, scenario);
    if (options.messages) {
        outputs_.push_back(std::make_unique<MessagesCsv>(*options.messages));
    }
    if (options.positions) {
        outputs_.push_back(std::make_unique<PositionsCsv>(*options.positions));
    }
    if (options.series) {
        outputs_.push_back(std::make_unique<SeriesCsv>(*options.series));
    }
    // Last, so that it replaces an earlier recording only if nothing else has failed.
    if (options.recording) {
        outputs_.push_back(std::make_unique<Recorder>(*options.recording, scenario, options.waiting));
    }
}

std::vector<Observer*> RunFiles::observers() const {
    std::vector<Observer*> all;
    all.reserve(outputs_.size());
    for (const auto& output : outputs_) {
        all.push_back(output.get());
    }
    return all;
}

std::vector<std::filesystem::path> RunFiles::placesOfTicks() const {
    std::vector<std::filesystem::path> places;
    for (const auto& output : outputs_) {
        if (std::filesystem::path place = output->placeOfTicks(); !place.empty()) {
            places.push_back(std::move(place));
        }
    }
    return places;
}

} // namespace antenna
