#include "core/record/file/recorder.hpp"

#include "core/base/error.hpp"
#include "core/record/file/recording.hpp"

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

} // namespace

void Recorder::finish(const Run& run) {
    const Ending ending = Ending::of(run);
    writer_.finish(Provenance::of(run.scenario()), &ending);
    if (run.done()) {
        writer_.publish();
    }
}

void saveRecording(const History& history, const std::filesystem::path& path,
                   const std::function<bool(double)>& proceed) {
    // While the timeline is held a live history stands still, so these agree with each other.
    std::optional<TimelineView> still = history.timeline();
    const TickRange ticks = history.ticks();
    const Provenance provenance = history.provenance();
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

} // namespace antenna
