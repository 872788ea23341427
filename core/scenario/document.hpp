#pragma once

#include "core/base/function_ref.hpp"
#include "core/base/json.hpp"
#include "core/scenario/section.hpp"

#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <vector>

namespace antenna {

/// One `--set PATH=VALUE`.
struct Assignment {
    /// As in "followers.0.speed". A `*` stands for every group of a section.
    std::string path;
    /// JSON, or else a string.
    std::string value;
    /// What errors call its origin.
    std::string source = "--set";

    /// Splits "PATH=VALUE". Throws InputError.
    static Assignment parse(std::string_view text);
};

/// Null if a type, or an object of keys, names none.
const Behaviour* behaviourNamedBy(const Json& value, std::string_view family, const Catalogue& catalogue);

/// Changes to a scenario as written, made before it is checked.
struct Overrides {
    /// The strategy of every follower group: a type, or a JSON object with one and its parameters. Groups and
    /// events keep those parameters that it also has.
    std::optional<std::string> strategy;
    /// Applied after the strategy, in order.
    std::vector<Assignment> assignments;
    /// The bytes that checking the scenario may take, or 0: `--max-memory`.
    std::uint64_t maxMemory = 0;
};

/// Sets a value by path, creating the objects on the way. Returns the paths that it set. Throws InputError
/// for a path that leads nowhere. A text on the way becomes an object with one key, which `keyOfText` gives
/// for its own.
std::vector<std::string> setByPath(Json& root, std::string_view path, const Json& value,
                                   const std::map<std::string, std::string>& keyOfText = {});

/// A scenario's JSON, as written or as resolved. It need not be valid: what is in the wrong shape is passed
/// over, for the scenario's check to report.
struct ScenarioDocument {
    enum class AbsolutePaths { Keep, MakeRelative };

    struct Group {
        const Section* section;
        const Json* keys;
        std::string path;
        /// The event that adds it. Null if it is there from the start.
        const Json* event;
    };

    Json json;
    const Catalogue* catalogue = nullptr;
    /// Where its relative paths start.
    std::filesystem::path folder;

    /// Those of the start, and then those of each event.
    std::vector<Group> groups() const;
    /// All that it names, and the image of a floor plan.
    std::vector<std::filesystem::path> files() const;

    /// Returns each path that was changed, with the flag that changed it.
    std::vector<std::pair<std::string, std::string>> apply(const Overrides& overrides);
    /// Puts something else in the place of each file's path.
    void replaceFiles(FunctionRef<Json(const std::filesystem::path&)> replacement);
    /// The same document for another folder, where it can be kept and be moved with its files.
    ScenarioDocument movedTo(const std::filesystem::path& to,
                             AbsolutePaths absolute = AbsolutePaths::MakeRelative) const;
};

} // namespace antenna
