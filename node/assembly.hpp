#pragma once

#include "core/jobs/jobs.hpp"

namespace antenna::node {

struct AssemblyRequest : ScenarioRequest {
    std::vector<std::filesystem::path> logs;
    /// The targets' real tracks: a file, or JSON with the keys of a group's `tracks`.
    std::optional<std::string> truth;
    std::filesystem::path recording;
};

/// Plays nodes' logs through their strategies again, and records that. Returns what `run --json` would.
Json assemble(const AssemblyRequest& request, const Catalogue& catalogue, Monitor& monitor);

} // namespace antenna::node
