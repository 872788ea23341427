#pragma once

#include "core/robot/tracker.hpp"
#include "core/strategy/account.hpp"

namespace antenna {

/// What stands between an anonymous sensor and a strategy: the tracker, and its talk with team-mates'.
class Perception {
public:
    /// A follower's confirmed tracks.
    static const MessageType talk;

    /// This tick's points, in an order that says nothing.
    std::span<const Vec2> detections() const { return detections_; }
    /// With no tracker, a strategy names a target by its place, and may say where it takes all of them to be.
    void follow(Vec2 place) { named_ = place; }
    void estimate(Vec2 place) { estimates_.push_back({.position = place}); }

    // The rest is for Antenna's own use.

    /// Call it first on each tick. It reads the inbox, and may broadcast. With no `points`, the sensor has
    /// not looked since the last tick, and tracks are carried on.
    void sense(std::optional<std::span<const Vec2>> points, Situation& now);
    /// What is left of an inbox for the strategy. It holds until the next call.
    Inbox withoutTalk(Inbox inbox);
    /// The confirmed tracks, by rising id.
    std::span<const Observation> targets() const { return targets_; }
    /// Those, or else the strategy's own.
    std::span<const Observation> estimates() const { return estimates_.empty() ? targets_ : estimates_; }
    bool names(AgentId followed) const { return named_ || followed != nobody; }
    /// Where it puts the target that it names, if anywhere.
    std::optional<Vec2> placeNamed(AgentId followed, Tick tick, const World& world) const;
    Tracker& tracker() { return tracker_; }
    /// Draws the points, and the tracks with their doubt.
    void draw(Account& account) const;

private:
    void speak(Situation& now);

    Tracker tracker_;
    std::vector<Vec2> detections_;
    std::vector<Observation> targets_;
    std::vector<Observation> estimates_;
    std::optional<Vec2> named_;
    std::vector<const Message*> inbox_;
};

} // namespace antenna
