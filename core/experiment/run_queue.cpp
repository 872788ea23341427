#include "core/experiment/run_queue.hpp"

#include "core/base/workers.hpp"

#include <nlohmann/json.hpp>

#include <atomic>

namespace antenna {

Json jsonOf(RunKey run) {
    return {{"combination", run.combination}, {"seed", run.seed}};
}

RunKey runKeyFrom(const Json& json) {
    return {json.at("combination").get<std::size_t>(), json.at("seed").get<std::uint64_t>()};
}

Json jsonOf(const RunResult& result) {
    Json json = jsonOf(result.key);
    json["fingerprint"] = result.fingerprint;
    json["failure"] = result.failure ? Json(*result.failure) : Json();
    json["lacked_memory"] = result.lackedMemory;
    json["warnings"] = result.warnings;
    json["metrics"] = Json::object();
    for (const auto& [name, value, whole, help] : result.metrics) {
        json["metrics"][name] = value ? Json(*value) : Json();
    }
    return json;
}

RunResult runResultFrom(const Json& json) {
    RunResult result{.key = runKeyFrom(json), .fingerprint = json.at("fingerprint").get<std::string>()};
    result.warnings = json.at("warnings").get<std::vector<std::string>>();
    result.lackedMemory = json.at("lacked_memory");
    if (!json.at("failure").is_null()) {
        result.failure = json.at("failure").get<std::string>();
    }
    for (const auto& [name, value] : json.at("metrics").items()) {
        result.metrics.push_back({name, value.is_null() ? std::nullopt : std::optional(value.get<double>())});
    }
    return result;
}

std::optional<RunKey> LocalQueue::take() {
    const std::scoped_lock lock(mutex_);
    return next_ < runs_.size() ? std::optional(runs_[next_++]) : std::nullopt;
}

void LocalQueue::put(const RunResult& result) {
    const std::scoped_lock lock(mutex_);
    keep_(result);
}

void workThrough(RunQueue& queue, std::size_t runs, const Experiment& experiment, const Resources& resources,
                 const std::function<bool()>& stop) {
    const auto threads = static_cast<unsigned>(Workers(resources.threads).threads());
    const auto lanes = static_cast<unsigned>(std::clamp<std::size_t>(runs, 1, threads));

    // If results cannot be kept, as on a full disk, the other lanes must not work on for nothing.
    std::atomic<bool> broken = false;
    const std::function<bool()> stopped = [&] { return broken || (stop && stop()); };
    // A lane whose run lacks memory leaves it here and retires, so that fewer runs compete.
    std::vector<std::optional<RunKey>> setAside(lanes);
    const auto work = [&](std::size_t lane, std::size_t /*thread*/) {
        try {
            for (std::optional<RunKey> run; !setAside[lane] && !stopped() && (run = queue.take());) {
                const auto result = experiment.run(*run, {threads / lanes, resources.maxMemory}, stopped);
                if (result && result->lackedMemory && lanes > 1) {
                    setAside[lane] = run;
                } else if (result) {
                    queue.put(*result);
                }
            }
        } catch (...) {
            broken = true;
            throw;
        }
    };
    Workers(lanes).forEach(lanes, work);

    std::erase(setAside, std::nullopt);
    for (const std::optional<RunKey>& run : setAside) {
        if (const auto result = stopped() ? std::nullopt : experiment.run(*run, resources, stopped)) {
            queue.put(*result);
        }
    }
    if (setAside.size() == lanes) {
        workThrough(queue, 1, experiment, resources, stop);
    }
}

} // namespace antenna
