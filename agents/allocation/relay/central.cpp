#include "agents/allocation/relay/forecast.hpp"
#include "agents/allocation/relay/knowledge.hpp"
#include "agents/allocation/relay/naming.hpp"
#include "agents/allocation/relay/pilot.hpp"
#include "agents/allocation/strategies.hpp"
#include "core/engine/neighbourhood.hpp"
#include "core/engine/population.hpp"

namespace antenna::relay {
namespace {

/// The yardstick: relay's planner, given every target's true state and every plan as soon as it is
/// made, with one matching for the whole team.
class Central final : public Population {
public:
    struct Settings : PilotSettings {
        // It looks round only when it plans, so it notices less change than `relay` does.
        Settings() { replan = 0.1; }
    };

    void configure(std::size_t row, const Json& settings) override { setRow(rows_, row, settings); }
    void admit(std::size_t /*row*/, Body& /*body*/, Entrance& /*entrance*/) override {
        agents_.emplace_back();
    }
    void rearrange(std::span<const std::uint32_t> order) override { reorder(agents_, order); }
    void decide(Turn& turn) override;
    void account(std::size_t member, const WorldState& state, Account& account) const override;

private:
    struct Agent {
        Pilot pilot;
        Knowledge knowledge;
        std::vector<AgentId> seen;
    };

    void trackTargets(Turn& turn);
    void match();
    void paint(Agent& agent, const Settings& settings, Turn& turn);

    std::vector<Settings> rows_;
    std::vector<Agent> agents_;
    /// By id.
    std::vector<Track> tracks_;
    /// By slot; null for an agent of another strategy.
    std::vector<const Plan*> plans_;
    Matching matching_;
    std::vector<std::pair<AgentId, std::size_t>> sightings_;
    std::vector<Slot> near_;
    /// Shared, so that no follower keeps room for more than its nearest.
    Knowledge inReach_;
    std::vector<Slot> scratch_;
};

void Central::decide(Turn& turn) {
    const WorldState& state = turn.state;
    plans_.assign(state.bodies().size(), nullptr);
    turn.forEachSituation(*this, Purpose::Strategy, [&](std::size_t member, Situation& now) {
        Agent& agent = agents_[member];
        agent.pilot.locate(now);
        plans_[members()[member].slot] = &agent.pilot.plan();
        agent.seen.clear();
        for (const Observation& target : now.senses.targets()) {
            agent.seen.push_back(target.id);
        }
    });
    trackTargets(turn);
    match();
    // One after another, so that each plans round the newest plans of the rest.
    for (std::size_t member = 0; member < agents_.size(); ++member) {
        Agent& agent = agents_[member];
        const Settings& settings = rows_[members()[member].row];
        const Slot slot = members()[member].slot;
        const Body& body = state.bodies()[slot];
        if (agent.pilot.dueToPlan(agent.knowledge, state.world())) {
            Random random = state.random(Purpose::Strategy, body);
            state.memory().watch();
            paint(agent, settings, turn);
            agent.pilot.replan(settings, agent.knowledge, state.worldOf(body), random);
        }
        for (Track& track : agent.knowledge.tracks) {
            track = tracks_[track.id];
        }
        static_cast<Decision&>(turn.intents[slot]) =
            agent.pilot.steer(settings, agent.knowledge, matching_.targetOf(member),
                              state.groupOf(body).abilities, state.world());
    }
}

void Central::trackTargets(Turn& turn) {
    const WorldState& state = turn.state;
    for (const Slot slot : turn.neighbourhood.slotsOf(Kind::Target)) {
        if (const Body& body = state.bodies()[slot]; body.active) {
            tracks_.resize(std::max(tracks_.size(), std::size_t{body.id} + 1));
            tracks_[body.id].see({body.id, body.kind, body.position, body.velocity, state.groupOf(body).k},
                                 state.tick(), {}, state.world());
        }
    }
}

void Central::match() {
    sightings_.clear();
    for (std::size_t member = 0; member < agents_.size(); ++member) {
        for (const AgentId target : agents_[member].seen) {
            sightings_.emplace_back(target, member);
        }
    }
    std::ranges::sort(sightings_);
    matching_.clear();
    AgentId last = nobody;
    for (const auto& [target, member] : sightings_) {
        if (target != std::exchange(last, target)) {
            matching_.addTarget(target, tracks_[target].k);
        }
        matching_.addWatcher(member);
    }
    matching_.solve(agents_.size());
}

// The truth about all that could come into the follower's view within its horizon.
void Central::paint(Agent& agent, const Settings& settings, Turn& turn) {
    const Plan& own = agent.pilot.plan();
    const Bodies& bodies = turn.state.bodies();
    const double reach = (1 + 3 * settings.horizon) * own.radius;
    Knowledge& knowledge = inReach_;
    knowledge.tracks.clear();
    knowledge.mates.clear();
    near_.clear();
    for (const Kind kind : {Kind::Target, Kind::Follower}) {
        const auto found = turn.neighbourhood.within(kind, own.position, reach, scratch_);
        near_.insert(near_.end(), found.begin(), found.end());
    }
    std::ranges::sort(near_, {}, [&](Slot slot) { return bodies[slot].id; });
    for (const Slot slot : near_) {
        if (bodies[slot].kind == Kind::Target && bodies[slot].active) {
            chartPaths({&tracks_[bodies[slot].id], 1}, own, turn.state.world());
            knowledge.tracks.push_back(tracks_[bodies[slot].id]);
        } else if (plans_[slot] != nullptr && plans_[slot] != &own) {
            knowledge.mates.push_back(*plans_[slot]);
        }
    }
    knowledge.keepNearest(settings.neighbours, own, turn.state.world());
    agent.knowledge = knowledge;
}

void Central::account(std::size_t member, const WorldState& state, Account& account) const {
    giveAccount(agents_[member].pilot.plan(), agents_[member].knowledge,
                state.tellingOf(members()[member].slot), account);
    account.reasons.push_back({nobody, "too_far", "plans only for targets that are nearer"});
}

} // namespace

Behaviour central() {
    return {.family = std::string(families::followerStrategy),
            .name = "central",
            .help = "A yardstick, neither a protocol nor a proven bound: relay's planner, all-seeing and "
                    "without radio.",
            .parameters = tableOf<Central::Settings>(),
            .population = [](WorldState& state) -> Population& { return state.population<Central>(); },
            .nameless = Behaviour::Nameless::Ignored};
}

} // namespace antenna::relay
