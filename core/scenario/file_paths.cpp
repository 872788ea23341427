#include "core/scenario/file_paths.hpp"

#include "core/maps/map.hpp"
#include "core/scenario/reading/path.hpp"

#include <nlohmann/json.hpp>

#include <span>
#include <string>
#include <vector>

namespace antenna {
namespace {

/// Adds the texts that the steps lead to. "*" is every item of a list.
void findTexts(Json& node, std::span<const std::string> steps, std::vector<Json*>& found) {
    if (steps.empty() && node.is_string()) {
        found.push_back(&node);
    } else if (!steps.empty() && steps.front() == "*" && node.is_array()) {
        for (Json& item : node) {
            findTexts(item, steps.subspan(1), found);
        }
    } else if (!steps.empty() && node.contains(steps.front())) {
        findTexts(node[steps.front()], steps.subspan(1), found);
    }
}

std::vector<Json*> pathsIn(Json& document) {
    std::vector<Json*> paths;
    for (const std::string key : {"world.map", "targets.*.tracks", "events.*.add.targets.*.tracks"}) {
        findTexts(document, stepsOf(key), paths);
        findTexts(document, stepsOf(key + ".file"), paths);
    }
    if (document.contains("$schema") && document["$schema"].dump().find(':') == std::string::npos) {
        findTexts(document, stepsOf("$schema"), paths);
    }
    return paths;
}

} // namespace

std::vector<std::filesystem::path> filesOfDocument(Json document, const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> files;
    for (const Json* path : pathsIn(document)) {
        if (const auto image = imageOfMap(files.emplace_back(folder / path->get<std::string>()))) {
            files.push_back(*image);
        }
    }
    return files;
}

Json withPathsFrom(const std::filesystem::path& to, Json document, const std::filesystem::path& from,
                   AbsolutePaths absolute) {
    namespace fs = std::filesystem;
    for (Json* path : pathsIn(document)) {
        if (absolute == AbsolutePaths::Keep && fs::path(path->get<std::string>()).is_absolute()) {
            continue;
        }
        // ".." does not lead back through a symbolic link, so it is taken only from real folders.
        const fs::path file = fs::absolute(from / path->get<std::string>());
        std::error_code missing;
        const bool plain = fs::equivalent(file, file.lexically_normal(), missing);
        *path = (plain ? file.lexically_normal() : fs::weakly_canonical(file))
                    .lexically_proximate(fs::weakly_canonical(fs::absolute(to)))
                    .string();
    }
    return document;
}

} // namespace antenna
