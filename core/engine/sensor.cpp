#include "core/engine/sensor.hpp"

#include "core/base/maths.hpp"
#include "core/space/noise.hpp"

namespace antenna {

void TargetsInSight::find(const WorldState& state, bool anyTargets, std::span<Sensor> sensors,
                          Workers& workers) {
    const Bodies& bodies = state.bodies();
    shares_.resize(Workers::chunksIn(bodies.size()));
    ends_.resize(bodies.size());
    if (!anyTargets) {
        std::ranges::fill(ends_, 0);
        return;
    }
    workers.forEachChunk(bodies.size(), [&](const Chunk& chunk) {
        std::vector<Slot>& targets = shares_[chunk.index].targets;
        targets.clear();
        for (std::size_t slot = chunk.begin; slot < chunk.end; ++slot) {
            if (bodies[slot].kind == Kind::Follower) {
                const auto seen = sensors[chunk.thread].look(bodies[slot], Kind::Target);
                state.memory().reserve(targets, targets.size() + seen.size(), "what a crowd senses");
                std::ranges::copy(seen, std::back_inserter(targets));
            }
            ends_[slot] = static_cast<std::uint32_t>(targets.size());
        }
    });
}

std::span<Slot> Sensor::inRange(const Body& seer, Kind kind, double radius) {
    const NearRows* rows = neighbourhood_->rows();
    if (rows == nullptr) {
        return neighbourhood_->within(kind, seer.position, radius, scratch_);
    }
    std::size_t count = 0;
    forEachBit(rows->inSenseRadius[slotOf(seer)] & neighbourhood_->rowOf(kind),
               [&](Slot slot) { scratch_[count++] = slot; });
    return std::span(scratch_).first(count);
}

std::span<const Slot> Sensor::look(const Body& seer, Kind kind) {
    if (neighbourhood_->slotsOf(kind).empty()) {
        return {};
    }
    const Abilities& abilities = state_->groupOf(seer).abilities;
    const World& world = state_->world();
    const auto near = inRange(seer, kind, abilities.senseRadius);

    const bool coned = abilities.senseAngle < 360 && !near.empty();
    // The margin keeps the cone's edge inside it, whatever the cosine's rounding.
    const double leastCosine = coned ? maths::cos(toRadians(abilities.senseAngle / 2)) - 1e-12 : -1;
    const bool shaded = !world.obstacles().empty();
    const auto hidden = std::ranges::remove_if(near, [&](Slot slot) {
        const Body& other = state_->bodies()[slot];
        if (&other == &seer || !other.active) {
            return true;
        }
        if (!coned && !shaded) {
            return false;
        }
        const Vec2 offset = world.offset(seer.position, other.position);
        return (coned && dot(offset, seer.facing) < length(offset) * leastCosine) ||
               (shaded && world.firstObstacle(seer.position, offset));
    });
    return near.first(near.size() - hidden.size());
}

std::span<const Observation> Sensor::observe(const Body& seer, std::size_t first, std::size_t end,
                                             std::vector<Observation>& seen) {
    seen.clear();
    for (std::size_t kind = first; kind < end; ++kind) {
        const bool known = seer.kind == Kind::Follower && static_cast<Kind>(kind) == Kind::Target;
        for (const Slot slot : known ? inSight_->of(slotOf(seer)) : look(seer, static_cast<Kind>(kind))) {
            const Body& other = state_->bodies()[slot];
            seen.push_back({other.id, other.kind, other.position, other.velocity, state_->groupOf(other).k});
        }
    }
    if (const SensorFigures& errors = state_->groupOf(seer).abilities.sensor; errors.errs()) {
        spoil(seen, seer, errors);
    }
    if (seen.size() > 1) {
        std::ranges::sort(seen, {}, &Observation::id);
    }
    return seen;
}

void Sensor::spoil(std::vector<Observation>& seen, const Body& seer, const SensorFigures& errors) const {
    std::size_t kept = 0;
    for (Observation other : seen) {
        Random random = Random::forPair(state_->seed(), Purpose::Sensor, seer.id, other.id, state_->tick());
        if (!random.chance(errors.miss)) {
            other.position = state_->world().inside(other.position + normalPair(random) * errors.noise);
            other.velocity += normalPair(random) * errors.velocityNoise;
            seen[kept++] = other;
        }
    }
    seen.resize(kept);
}

} // namespace antenna
