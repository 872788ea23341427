#include "core/experiment/digest.hpp"

#include "core/base/hash.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <fstream>
#include <random>

namespace antenna {
namespace {

std::uint64_t mixedText(std::uint64_t hash, std::string_view text) {
    for (const char letter : text) {
        hash = mixed(hash, static_cast<unsigned char>(letter));
    }
    return mixed(hash, text.size());
}

} // namespace

void Digest::addScenario(ScenarioDocument document) {
    document.json.erase("$schema");
    addFiles(document.files());
    document.replaceFiles([](const std::filesystem::path& /*path*/) { return Json(); });
    hash_ = mixedText(hash_, jsonText(document.json));
}

void Digest::addFiles(const std::vector<std::filesystem::path>& paths) {
    for (const std::filesystem::path& path : paths) {
        const auto [known, isNew] = files_.try_emplace(path, 1);
        if (std::filesystem::is_other(path)) {
            // A pipe has been read once and for all, so it is like nothing else.
            known->second = std::random_device()();
        } else if (isNew) {
            std::ifstream file(path, std::ios::binary);
            for (std::string block(1 << 16, '\0'); file.read(block.data(), std::ssize(block)).gcount() > 0;) {
                known->second =
                    mixedText(known->second, {block.data(), static_cast<std::size_t>(file.gcount())});
            }
        }
        hash_ = mixed(hash_, known->second);
    }
}

std::string Digest::text() const {
    return fmt::format("{:016x}", hash_);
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
