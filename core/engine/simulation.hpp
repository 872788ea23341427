#pragma once

#include "core/base/function_ref.hpp"
#include "core/engine/world_state.hpp"
#include "core/network/network_settings.hpp"

#include <array>
#include <chrono>
#include <string_view>
#include <utility>

namespace antenna {

enum class Phase { Move, Index, Sense, Deliver, Decide, Route, Measure };

/// Where the ticks' time went.
struct PhaseTimes {
    using Clock = std::chrono::steady_clock;
    static constexpr std::array<std::string_view, 7> names{"move",   "index", "sense",  "deliver",
                                                           "decide", "route", "measure"};

    std::array<Clock::duration, names.size()> spent{};
    Clock::time_point since = Clock::now();

    /// Gives a phase the time since the last one ended.
    void end(Phase phase) {
        const Clock::time_point now = Clock::now();
        spent[static_cast<std::size_t>(phase)] += now - std::exchange(since, now);
    }
};

struct Resources {
    /// 0 stands for every core. Small worlds use one whatever is asked.
    unsigned threads = 0;
    /// In bytes. 0 stands for most of the machine's.
    std::uint64_t maxMemory = 0;
    /// For benchmarks. It must outlive the run.
    PhaseTimes* phaseTimes = nullptr;
};

/// The tick: its phases, in their order.
class Simulation {
public:
    Simulation(World world, std::uint64_t seed, Tick warmup, const Resources& resources = {});
    ~Simulation();

    WorldState& state();
    void setNetwork(const NetworkSettings& network);

    /// The first half of a tick: makes the last tick's moves, calls `events`, senses, and delivers the mail.
    /// Until act(), a caller can use the turn as populations do, to look at situations and to decide.
    Turn& sense(const Detail& detail, FunctionRef<void(Tick)> events);
    /// The second half: populations decide, and messages set out. The frame holds until the next sense().
    Frame& act();

    /// In place of those two, for an agent that lives outside the simulator. No other enters the world.
    void beginAlone(AgentId agent, Tick tick, FunctionRef<void(Tick)> events);
    Decision decideAlone(const Body& self, StandIn situation);

    /// What its own strategy and motion say of an agent.
    Account ownAccount(AgentId agent) const;
    /// The account of an agent on the last tick stepped.
    Account account(AgentId agent) const;
    /// By message type, as if it stopped now. `unsettled` gets the rows that no frame has settled.
    std::vector<Tally> tallies(std::vector<Settlement>* unsettled = nullptr) const;
    /// What has happened so far that is legal but surely a slip.
    std::vector<std::string> warnings() const;
    /// Lets each population add to a run's result.
    void report(std::vector<Metric>& metrics, Json& result) const;

private:
    struct Parts;

    void move();
    void begin(FunctionRef<void(Tick)> events);
    void decide();
    void describe();

    std::unique_ptr<Parts> parts_;
};

} // namespace antenna
