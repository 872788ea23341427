#include "core/scenario/reading/track_library.hpp"

#include "core/import/tracks/track_source.hpp"

#include <nlohmann/json.hpp>

#include <utility>

namespace antenna {

void TrackLibrary::load(Json& source, const std::filesystem::path& folder, const TrackLibrary& earlier) {
    File file{.source = settingsFrom<TrackKeys>(source).source()};
    const std::filesystem::path path = folder / file.source.file;
    file.source.file = path.string();
    source["file"] = path.empty() ? "" : std::filesystem::absolute(path).string();

    const std::string key = jsonText(source);
    if (files_.contains(key)) {
        return;
    }
    if (const auto known = earlier.files_.find(key); known != earlier.files_.end()) {
        file = known->second;
    } else {
        const RawTracks& raw = file.raw.emplace(readRawTracks(file.source));
        file.degrees = raw.degrees;
        file.firstDate = raw.file.dated && !file.source.start ? std::optional(raw.firstTime()) : std::nullopt;
    }
    if (file.firstDate) {
        firstDate_ = std::min(*file.firstDate, firstDate_.value_or(*file.firstDate));
    }
    files_.emplace(key, std::move(file));
}

DegreeExtent TrackLibrary::degrees() const {
    DegreeExtent all;
    for (const auto& [key, file] : files_) {
        all.include(file.degrees);
    }
    return all;
}

const TrackSet& TrackLibrary::place(const Json& source, const std::optional<WorldCrs>& crs) {
    File& file = files_.at(jsonText(source));
    const TrackOrigin origin{file.degrees.bounds() ? crs : std::nullopt,
                             file.firstDate ? firstDate_ : std::nullopt};
    if (!file.tracks || file.origin != origin) {
        std::optional<RawTracks> raw = std::exchange(file.raw, std::nullopt);
        file.tracks = std::make_shared<TrackSet>(
            inTicks(raw ? std::move(*raw) : readRawTracks(file.source), file.source, origin));
        file.origin = origin;
    }
    return *file.tracks;
}

std::shared_ptr<const TrackSet> TrackLibrary::find(const Json& source) const {
    return files_.at(jsonText(source)).tracks;
}

std::vector<std::string> TrackLibrary::summaries() const {
    std::vector<std::string> lines;
    lines.reserve(files_.size());
    for (const auto& [key, file] : files_) {
        lines.push_back(std::filesystem::path(file.source.file).filename().string() + ": " +
                        file.tracks->summary());
    }
    return lines;
}

} // namespace antenna
