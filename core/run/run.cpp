#include "core/run/run.hpp"

#include "core/base/hash.hpp"
#include "core/base/json.hpp"
#include "core/base/text.hpp"
#include "core/engine/perception_pass.hpp"
#include "core/engine/robots.hpp"
#include "core/engine/simulation.hpp"
#include "core/run/event_player.hpp"
#include "core/scenario/scenario.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <chrono>
#include <map>

namespace antenna {

namespace {

Json metricsJson(const std::vector<Metric>& metrics) {
    Json object = Json::object();
    for (const auto& [name, value, whole, help] : metrics) {
        object[name] = !value ? Json() : whole ? jsonNumber(*value) : Json(*value);
    }
    return object;
}

Json targetsJson(const CoverageMeter& meter, const RunInfo& info) {
    Json targets = Json::array();
    for (const TargetRecord& record : meter.targets()) {
        targets.push_back({{"name", info.names.of(record.target)},
                           {"k_coverage", static_cast<double>(record.covered) / record.ticks},
                           {"ticks", record.ticks},
                           {"gaps", record.gaps},
                           {"longest_gap", record.longestGap},
                           {"handoffs", record.handoffs}});
    }
    return targets;
}

Json messagesJson(const std::vector<Tally>& tallies, const RunInfo& info) {
    Json messages = Json::object();
    for (std::size_t type = 0; type < tallies.size(); ++type) {
        Json& entry = messages[info.messageTypes[type]];
        entry["sent"] = tallies[type].sent;
        for (std::size_t outcome = 0; outcome < outcomeNames.size(); ++outcome) {
            entry[std::string(outcomeNames[outcome])] = tallies[type].outcomes[outcome];
        }
        entry["bytes"] = tallies[type].bytes;
        if (info.claims(info.messageTypes[type])) {
            entry["claimed"] = true;
        }
    }
    return messages;
}

/// Null if it will do as a metric, and as a column of a sweep.
const char* faultOfMeasure(const std::string& name, const Catalogue& catalogue) {
    const auto isPlain = [](unsigned char letter) {
        return letter == '_' || (letter < 128 && std::isalnum(letter) != 0);
    };
    if (name.empty() || name.size() > 64 || !std::ranges::all_of(name, isPlain)) {
        return "a name is up to 64 letters, digits and underscores";
    }
    static const ParameterTable keys = tableOf<ScenarioSettings>();
    const bool taken = !helpOfMetric(name, &catalogue).empty() || keys.find(name) != nullptr ||
                       name == "fingerprint" || name == "strategy";
    return taken ? "Antenna has a metric or a column of that name" : nullptr;
}

} // namespace

struct Run::Parts {
    Parts(Scenario played, const Resources& resources)
        : simulation(played.world(), played.settings().seed, played.settings().warmup, resources),
          events(std::move(played), simulation) {}

    Simulation simulation;
    EventPlayer events;
    CoverageMeter coverage;
    struct Total {
        double sum = 0;
        double count = 0;
    };
    /// Of what strategies measure, by name.
    std::map<std::string, Total> ownTotals;
    Tick ticks = 0;
    std::uint64_t fingerprint = 0;
    std::chrono::steady_clock::time_point began;
    std::chrono::duration<double> stepping{};

    std::vector<Metric> measure(Json& result) const {
        std::vector<Metric> metrics = coverage.metrics();
        simulation.report(metrics, result);
        for (const auto& [name, total] : ownTotals) {
            metrics.push_back(
                {name, total.count > 0 ? std::optional(total.sum / total.count) : std::nullopt});
        }
        return metrics;
    }

