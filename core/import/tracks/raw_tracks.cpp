#include "core/import/tracks/raw_tracks.hpp"

#include "core/base/stop.hpp"
#include "core/base/text.hpp"
#include "core/base/types.hpp"

#include <fmt/core.h>

namespace antenna {

double RawTracks::firstTime() const {
    const auto timeOf = [](const RecordedTrack& track) { return track.samples[0].time; };
    return fromZero ? 0 : timeOf(*std::ranges::min_element(tracks, {}, timeOf));
}

void RawTracks::locate(const std::string& crs) {
    const CoordinateSystem system(crs);

    for (RecordedTrack& track : tracks) {
        for (RecordedTrack::Sample& sample : track.samples) {
            stopIfAsked();
            if (crs == degreesCrs && !isOnEarth(sample.position)) {
                throw trackError(
                    sample.line,
                    fmt::format(
                        "longitude {}, latitude {} is not on Earth; {}", sample.position.x, sample.position.y,
                        degrees.bounds()
                            ? "mend it, or remove the row"
                            : R"(see whether they are swapped, or name plain coordinates as x and y in "columns")"));
            }
            sample.position = system.toDegrees(sample.position);
            degrees.include(sample.position);
        }
    }
}

InputError trackError(std::size_t line, std::string text) {
    return InputError(Problem{.line = line, .text = std::move(text)});
}

InputError inTrackFile(const InputError& error, const TrackSource& source) {
    Problem problem = error.problems().front();
    problem.source = source.file;
    return InputError(std::move(problem));
}

void checkTrackCount(std::size_t count, std::size_t line) {
    if (count > limits::agents) {
        throw trackError(
            line, fmt::format("too many tracks: a world holds at most {}", counted(limits::agents, "agent")));
    }
}

std::string plainId(std::string_view id) {
    const std::size_t mark = id.find_first_not_of("0123456789", id.starts_with('-') ? 1 : 0);
    if (mark == 0 || mark == std::string_view::npos) {
        return std::string(id);
    }
    if ((id[mark] == '.' || id[mark] == ',') && id.back() == '0' &&
        id.find_first_not_of('0', mark + 1) == std::string_view::npos) {
        return std::string(id.substr(0, mark));
    }
    // The plus sign tells a printed number from a tag such as 12E3.
    const auto number = id.find('+') != std::string_view::npos ? parseNumber(id) : std::nullopt;
    if (number && *number == std::floor(*number) && std::abs(*number) < 1e15) {
        return fmt::format("{:.0f}", *number);
    }
    return std::string(id);
}

void TrackGatherer::add(std::string_view id, double time, Vec2 position, std::size_t line) {
    std::string name = plainId(id);
    if (source_->noId ? name == *source_->noId : name == "-1" || (!name.empty() && isMissingValue(name))) {
        ++unnamedRows_;
        return;
    }
    // It may stand for the id above it, as in a spreadsheet's merged cells.
    if (name.empty()) {
        throw trackError(line, R"(the id is empty; if such rows belong to no track, set "no_id": "")");
    }
    const auto [entry, isNew] = indexOf_.try_emplace(std::move(name), tracks_.size());
    if (isNew) {
        checkTrackCount(tracks_.size() + 1, line);
        tracks_.push_back({.id = entry->first});
    }
    tracks_[entry->second].samples.push_back({time, position, static_cast<std::uint32_t>(line)});
}

void TrackGatherer::addAbsence(std::string_view id, double time) {
    absences_.emplace_back(plainId(id), time);
}

RawTracks TrackGatherer::finish(TrackFileFacts facts) {
    facts.unnamedRows += unnamedRows_;

    const auto earlier = [](const RecordedTrack::Sample& a, const RecordedTrack::Sample& b) {
        return a.time != b.time ? a.time < b.time : a.line < b.line;
    };
    for (RecordedTrack& track : tracks_) {
        stopIfAsked();
        const auto repeats = [&](const RecordedTrack::Sample& a, const RecordedTrack::Sample& b) {
            const bool clash = a.time == b.time && a.position != b.position;
            if (clash && !source_->keepFirst) {
                throw trackError(
                    b.line,
                    fmt::format(
                        R"(track {} is in two places at one time, on line {} and line {} ({}); if the id is right and the times are only coarse, set "keep_first": true)",
                        inQuotes(track.id), a.line, b.line, facts.layout));
            }
            facts.clashingRows += clash ? 1 : 0;
            return a.time == b.time;
        };
        auto& samples = track.samples;
        if (!std::is_sorted(samples.begin(), samples.end(), earlier)) {
            std::sort(samples.begin(), samples.end(), earlier);
        }
        samples.erase(std::unique(samples.begin(), samples.end(), repeats), samples.end());
        samples.shrink_to_fit();
    }
    markGaps();
    indexOf_ = {};
    return {std::move(tracks_), std::move(facts)};
}

void TrackGatherer::markGaps() {
    for (const auto& [id, time] : absences_) {
        if (const auto index = indexOf_.find(id); index != indexOf_.end()) {
            std::vector<RecordedTrack::Sample>& samples = tracks_[index->second].samples;
            const auto next = std::ranges::lower_bound(samples, time, {}, &RecordedTrack::Sample::time);
            if (next != samples.begin() && next != samples.end() && next->time != time) {
                next[-1].beforeGap = true;
            }
        }
    }
}

} // namespace antenna
