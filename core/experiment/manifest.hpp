#pragma once

#include "core/base/version.hpp"
#include "core/experiment/plan.hpp"

namespace antenna {

/// Says which experiment a sweep's folder holds: the file sweep.json.
struct Manifest {
    static constexpr int newestFormat = 3;

    /// The scenario's title.
    std::string title;
    SweepPlan plan;
    Shard shard;
    Version madeBy;
    /// A hash of every combination's scenario and tracks.
    std::string scenarioDigest;
    /// The outside controller's command, or empty. It is a record only: reading a folder starts nothing.
    std::string controller;
    /// A hash of the files that the command names.
    std::string controllerDigest;
    /// From 2, a checksum of each run is kept beside the table. From 3, so is all that the runs read.
    int format = newestFormat;

    /// Throws InputError, naming `source`.
    static Manifest parse(const std::string& text, const std::string& source);
    std::string json() const;

    /// What makes this another experiment than `wanted`, in words. Nothing if only their shards differ.
    std::optional<std::string> differenceFrom(const Manifest& wanted) const;
};

} // namespace antenna
