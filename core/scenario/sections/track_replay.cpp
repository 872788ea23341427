#include "core/scenario/sections/track_replay.hpp"

#include "core/engine/turn.hpp"

namespace antenna {

void TrackReplay::add(std::shared_ptr<const TrackSet> tracks, GroupId group, const std::string& stem,
                      WorldState& state) {
    for (const Track& track : tracks->tracks) {
        waiting_.push_back({&track, state.create(group, state.editNames().addExact(stem + track.id))});
    }
    std::ranges::sort(waiting_, std::greater(), [](const Walker& walker) {
        return std::pair(walker.track->firstTick(), walker.body.id);
    });
    sets_.push_back(std::move(tracks));
}

void TrackReplay::prepare(WorldState& state) {
    const Tick tick = state.tick();
    for (; !waiting_.empty() && waiting_.back().track->firstTick() <= tick; waiting_.pop_back()) {
        underWay_.push_back(waiting_.back());
    }
    for (auto& [track, body] : underWay_) {
        const std::optional<Vec2> place = track->at(tick);
        const bool present = state.bodies().find(body.id) != nullptr;
        if (present && !place) {
            state.leave(body.id);
        } else if (place && !present) {
            body.position = state.world().inside(*place);
            body.velocity = track->at(tick + 1).value_or(*place) - *place;
            body.heading = unit(body.velocity, body.heading);
            body.facing = body.heading;
            state.enter(body);
        }
    }
    std::erase_if(underWay_, [&](const Walker& walker) { return walker.track->lastTick() < tick; });
}

void TrackReplay::decide(Turn& turn) {
    for (const auto& [track, body] : underWay_) {
        const Slot slot = turn.state.bodies().slotOf(body.id);
        if (const auto next = track->at(turn.state.tick() + 1); next && slot != noSlot) {
            turn.intents[slot] = {{*next}, true};
        }
    }
}

} // namespace antenna