    void addMeasures(const Frame& frame) {
        constexpr std::size_t mostNames = 100;
        for (const auto& [name, value] : frame.measures) {
            const auto [entry, isNew] = ownTotals.try_emplace(name);
            const char* fault = !(std::abs(value) <= 1e100)    ? "its value must be a finite number"
                                : ownTotals.size() > mostNames ? "a run can have only 100 names"
                                : isNew ? faultOfMeasure(name, events.scenario().catalogue())
                                        : nullptr;
            if (fault != nullptr) {
                throw std::runtime_error(fmt::format("tick {}: a strategy measured {}, but {}", frame.tick,
                                                     inQuotes(name), fault));
            }
            if (frame.tick >= frame.info->warmup) {
                entry->second = {entry->second.sum + value, entry->second.count + 1};
            }
        }
    }
};

Run::Run(Scenario scenario, const Resources& resources)
    : parts_(std::make_unique<Parts>(std::move(scenario), resources)) {
    parts_->simulation.state().memory().pause();
}

Run::~Run() = default;

const Scenario& Run::scenario() const {
    return parts_->events.scenario();
}

Tick Run::ticks() const {
    return parts_->ticks;
}

Turn& Run::sense(const Detail& detail) {
    parts_->began = std::chrono::steady_clock::now();
    return parts_->simulation.sense(detail, [this](Tick tick) { parts_->events.apply(tick); });
}

const Frame& Run::act() {
    Frame& frame = parts_->simulation.act();
    parts_->coverage.observe(frame);
    parts_->addMeasures(frame);
    parts_->fingerprint =
        mixed(mixed(parts_->fingerprint, frame.digest), static_cast<std::uint64_t>(++parts_->ticks));
    parts_->stepping += std::chrono::steady_clock::now() - parts_->began;
    return frame;
}

void Run::poke(Json event) {
    parts_->events.add(ticks(), std::move(event));
}

Account Run::account(AgentId agent) const {
    return parts_->simulation.account(agent);
}

std::vector<Metric> Run::metrics() const {
    Json unused;
    Tally total;
    for (const Tally& tally : parts_->simulation.tallies()) {
        total += tally;
    }
    return withTraffic(parts_->measure(unused), total, parts_->simulation.state().info().claimsAny());
}

std::string Run::fingerprint() const {
    return fmt::format("{:016x}", parts_->fingerprint);
}

std::vector<std::string> Run::warnings() const {
    return parts_->simulation.warnings();
}

Json Run::result() const {
    const RunInfo& info = parts_->simulation.state().info();
    Json result = {{"seed", scenario().settings().seed},
                   {"ticks", ticks()},
                   {"fingerprint", fingerprint()},
                   {"seconds", parts_->stepping.count()},
                   {"metrics", nullptr},
                   {"targets", nullptr},
                   {"messages", messagesJson(parts_->simulation.tallies(), info)}};
    result["metrics"] = metricsJson(parts_->measure(result));
    if (const auto slips = warnings(); !slips.empty()) {
        result["warnings"] = slips;
    }
    // Last, because adding a key to an ordered object can copy all that it holds.
    result["targets"] = targetsJson(parts_->coverage, info);
    return result;
}

std::vector<Settlement> Run::unsettled() const {
    std::vector<Settlement> rows;
    parts_->simulation.tallies(&rows);
    return rows;
}

Json measuredJson(const std::vector<Metric>& metrics, const CoverageMeter& coverage,
                  const std::vector<Tally>& tallies, const RunInfo& info) {
    return {{"metrics", metricsJson(metrics)},
            {"targets", targetsJson(coverage, info)},
            {"messages", messagesJson(tallies, info)}};
}

std::string helpOfMetric(std::string_view name, const Catalogue* catalogue) {
    std::vector<Metric> all = commonMetrics();
    all.insert(all.end(), {robotMetrics::bumps, robotMetrics::targetContacts, robotMetrics::energy,
                           perceptionMetrics::falseNaming, perceptionMetrics::gospa});
    for (const Section& section :
         catalogue != nullptr ? std::span(catalogue->sections()) : std::span<const Section>()) {
        all.insert(all.end(), section.metrics.begin(), section.metrics.end());
    }
    const auto found = std::ranges::find(all, name, &Metric::name);
    return found == all.end() ? "" : found->help;
}

void play(Run& run, std::span<Observer* const> observers, const std::function<bool()>& stop) {
    Detail detail;
    for (const Observer* observer : observers) {
        detail = detail | observer->wants();
    }
    while (!run.done() && !(stop && stop())) {
        const Frame& frame = run.step(detail);
        for (Observer* observer : observers) {
            observer->observe(frame);
        }
    }
    for (Observer* observer : observers) {
        observer->finish(run);
    }
}

} // namespace antenna
