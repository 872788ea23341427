#include "cli/ranks.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <atomic>
#include <future>

namespace antenna::cli {
namespace {

void post(const Cluster& cluster, int rank, const Json& letter) {
    cluster.send(rank, jsonText(letter));
}

/// Rank 0's queue, as the other ranks reach it.
class RemoteQueue final : public RunQueue {
public:
    explicit RemoteQueue(const Rank& rank) : rank_(&rank) {}

    std::optional<RunKey> take() override {
        const std::scoped_lock lock(mutex_);
        post(rank_->cluster, 0, {{"take", true}});
        while (!rank_->stop()) {
            if (const auto letter = rank_->cluster.receive()) {
                const Json run = Json::parse(letter->text);
                return run.is_null() ? std::nullopt : std::optional(runKeyFrom(run));
            }
        }
        return std::nullopt;
    }

    void put(const RunResult& result) override {
        const std::scoped_lock lock(mutex_);
        post(rank_->cluster, 0, {{"put", jsonOf(result)}});
    }

private:
    const Rank* rank_;
    std::mutex mutex_;
};

void serveRanks(const Rank& leader, RunQueue& queue, const std::function<bool()>& stop) {
    const Manifest own = Manifest::parse(leader.manifest.json(), "rank 0");
    for (int working = leader.cluster.size() - 1; working > 0 && !stop();) {
        const auto letter = leader.cluster.receive();
        if (!letter) {
            continue;
        }
        const Json request = Json::parse(letter->text);
        if (request.contains("join")) {
            const std::string name = fmt::format("rank {}", letter->from);
            const Manifest theirs = Manifest::parse(request.at("join").get<std::string>(), name);
            if (const auto difference = theirs.differenceFrom(own)) {
                throw InputError(
                    fmt::format("{} sees another experiment than rank 0: {}", name, *difference));
            }
            if (theirs.shard != own.shard) {
                throw InputError(
                    "the ranks were given different shards; they share one sweep without --shard");
            }
        } else if (request.contains("take")) {
            const std::optional<RunKey> run = queue.take();
            post(leader.cluster, letter->from, run ? jsonOf(*run) : Json());
        } else if (request.contains("put")) {
            queue.put(runResultFrom(request.at("put")));
        } else {
            --working;
        }
    }
}

} // namespace

void Rank::lead(RunQueue& queue) const {
    std::atomic<bool> broken = false;
    const std::function<bool()> stopped = [&] { return broken || stop(); };
    const auto stoppingBothOnError = [&](FunctionRef<void()> work) {
        try {
            work();
        } catch (...) {
            broken = true;
            throw;
        }
    };
    auto serving = std::async(std::launch::async,
                              [&] { stoppingBothOnError([&] { serveRanks(*this, queue, stopped); }); });
    stoppingBothOnError([&] { workThrough(queue, SweepPlan::mostRuns, experiment, resources, stopped); });
    serving.get();
}

void Rank::assist() const {
    post(cluster, 0, {{"join", manifest.json()}});
    RemoteQueue queue(*this);
    workThrough(queue, SweepPlan::mostRuns, experiment, resources, stop);
    post(cluster, 0, {{"done", true}});
}

} // namespace antenna::cli
