#pragma once

#include "core/engine/sensor.hpp"
#include "core/engine/situation.hpp"
#include "core/engine/world_state.hpp"
#include "core/robot/perception.hpp"

#include <map>

namespace antenna {

namespace perceptionMetrics {
inline const Metric falseNaming{
    "false_naming", std::nullopt, false,
    "The share of followers' namings that count for no target, from the warm-up on."};
inline const Metric gospa{
    "gospa", std::nullopt, false,
    "How far a follower's estimates are from the targets in its view, as a length, from the warm-up on."};
} // namespace perceptionMetrics

/// With p = 2 and alpha = 2 (Rahmathullah, García-Fernández and Svensson, 2017).
double gospa(std::span<const Vec2> truths, std::span<const Vec2> estimates, double cutOff,
             const World& world);

/// The senses of a follower that is unsure of its own place, or whose sensor is anonymous.
class MisledSenses final : public Senses {
public:
    /// What its strategy is told of its body.
    Body self;
    Perception perception;

    /// Call it on each tick, before its strategy looks.
    void locate(const Body& body, const WorldState& state);
    /// Gives it the thread's sensor. Returns whether this is its first turn of the tick.
    bool open(Sensor& sensor) {
        sensor_ = &sensor;
        return !std::exchange(opened_, true);
    }
    /// The sensor's points, with its false alarms.
    std::vector<Vec2>& detect() const;

    std::span<const Observation> targets() const override;
    std::span<const Observation> followers() const override;
    std::span<const Observation> everyone() const override;

private:
    friend class PerceptionPass;

    std::span<const Observation> shifted(std::span<const Observation> seen,
                                         std::vector<Observation>& copy) const;

    const WorldState* state_ = nullptr;
    const Body* body_ = nullptr;
    Sensor* sensor_ = nullptr;
    bool opened_ = false;
    /// The error in its place, and what is left of that once the walls have kept it in the world.
    std::optional<Vec2> error_;
    Vec2 shift_;
    mutable std::array<std::vector<Observation>, 3> seen_;
    /// Of this tick.
    AgentId named_ = nobody;
    AgentId counted_ = nobody;
    std::optional<double> gospa_;
};

/// Keeps those senses, and scores what is made of them against the truth.
class PerceptionPass {
public:
    /// Call it once the tick's bodies are in place.
    void begin(const WorldState& state);
    /// Null unless the follower's sensor misleads it.
    MisledSenses* sensesOf(AgentId agent) const {
        return agent < senses_.size() ? senses_[agent].get() : nullptr;
    }
    /// Once all have decided: puts in each intent the true target that its naming counts for.
    void score(const Turn& turn, const TargetsInSight& inSight);

    void describe(Frame& frame) const;
    /// Also turns the tracks that a strategy speaks of into the targets that they are.
    void addTo(Account& account, const Turn& turn, const TargetsInSight& inSight) const;
    void report(std::vector<Metric>& metrics) const;

private:
    /// The target in view that a believed place counts for.
    static AgentId targetAt(Vec2 place, const MisledSenses& senses, const Turn& turn,
                            const TargetsInSight& inSight);
    static void scoreOne(MisledSenses& senses, const Turn& turn, const TargetsInSight& inSight);
    /// The id under which a follower tracks a true target, if it does.
    static AgentId trackOf(AgentId target, const MisledSenses& senses, const Turn& turn,
                           const TargetsInSight& inSight);
    std::optional<Reason> troubleWith(AgentId target, const MisledSenses& senses, const Turn& turn,
                                      const TargetsInSight& inSight) const;

    std::uint64_t surveyed_ = 0;
    bool anyMisled_ = false;
    bool anyAnonymous_ = false;
    /// By agent id.
    std::vector<std::unique_ptr<MisledSenses>> senses_;
    /// Of the followers that are present, by rising id.
    std::vector<MisledSenses*> present_;
    /// By a track's id, the last target that it counted for.
    std::map<AgentId, AgentId> truths_;
    std::uint64_t namings_ = 0;
    std::uint64_t falseNamings_ = 0;
    std::uint64_t scored_ = 0;
    double gospas_ = 0;
};

} // namespace antenna
