#include "core/scenario/reading/track_library.hpp"

#include "core/scenario/sections/track_keys.hpp"

#include <nlohmann/json.hpp>

namespace antenna {

const TrackSet& TrackLibrary::load(Json& source, const std::filesystem::path& folder,
                                   const TrackLibrary& earlier) {
    TrackSource file = settingsFrom<TrackKeys>(source).source();
    const std::filesystem::path path = folder / file.file;
    file.file = path.string();
    source["file"] = path.empty() ? "" : std::filesystem::absolute(path).string();

    const std::string key = jsonText(source);
    if (!files_.contains(key)) {
        const auto known = earlier.files_.find(key);
        files_.emplace(key, known != earlier.files_.end()
                                ? known->second
                                : File{path, std::make_shared<TrackSet>(readTracks(file))});
    }
    return *files_.at(key).tracks;
}

std::shared_ptr<const TrackSet> TrackLibrary::find(const Json& source) const {
    return files_.at(jsonText(source)).tracks;
}

std::vector<std::string> TrackLibrary::summaries() const {
    std::vector<std::string> lines;
    lines.reserve(files_.size());
    for (const auto& [key, file] : files_) {
        lines.push_back(file.path.filename().string() + ": " + file.tracks->summary());
    }
    return lines;
}

std::vector<std::filesystem::path> TrackLibrary::paths() const {
    std::vector<std::filesystem::path> all(files_.size());
    std::ranges::transform(files_, all.begin(), [](const auto& entry) { return entry.second.path; });
    return all;
}

} // namespace antenna
