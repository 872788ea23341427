#pragma once

#include "core/experiment/sweep_writer.hpp"

namespace antenna {

/// The shards of one experiment, read and found to agree.
class Merger {
public:
    /// Throws InputError if they hold different experiments, or different results for one run.
    explicit Merger(const std::vector<std::filesystem::path>& folders);

    /// That of the whole experiment.
    const Manifest& manifest() const { return manifest_; }
    /// Which runs no folder has finished or failed, in words. Nothing if there are none.
    std::optional<std::string> lack() const;
    /// Makes `out` the folder that one sweep would have written, and returns what it holds.
    Results writeTo(const std::filesystem::path& out, const Catalogue& catalogue) const;

private:
    void join(const SweepFolder& shard);

    std::vector<SweepFolder> shards_;
    Manifest manifest_;
    Results results_;
};

} // namespace antenna
