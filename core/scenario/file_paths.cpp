#include "core/scenario/file_paths.hpp"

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

} // namespace

Json withPathsFrom(const std::filesystem::path& to, Json resolved, const std::filesystem::path& from) {
    namespace fs = std::filesystem;
    std::vector<Json*> paths;
    for (const char* key :
         {"world.map.file", "targets.*.tracks.file", "events.*.add.targets.*.tracks.file"}) {
        findTexts(resolved, stepsOf(key), paths);
    }
    for (Json* path : paths) {
        // ".." does not lead back through a symbolic link, so it is taken only from real folders.
        const fs::path file = fs::absolute(from / path->get<std::string>());
        std::error_code missing;
        const bool plain = fs::equivalent(file, file.lexically_normal(), missing);
        *path = (plain ? file.lexically_normal() : fs::weakly_canonical(file))
                    .lexically_proximate(fs::weakly_canonical(fs::absolute(to)))
                    .string();
    }
    return resolved;
}

} // namespace antenna
