#include "core/tracks/raw_tracks.hpp"

#include "core/base/limits.hpp"
#include "core/base/text.hpp"

#include <fmt/core.h>

namespace antenna {

double RawTracks::firstTime() const {
    const auto first =
        std::ranges::min_element(tracks, {}, [](const Track& track) { return track.samples[0].time; });
    return first->throughout ? 0 : first->samples[0].time;
}

void RawTracks::takeAsDegrees() {
    for (const Track& track : tracks) {
        for (const Track::Sample& sample : track.samples) {
            if (!isOnEarth(sample.position)) {
                throw trackError(
                    sample.line,
                    fmt::format(
                        R"(longitude {}, latitude {} is not on Earth; name plain coordinates as x and y in "columns")",
                        sample.position.x, sample.position.y));
            }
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
    const auto [entry, isNew] = indexOf_.try_emplace(plainId(id), tracks_.size());
    if (isNew) {
        checkTrackCount(tracks_.size() + 1, line);
        tracks_.push_back({.id = entry->first});
    }
    tracks_[entry->second].samples.push_back({time, position, static_cast<std::uint32_t>(line)});
}

std::vector<Track> TrackGatherer::finish() {
    indexOf_ = {};
    const auto earlier = [](const Track::Sample& a, const Track::Sample& b) {
        return a.time != b.time ? a.time < b.time : a.line < b.line;
    };
    for (Track& track : tracks_) {
        const auto repeats = [&](const Track::Sample& a, const Track::Sample& b) {
            if (a.time == b.time && a.position != b.position) {
                throw trackError(b.line,
                                 fmt::format("track {} is in two places at one time, on line {} and line {}",
                                             inQuotes(track.id), a.line, b.line));
            }
            return a.time == b.time;
        };
        auto& samples = track.samples;
        if (!std::is_sorted(samples.begin(), samples.end(), earlier)) {
            std::sort(samples.begin(), samples.end(), earlier);
        }
        samples.erase(std::unique(samples.begin(), samples.end(), repeats), samples.end());
        samples.shrink_to_fit();
    }
    return std::move(tracks_);
}

} // namespace antenna
