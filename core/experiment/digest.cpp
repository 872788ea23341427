#include "core/experiment/digest.hpp"

#include "core/base/command.hpp"
#include "core/base/hash.hpp"
#include "core/tracks/tracks.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <fstream>

namespace antenna {
namespace {

std::uint64_t mixedText(std::uint64_t hash, std::string_view text) {
    for (const char letter : text) {
        hash = mixed(hash, static_cast<unsigned char>(letter));
    }
    return mixed(hash, text.size());
}

std::uint64_t hashOfPolygons(const World& world) {
    std::uint64_t hash = 1;
    for (const Obstacle& obstacle : world.obstacles()) {
        for (const std::vector<Vec2>& ring : obstacle.rings()) {
            for (const Vec2 corner : ring) {
                hash = mixed(mixed(hash, bitsOf(corner.x)), bitsOf(corner.y));
            }
            hash = mixed(hash, ring.size());
        }
    }
    return hash;
}

} // namespace

void Digest::addScenario(const Scenario& scenario) {
    const auto replaceTracks = [&](Json& sections) {
        if (const auto groups = sections.find("targets"); groups != sections.end()) {
            for (Json& group : *groups) {
                if (group.contains("tracks")) {
                    group["tracks"] = hashOf(scenario.tracks(group["tracks"]));
                }
            }
        }
    };
    Json document = scenario.resolved();
    replaceTracks(document);
    if (Json& world = document["world"]; world.contains("map")) {
        world["map"]["file"] = hashOfPolygons(scenario.world());
    }
    for (Json& event : document["events"]) {
        if (event.contains("add")) {
            replaceTracks(event["add"]);
        }
    }
    addText(jsonText(document));
}

void Digest::addFilesNamedIn(const std::string& command) {
    for (const std::filesystem::path& path : filesNamedIn(command)) {
        std::ifstream file(path, std::ios::binary);
        std::string block(1 << 16, '\0');
        while (file.read(block.data(), std::ssize(block)).gcount() > 0) {
            addText({block.data(), static_cast<std::size_t>(file.gcount())});
        }
    }
}

std::string Digest::text() const {
    return fmt::format("{:016x}", hash_);
}

void Digest::addText(std::string_view text) {
    hash_ = mixedText(hash_, text);
}

std::uint64_t Digest::hashOf(const std::shared_ptr<const TrackSet>& tracks) {
    if (tracks != lastTracks_) {
        std::uint64_t hash = 1;
        for (const Track& track : tracks->tracks) {
            hash = mixed(mixedText(hash, track.id), track.throughout ? 1 : 0);
            for (const Track::Sample& sample : track.samples) {
                hash = mixed(mixed(hash, bitsOf(sample.time)), sample.beforeGap ? 1 : 0);
                hash = mixed(mixed(hash, bitsOf(sample.position.x)), bitsOf(sample.position.y));
            }
        }
        lastTracks_ = tracks;
        lastTracksHash_ = hash;
    }
    return lastTracksHash_;
}

std::string checksumOf(const Manifest& manifest, const RunResult& result) {
    std::uint64_t metrics = 0;
    for (const Metric& metric : result.metrics) {
        // The table has an empty field for NaN.
        if (metric.value && !std::isnan(*metric.value)) {
            metrics += mixedText(mixed(1, bitsOf(*metric.value)), metric.name);
        }
    }
    const std::uint64_t hash =
        mixedText(mixed(mixed(metrics, result.key.combination), result.key.seed),
                  manifest.scenarioDigest + manifest.controllerDigest + result.fingerprint);
    return fmt::format("{:016x}", hash);
}

} // namespace antenna
