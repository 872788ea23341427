#include "core/engine/robots.hpp"

#include "core/base/workers.hpp"
#include "core/engine/movement.hpp"
#include "core/engine/neighbourhood.hpp"
#include "core/network/bus.hpp"
#include "core/space/polygon.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace antenna {

void SteeringPass::survey(const RunInfo& info) {
    surveyed_ = info.revision;
    for (const Group& group : info.groups) {
        const bool steered = isSteered(group.kind, group.abilities);
        anySteered_ = anySteered_ || steered;
        followersSteered_ = followersSteered_ || (steered && group.kind == Kind::Follower);
        if (group.kind <= Kind::Follower) {
            double& largest = largest_[static_cast<std::size_t>(group.kind)];
            largest = std::max(largest, group.abilities.radius);
        }
    }
}

double SteeringPass::plan(const Turn& turn) {
    const WorldState& state = turn.state;
    if (surveyed_ != state.info().revision) {
        survey(state.info());
    }
    if (!anySteered_) {
        return 0;
    }
    fastestTarget_ = 0;
    for (const Slot slot : turn.neighbourhood.slotsOf(Kind::Target)) {
        fastestTarget_ = std::max(fastestTarget_, length(state.bodies()[slot].velocity));
    }
    plans_.resize(state.bodies().size());
    shares_.resize(Workers::chunksIn(plans_.size()));
    turn.workers.forEachChunk(plans_.size(), [&](const Chunk& chunk) {
        Share& share = shares_[chunk.index];
        share.doubtful.clear();
        share.contacts.clear();
        for (std::size_t slot = chunk.begin; slot < chunk.end; ++slot) {
            planOne(turn, static_cast<Slot>(slot), share);
        }
    });
    cutCollisions(turn);
    countContacts();
    double distance = 0;
    for (const Slot slot : turn.neighbourhood.slotsOf(Kind::Follower)) {
        distance += length(plans_[slot].step.move);
        bumps_ += plans_[slot].bumped ? 1 : 0;
    }
    return distance;
}

void SteeringPass::findDiscs(const Turn& turn, const Body& body, double followerGap, Share& share) const {
    const WorldState& state = turn.state;
    const Abilities& abilities = state.groupOf(body).abilities;
    share.discs.clear();
    for (const Kind kind : {Kind::Target, Kind::Follower}) {
        const double largest = largest_[static_cast<std::size_t>(kind)];
        if (body.kind != Kind::Follower || abilities.radius == 0 || largest == 0) {
            continue;
        }
        const double gap =
            kind == Kind::Target ? targetRange(abilities, fastestTarget_, largest) : followerGap;
        for (const Slot slot : turn.neighbourhood.within(kind, body.position,
                                                         abilities.radius + gap + largest, share.scratch)) {
            const Body& other = state.bodies()[slot];
            const double radius = state.groupOf(other).abilities.radius;
            const Vec2 offset = state.world().offset(body.position, other.position);
            // The search is as wide as any disc needs, but one far away must not change what this one senses.
            const double reach =
                abilities.radius + radius +
                (kind == Kind::Target ? targetRange(abilities, length(other.velocity), radius) : gap);
            if (&other != &body && other.active && radius > 0 && squaredLength(offset) <= reach * reach) {
                share.discs.push_back({other.id, kind, offset, other.velocity, radius});
            }
        }
    }
    std::ranges::sort(share.discs, {}, [](const NearDisc& disc) { return std::pair(disc.kind, disc.id); });
}

void SteeringPass::planOne(const Turn& turn, Slot slot, Share& share) {
    const Body& body = turn.state.bodies()[slot];
    const Abilities& abilities = turn.state.groupOf(body).abilities;
    Planned& plan = plans_[slot] = {.steered = isSteered(body.kind, abilities)};
    if (!plan.steered) {
        return;
    }
    const World& world = turn.state.worldOf(body);
    requireFinite(turn.intents[slot], body, turn.state);
    findDiscs(turn, body, followerRange(body, abilities), share);
    plan.step = steer(turn.intents[slot], body, abilities, world, share.discs);
    if (safeShare(plan.step.move, body, abilities, world, share.discs) < 1) {
        const double clear = safeShare(plan.step.move, body, abilities, world, {});
        plan.step.move = plan.step.move * clear;
        plan.bumped = clear < 1;
        share.doubtful.push_back(slot);
    }
    for (const NearDisc& disc : share.discs) {
        if (disc.kind == Kind::Target && length(disc.offset) < abilities.radius + disc.radius) {
            share.contacts.emplace_back(body.id, disc.id);
        }
    }
}

