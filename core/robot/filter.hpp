#pragma once

#include "core/base/types.hpp"
#include "core/space/world.hpp"

#include <utility>

namespace antenna {

/// Where a target was on one tick, and how it moved.
struct Fix {
    Vec2 position;
    Vec2 velocity;
    Tick stamp = 0;

    /// Where it is if it has not turned.
    Vec2 positionAt(Tick tick, const World& world) const {
        return tick == stamp ? position : world.inside(position + velocity * (tick - stamp));
    }
};

/// A constant-velocity Kalman filter. The doubts are variances, the same on each axis, and their covariance.
struct FilteredFix : Fix {
    double placeDoubt = 0;
    double bothDoubt = 0;
    double velocityDoubt = 0;

    /// `wander` is the variance that the velocity gains on each tick. Walls mirror it.
    void predict(Tick tick, double wander, const World& world) {
        const double ticks = tick - std::exchange(stamp, tick);
        const Vec2 beyond = position + velocity * ticks;
        position = world.bounds().contains(beyond) ? beyond : world.inside(beyond);
        for (double Vec2::* axis : {&Vec2::x, &Vec2::y}) {
            velocity.*axis *= !world.wraps() && position.*axis != beyond.*axis ? -1 : 1;
        }
        placeDoubt += ticks * (2 * bothDoubt + ticks * (velocityDoubt + wander * ticks / 3));
        bothDoubt += ticks * (velocityDoubt + wander * ticks / 2);
        velocityDoubt += wander * ticks;
    }

    /// These take a measurement's difference from the estimate, and its own variance.
    void correctPlace(Vec2 error, double noise) { correct(error, placeDoubt + noise, placeDoubt, bothDoubt); }
    void correctVelocity(Vec2 error, double noise) {
        correct(error, velocityDoubt + noise, bothDoubt, velocityDoubt);
    }

private:
    void correct(Vec2 error, double spread, double ofPlace, double ofVelocity) {
        position += error * (ofPlace / spread);
        velocity += error * (ofVelocity / spread);
        placeDoubt -= ofPlace * ofPlace / spread;
        bothDoubt -= ofPlace * ofVelocity / spread;
        velocityDoubt -= ofVelocity * ofVelocity / spread;
    }
};

} // namespace antenna
