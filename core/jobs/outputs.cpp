#include "core/jobs/outputs.hpp"

#include "core/base/error.hpp"
#include "core/base/shell.hpp"
#include "core/jobs/csv_outputs.hpp"
#include "core/recording/recording.hpp"

namespace antenna {
namespace {

std::multimap<Tick, Handoff> handoffsByTick(const Timeline& timeline) {
    std::multimap<Tick, Handoff> handoffs;
    for (const auto& [target, row] : timeline.rows) {
        for (const TimelineRow::Departure& departure : row.handoffs) {
            handoffs.emplace(departure.tick, Handoff{target, departure.leaver});
        }
    }
    return handoffs;
}

/// With its scenario's files named from the folder of a recording.
Provenance keptAt(const std::filesystem::path& path, Provenance provenance, const Catalogue& catalogue) {
    std::error_code unreachable;
    const auto place = std::filesystem::weakly_canonical(std::filesystem::current_path() / path, unreachable);
    provenance.scenario = jsonText(provenance.document(catalogue).movedTo(place.parent_path()).json);
    return provenance;
}

} // namespace

Recorder::Recorder(const std::filesystem::path& path, const Scenario& scenario, recording::Waiting waiting)
    : path_(path),
      writer_(path, keptAt(path, Provenance::of(scenario), scenario.catalogue()), std::move(waiting)) {}

void Recorder::finish(const Run& run) {
    const Ending ending = Ending::of(run);
    writer_.finish(keptAt(path_, Provenance::of(run.scenario()), run.scenario().catalogue()), &ending);
    if (run.done()) {
        writer_.publish();
    }
}

void saveRecording(const History& history, const std::filesystem::path& path, const Catalogue& catalogue,
                   const std::function<bool(double)>& proceed) {
    requireReplaceable(path, OutputKind::Recording);
    // While the timeline is held a live history stands still, so these agree with each other.
    std::optional<TimelineView> still = history.timeline();
    const TickRange ticks = history.ticks();
    const Provenance provenance = keptAt(path, history.provenance(), catalogue);
    const std::shared_ptr<const Ending> ending = history.ending();
    const std::uint64_t revision = history.revision();
    const std::multimap<Tick, Handoff> handoffs = handoffsByTick(**still);
    still.reset();
    if (ticks.empty()) {
        throw InputError("there is no tick to save");
    }

    recording::Writer writer(path, provenance);
    try {
        for (Tick tick = ticks.first; tick <= ticks.last; ++tick) {
            if (proceed && !proceed(static_cast<double>(tick - ticks.first) / ticks.size())) {
                writer.abandon();
                return;
            }
            const auto frame = history.frame(tick);
            if (!frame || history.revision() != revision) {
                throw std::runtime_error("the run moved on while it was being saved; pause it and try again");
            }
            Frame whole = *frame;
            whole.handoffs.clear();
            for (auto [each, end] = handoffs.equal_range(tick); each != end; ++each) {
                whole.handoffs.push_back(each->second);
            }
            writer.add(whole);
        }
        writer.finish(provenance, ending.get());
        writer.publish();
    } catch (...) {
        writer.abandon();
        throw;
    }
}

std::vector<FileInUse> filesReadBy(const ScenarioRequest& request, const Scenario& scenario) {
    std::vector<FileInUse> inUse = inputs(scenario.files());
    for (const std::filesystem::path& file :
         filesNamedIn(request.controller ? request.controller->command : "")) {
        inUse.push_back({file, "a file of the controller's"});
    }
    return inUse;
}

std::vector<std::unique_ptr<RunOutput>> openOutputs(const RunRequest& request, const Scenario& scenario,
                                                    recording::Waiting waiting) {
    const auto isAnonymous = [](const Scenario::Group& group) {
        return group.section->name == "followers" && (*group.keys)["sensor"]["anonymous"] == true;
    };
    if ((request.detections || request.estimates) && std::ranges::none_of(scenario.groups(), isAnonymous)) {
        throw InputError(
            R"(detections and estimates are those of followers whose sensor is "anonymous", and there are none)");
    }
    std::vector<FileInUse> inUse = filesReadBy(request, scenario);
    const OutputKind table = request.force ? OutputKind::Forced : OutputKind::Table;
    for (const auto& [path, kind] : {std::pair(request.messages, table),
                                     {request.positions, table},
                                     {request.series, table},
                                     {request.detections, table},
                                     {request.estimates, table},
                                     {request.recording, OutputKind::Recording}}) {
        if (path) {
            requireReplaceable(*path, kind, inUse);
            inUse.push_back({*path, "another output of this run"});
        }
    }

    std::vector<std::unique_ptr<RunOutput>> outputs;
    if (request.messages) {
        outputs.push_back(std::make_unique<MessagesCsv>(*request.messages));
    }
    if (request.positions) {
        outputs.push_back(std::make_unique<PositionsCsv>(*request.positions));
    }
    if (request.series) {
        outputs.push_back(std::make_unique<SeriesCsv>(*request.series));
    }
    if (request.detections) {
        outputs.push_back(std::make_unique<PointsCsv>(*request.detections, PointsCsv::Of::Detections));
    }
    if (request.estimates) {
        outputs.push_back(std::make_unique<PointsCsv>(*request.estimates, PointsCsv::Of::Estimates));
    }
    // Last, so that it replaces an earlier recording only if nothing else has failed.
    if (request.recording) {
        outputs.push_back(std::make_unique<Recorder>(*request.recording, scenario, std::move(waiting)));
    }
    return outputs;
}

} // namespace antenna