// Two that keep to their own halves cannot meet. One that does not is cut back to its half if they would, and
// then those behind it may have to be.
void SteeringPass::cutCollisions(const Turn& turn) {
    const WorldState& state = turn.state;
    std::vector<Slot> doubtful;
    for (const Share& share : shares_) {
        doubtful.insert(doubtful.end(), share.doubtful.begin(), share.doubtful.end());
    }
    double longest = 0;
    for (const Planned& plan : doubtful.empty() ? std::span<Planned>() : plans_) {
        longest = std::max(longest, length(plan.step.move));
    }
    std::ranges::sort(doubtful, {}, [&](Slot slot) { return state.bodies()[slot].id; });
    const auto cutIfColliding = [&](Slot slot) {
        const Body& body = state.bodies()[slot];
        const Abilities& abilities = state.groupOf(body).abilities;
        Step& step = plans_[slot].step;
        findDiscs(turn, body, 2 * longest, shares_.front());
        const std::vector<NearDisc>& discs = shares_.front().discs;
        const bool collides = std::ranges::any_of(discs, [&](const NearDisc& disc) {
            const Vec2 after = disc.offset + plans_[state.bodies().slotOf(disc.id)].step.move - step.move;
            return disc.kind == Kind::Follower && length(nearestOnSegment(disc.offset, after, {})) <
                                                      (abilities.radius + disc.radius) * (1 + 1e-9);
        });
        const double share = collides ? safeShare(step.move, body, abilities, state.worldOf(body), discs) : 1;
        step.move = step.move * share;
        plans_[slot].bumped = plans_[slot].bumped || share < 1;
        return collides;
    };
    while (std::erase_if(doubtful, cutIfColliding) > 0) {
    }
}

void SteeringPass::countContacts() {
    const std::vector<Pair> before = std::exchange(contacts_, {});
    for (const Share& share : shares_) {
        contacts_.insert(contacts_.end(), share.contacts.begin(), share.contacts.end());
    }
    std::ranges::sort(contacts_);
    contactsBegun_ += static_cast<std::uint64_t>(std::ranges::count_if(
        contacts_, [&](Pair pair) { return !std::ranges::binary_search(before, pair); }));
}

void SteeringPass::addTo(Account& account, Slot slot, const WorldState& state) const {
    const Step* step = stepOf(slot);
    if (step == nullptr) {
        return;
    }
    const AgentId following = state.bodies()[slot].following;
    const auto tell = [&](const char* cause, const std::string& text) {
        account.entries.push_back({"Steering", text, true});
        if (following != nobody) {
            account.reasons.push_back({following, cause, text});
        }
    };
    if (plans_[slot].bumped) {
        tell("bump", "could not stop in time, and bumps");
    } else if (step->givesWayTo != nobody) {
        tell("giving_way", "gives way to " + state.info().names.of(step->givesWayTo));
    } else if (step->turning) {
        tell("turning", "must turn before it can go");
    }
}

void SteeringPass::report(std::vector<Metric>& metrics) const {
    if (followersSteered_) {
        metrics.emplace_back(robotMetrics::bumps).value = static_cast<double>(bumps_);
        metrics.emplace_back(robotMetrics::targetContacts).value = static_cast<double>(contactsBegun_);
    }
}

void Batteries::drain(WorldState& state, const Bus& bus) {
    if (std::exchange(surveyed_, state.info().revision) != state.info().revision) {
        any_ = std::ranges::any_of(state.info().groups,
                                   [](const Group& group) { return group.battery.has_value(); });
    }
    if (!any_) {
        return;
    }
    uses_.resize(state.info().names.size());
    bus.forEachSent([&](const Message& message) {
        if (const auto& battery = state.groupOf(*state.bodies().find(message.from)).battery) {
            uses_[message.from].joules += battery->send * static_cast<double>(message.bytes());
        }
    });
    for (Slot slot = 0; slot < state.bodies().size(); ++slot) {
        const Body& body = state.bodies()[slot];
        if (const auto& battery = state.groupOf(body).battery) {
            auto& [joules, position] = uses_[body.id];
            joules += battery->idle +
                      battery->move * state.world().distance(position.value_or(body.position), body.position);
            position = body.position;
            // A sum of tenths must not last a tick longer than it would on paper.
            if (joules >= battery->capacity * (1 - 1e-9)) {
                joules = battery->capacity;
                state.remove(body.id);
            }
            state.setCharge(slot, static_cast<float>(1 - joules / battery->capacity));
        }
    }
}

void Batteries::report(std::vector<Metric>& metrics) const {
    double joules = 0;
    for (const Use& use : uses_) {
        joules += use.joules;
    }
    if (any_) {
        metrics.emplace_back(robotMetrics::energy).value = joules;
    }
}

} // namespace antenna
