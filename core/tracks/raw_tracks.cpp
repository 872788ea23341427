#include "core/tracks/raw_tracks.hpp"

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/tracks/numbers.hpp"

#include <fmt/core.h>

namespace antenna {

namespace {

/// What to set if the id is one that programs write where they have none.
std::optional<std::string> noIdAdvice(const std::string& id) {
    return id == "-1" || isMissingValue(id)
               ? std::optional(
                     fmt::format(R"(if such rows belong to no track, set "no_id": {})", inQuotes(id)))
               : std::nullopt;
}

} // namespace

double RawTracks::firstTime() const {
    const auto timeOf = [](const Track& track) { return track.samples[0].time; };
    return fromZero ? 0 : timeOf(*std::ranges::min_element(tracks, {}, timeOf));
}

void RawTracks::takeAsDegrees() {
    for (const Track& track : tracks) {
        for (const Track::Sample& sample : track.samples) {
            if (!isOnEarth(sample.position)) {
                throw trackError(
                    sample.line,
                    fmt::format(
                        "longitude {}, latitude {} is not on Earth; {}", sample.position.x, sample.position.y,
                        degrees.bounds()
                            ? "mend it, or remove the row"
                            : R"(see whether they are swapped, or name plain coordinates as x and y in "columns")"));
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
    std::string name = plainId(id);
    if (name == source_->noId) {
        ++unnamedRows_;
        return;
    }
    if (name.empty()) {
        throw trackError(line, "the id is empty; " + noIdAdvice(name).value_or(""));
    }
    const auto [entry, isNew] = indexOf_.try_emplace(std::move(name), tracks_.size());
    if (isNew) {
        checkTrackCount(tracks_.size() + 1, line);
        tracks_.push_back({.id = entry->first});
    }
    tracks_[entry->second].samples.push_back({time, position, static_cast<std::uint32_t>(line)});
}

RawTracks TrackGatherer::finish(TrackFileFacts facts) {
    facts.unnamedRows += unnamedRows_;
    indexOf_ = {};
    const auto earlier = [](const Track::Sample& a, const Track::Sample& b) {
        return a.time != b.time ? a.time < b.time : a.line < b.line;
    };
    for (Track& track : tracks_) {
        const auto advice = noIdAdvice(track.id);
        if (advice) {
            facts.warnings.push_back(
                {.line = track.samples[0].line,
                 .text = fmt::format("the id {} becomes a target; {}", inQuotes(track.id), *advice)});
        }
        const auto repeats = [&](const Track::Sample& a, const Track::Sample& b) {
            const bool clash = a.time == b.time && a.position != b.position;
            if (clash && !source_->keepFirst) {
                throw trackError(
                    b.line,
                    fmt::format(
                        "track {} is in two places at one time, on line {} and line {} ({}); {}",
                        inQuotes(track.id), a.line, b.line, facts.layout,
                        advice.value_or(
                            R"(if the id is right and the times are only coarse, set "keep_first": true)")));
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
    return {std::move(tracks_), std::move(facts)};
}

} // namespace antenna
