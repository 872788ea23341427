#include "gui/session/live_run.hpp"

#include "core/base/error.hpp"
#include "core/base/json.hpp"
#include "core/base/text.hpp"

namespace antenna::gui {
namespace {

constexpr std::size_t mostAgentsWithAccounts = 1'000;
constexpr std::size_t mostAgentsWithTraffic = 20'000;
constexpr std::size_t mostRowsOnATick = 200'000;
/// A tick that has to be run again is kept with a few before it, for whoever is stepping back.
constexpr Tick ticksKeptBehind = 30;

Detail affordable(Detail detail, std::size_t agents, std::size_t rows) {
    detail.accounts = detail.accounts && agents <= mostAgentsWithAccounts;
    detail.traffic = detail.traffic && agents <= mostAgentsWithTraffic && rows <= mostRowsOnATick;
    detail.payloads = detail.traffic && detail.accounts;
    return detail;
}

/// Near enough to choose the first tick's detail; the frames themselves decide from then on.
std::size_t agentsAtStart(const Scenario& scenario) {
    std::size_t agents = 0;
    for (const Scenario::Group& group : scenario.groups()) {
        agents += group.event == nullptr ? group.count : 0;
    }
    return agents;
}

} // namespace

Scenario PokedScenario::scenario() const {
    if (pokes.empty()) {
        return original;
    }
    Json document = original.written();
    for (const Json& poke : pokes) {
        document["events"].push_back(poke);
    }
    return original.withDocument(std::move(document));
}

PokedScenario PokedScenario::withStrategy(const std::string& strategy) const {
    ScenarioDocument document = original.writtenDocument();
    document.apply({.strategy = strategy});
    if (document.json.contains("events")) {
        document.json["events"] = eventsForStrategy(original, original.written()["events"], strategy);
    }
    return {original.withDocument(std::move(document.json)), eventsForStrategy(original, pokes, strategy)};
}

PokedScenario PokedScenario::withTunedStart() const {
    Json written = original.written();
    std::vector<Json> kept;
    for (Json poke : pokes) {
        const Json values = poke.value("set", Json::object());
        for (const auto& [path, value] : values.items()) {
            try {
                setByPath(written, path, value);
                poke["set"].erase(path);
            } catch (const InputError&) {
                // Its group arrives in mid-run, so it has no start to change.
                continue;
            }
        }
        if (!poke.contains("set") || !poke["set"].empty()) {
            kept.push_back(std::move(poke));
        }
    }
    return {original.withDocument(std::move(written)), std::move(kept)};
}

std::vector<Json> eventsForStrategy(const Scenario& scenario, const std::vector<Json>& events,
                                    const std::string& strategy) {
    ScenarioDocument document = scenario.writtenDocument();
    document.json["events"] = events;
    document.apply({.strategy = strategy});
    auto kept = document.json["events"].get<std::vector<Json>>();
    std::erase_if(kept, [](const Json& event) { return event.contains("set") && event["set"].empty(); });
    return kept;
}

LiveRun::LiveRun(PokedScenario poked, std::uint64_t historyBytes)
    : poked_(std::move(poked)), scenario_(poked_.scenario()),
      history_(std::make_shared<LiveHistory>(scenario_, historyBytes)),
      run_(std::make_unique<Run>(scenario_)),
      detail_(affordable(Detail::everything(), agentsAtStart(scenario_), 0)) {
    if (run_->done()) {
        throw InputError(Problem{scenario_.source().name, 0, "ticks", "there is no tick to show"});
    }
    record();
}

bool LiveRun::stepToward(Tick goal) {
    const TickRange held = history_->ticks();
    if (held.contains(goal)) {
        return false;
    }
    const bool dropped = goal < held.first;
    try {
        if (run_ == nullptr || run_->ticks() > goal) {
            run_.reset();
            run_ = std::make_unique<Run>(scenario_);
        }
        if (run_->ticks() < (dropped ? goal - ticksKeptBehind : held.last + 1)) {
            run_->step();
            return true;
        }
        if (dropped) {
            history_->truncate(run_->ticks());
        }
        record();
        return true;
    } catch (...) {
        run_.reset();
        throw;
    }
}

void LiveRun::record() {
    const Frame& frame = run_->step(detail_);
    if (detail_.accounts || watched_.empty()) {
        history_->append(frame);
    } else {
        Frame fuller = frame;
        fuller.accounts = accountsAt(frame.tick);
        history_->append(fuller);
    }
    detail_ = affordable(detail_, frame.bodies.size(), frame.traffic.settled.size());
    if (run_->ticks() == scenario_.settings().ticks) {
        history_->conclude(*run_);
    }
}

void LiveRun::poke(const Json& event, Tick shown) {
    const Tick next = shown + 1;
    if (next >= scenario_.settings().ticks) {
        throw InputError("the run has ended; step back or restart it first");
    }
    // Pokes made while paused on the newest tick are still to happen, and add up.
    const bool rewound = shown < history_->ticks().last;
    PokedScenario poked = poked_;
    const bool droppedPokes = std::erase_if(poked.pokes, [&](const Json& poke) {
                                  return poke["tick"].get<Tick>() > (rewound ? shown : next);
                              }) > 0;
    poked.pokes.push_back({{"tick", next}});
    poked.pokes.back().update(event);

    if (!rewound && !droppedPokes && run_ != nullptr && run_->ticks() == next) {
        run_->poke(event);
        const bool lengthened = run_->scenario().settings().ticks != scenario_.settings().ticks;
        scenario_ = lengthened ? poked.scenario() : run_->scenario();
    } else {
        scenario_ = poked.scenario();
        run_.reset();
    }
    poked_ = std::move(poked);
    if (rewound) {
        history_->truncate(next);
    }
    history_->setScenario(scenario_);
}

void LiveRun::lengthen(Tick ticks) {
    poked_ = poked_.with({.assignments = {{"ticks", std::to_string(ticks)}}});
    scenario_ = poked_.scenario();
    history_->setScenario(scenario_);
}

void LiveRun::watch(std::vector<AgentId> agents) {
    std::sort(agents.begin(), agents.end());
    watched_ = std::move(agents);
}

std::vector<Account> LiveRun::accountsAt(Tick tick) const {
    std::vector<Account> accounts;
    if (run_ != nullptr && run_->ticks() == tick + 1) {
        for (const AgentId agent : watched_) {
            accounts.push_back(run_->account(agent));
            accounts.back().agent = agent;
        }
    }
    return accounts;
}

void LiveRun::conclude() {
    if (run_ != nullptr && run_->ticks() == history_->ticks().last + 1) {
        history_->conclude(*run_);
    }
}

} // namespace antenna::gui
