#pragma once

#include "core/scenario/catalogue.hpp"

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
    static Assignment parse(std::string_view text, std::string source = "--set");
};

/// Changes to a scenario as written, made before it is checked.
struct Overrides {
    /// The strategy of every follower group, which keep those parameters that it also has.
    std::optional<std::string> strategy;
    /// Applied after the strategy, in order.
    std::vector<Assignment> assignments;
    /// The bytes that checking the scenario may take, or 0: `--max-memory`.
    std::uint64_t maxMemory = 0;
};

/// Sets a value by path in a scenario document, creating the objects on the way and expanding a bare
/// type name into {"type": name}. Returns the paths that it set. Throws InputError for a path that
/// leads nowhere; whether the key and value are legal is for the scenario's check to say.
std::vector<std::string> setByPath(Json& document, std::string_view path, const Json& value);

/// Returns each path that was changed, with the flag that changed it.
std::vector<std::pair<std::string, std::string>> applyOverrides(Json& document, const Overrides& overrides,
                                                                const Catalogue& catalogue);

} // namespace antenna
