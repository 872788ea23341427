#include "core/experiment/merging.hpp"

#include "core/base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace antenna {
namespace {

std::vector<SweepFolder> readShards(const std::vector<std::filesystem::path>& folders) {
    if (folders.empty()) {
        throw InputError("there is no folder to merge");
    }
    std::vector<SweepFolder> shards;
    shards.reserve(folders.size());
    for (const std::filesystem::path& folder : folders) {
        shards.push_back(SweepFolder::read(folder));
    }
    return shards;
}

void requireSameRun(const SweepFolder& shard, RunKey run, const Results& joined) {
    const auto held = joined.runs().find(run);
    if (held != joined.runs().end() &&
        held->second.fingerprint != shard.results().runs().at(run).fingerprint) {
        throw InputError(Problem{
            .source = shard.path().string(),
            .text = fmt::format("its run with {} has another fingerprint than the same run in another folder",
                                joined.plan().describe(run))});
    }
}

/// Format 1 has no checksums, but every run reports these, so a table without one of them has been edited.
void requireCommonColumns(const SweepFolder& shard, const Results& joined) {
    for (const Metric& metric : commonMetrics()) {
        if (!shard.results().metrics().empty() &&
            std::ranges::count(joined.metrics(), metric.name) >
                std::ranges::count(shard.results().metrics(), metric.name)) {
            throw InputError(Problem{.source = shard.path() / SweepFolder::runsFile,
                                     .text = fmt::format("has no column {}; it is not as the sweep wrote it",
                                                         inQuotes(metric.name))});
        }
    }
}

} // namespace

Merger::Merger(const std::vector<std::filesystem::path>& folders)
    : shards_(readShards(folders)), manifest_(shards_.front().manifest()), results_(manifest_.plan) {
    manifest_.shard = {};
    for (const SweepFolder& shard : shards_) {
        join(shard);
    }
    for (const SweepFolder& shard : shards_) {
        requireCommonColumns(shard, results_);
    }
}

void Merger::join(const SweepFolder& shard) {
    if (const auto difference = shard.manifest().differenceFrom(manifest_)) {
        throw InputError(Problem{.source = shard.path().string(),
                                 .text = fmt::format("holds another experiment than {}: {}",
                                                     shards_.front().path().string(), *difference)});
    }
    for (const auto& [run, row] : shard.results().runs()) {
        requireSameRun(shard, run, results_);
        results_.add(shard.results().resultOf(run));
    }
    for (const auto& [run, error] : shard.results().failures()) {
        results_.add({.key = run, .failure = error});
    }
}

std::optional<std::string> Merger::lack() const {
    const std::uint64_t shards = shards_.front().manifest().shard.of;
    const std::vector<RunKey> runs = manifest_.plan.runs();
    std::set<std::uint64_t> lacking;
    std::size_t missing = 0;
    for (const RunKey run : runs) {
        if (!results_.runs().contains(run) && !results_.failures().contains(run)) {
            lacking.insert(manifest_.plan.shardOf(run, shards));
            ++missing;
        }
    }
    if (missing == 0) {
        return std::nullopt;
    }
    std::string numbers;
    for (const std::uint64_t number : lacking) {
        numbers += fmt::format("{}{}/{}", numbers.empty() ? "" : ", ", number, shards);
    }
    return fmt::format("{} of {} {} missing, from {} {}", withCommas(missing), counted(runs.size(), "run"),
                       missing == 1 ? "is" : "are", lacking.size() == 1 ? "shard" : "shards", numbers);
}

Results Merger::writeTo(const std::filesystem::path& out, const Catalogue& catalogue) const {
    SweepWriter writer(out, manifest_);
    for (const SweepFolder& shard : shards_) {
        for (const auto& [run, row] : shard.results().runs()) {
            requireSameRun(shard, run, writer.results());
        }
    }
    writer.copyScenarios(shards_, catalogue);
    for (const auto& [run, row] : results_.runs()) {
        writer.add(results_.resultOf(run));
    }
    for (const auto& [run, error] : results_.failures()) {
        writer.add({.key = run, .failure = error});
    }
    writer.finish();
    return writer.results();
}

} // namespace antenna
