#include "agents/allocation/relay/track.hpp"

#include "agents/allocation/relay/tuning.hpp"

namespace antenna::relay {
namespace {

constexpr std::uint32_t turnsRemembered = 200;
/// The first guess at a twist counts as this many turns.
constexpr std::uint32_t turnsGuessed = 2;
constexpr Tick longestTurn = 30;
constexpr int speedsRemembered = 30;
/// In variances. A sighting that is farther off than this is of a target that has turned sharply.
constexpr double gate = 16;

} // namespace

Tick patienceOf(const SensorFigures& sensor) {
    constexpr double unlikely = 0.02;
    const double miss = sensor.anonymous ? 0 : std::min(sensor.miss, 0.9);
    Tick patience = 0;
    for (double run = miss; run > unlikely; run *= miss) {
        ++patience;
    }
    return patience;
}

void Track::take(const Observation& seen, const FilteredFix& estimate, const World& world) {
    if (estimate.stamp - stamp > 1) {
        beforeTurn_.reset();
    }
    static_cast<FilteredFix&>(*this) = estimate;
    note(seen, world);
}

void Track::see(const Observation& seen, Tick tick, const SensorFigures& sensor, const World& world) {
    const bool noisy = sensor.noise > 0 || sensor.velocityNoise > 0;
    if (tick - stamp > 1 + patienceOf(sensor)) {
        beforeTurn_.reset();
    }
    if (!noisy || id == nobody || !filter(seen, tick, sensor, world)) {
        static_cast<FilteredFix&>(*this) = {{seen.position, seen.velocity, tick},
                                            sensor.noise * sensor.noise,
                                            0,
                                            sensor.velocityNoise * sensor.velocityNoise};
        speedsSeen_ = 1;
        beforeTurn_ = noisy ? std::nullopt : beforeTurn_;
    }
    note(seen, world);
}

void Track::note(const Observation& seen, const World& world) {
    id = seen.id;
    seenAt = stamp;
    k = seen.k;
    ruledOut = 0;
    learnTwist(world);
}

bool Track::filter(const Observation& seen, Tick tick, const SensorFigures& sensor, const World& world) {
    const double speed = length(velocity);
    const double placeNoise = sensor.noise * sensor.noise;
    const double velocityNoise = sensor.velocityNoise * sensor.velocityNoise;
    predict(tick, (twist * speed * speed + 1e-3 * velocityNoise) * tuning::wander, world);
    // The two measurements are independent, so they are taken one after the other.
    if (squaredLength(seen.velocity - velocity) >= gate * (velocityDoubt + velocityNoise)) {
        return false;
    }
    correctVelocity(seen.velocity - velocity, velocityNoise);
    const Vec2 error = world.offset(position, seen.position);
    if (squaredLength(error) >= gate * (placeDoubt + placeNoise)) {
        return false;
    }
    correctPlace(error, placeNoise);
    position = world.inside(position);

    // A target turns far more readily than it changes speed, so the speed is averaged for longer.
    speedsSeen_ = std::min(speedsSeen_ + 1, speedsRemembered);
    velocity = unit(velocity) * (speed + (dot(seen.velocity, unit(velocity)) - speed) / speedsSeen_);
    return true;
}

void Track::learnTwist(const World& world) {
    const double squaredSpeed = squaredLength(velocity);
    const double rim = std::sqrt(squaredSpeed) + 2 * std::sqrt(std::max(placeDoubt, 0.0));
    // A bounce is no twist: the forecast knows the walls.
    if (squaredSpeed == 0 || (!world.wraps() && !world.bounds().grown({-rim, -rim}).contains(position))) {
        beforeTurn_.reset();
        return;
    }
    // The estimate's own errors would drown one tick's turn, so it waits until the turns add up to more.
    const double doubt = velocityDoubt / squaredSpeed;
    if (beforeTurn_ && (stamp - beforeTurn_->stamp) * double{twist} < tuning::turnWait * doubt &&
        stamp - beforeTurn_->stamp < longestTurn) {
        return;
    }
    if (beforeTurn_) {
        const double turn =
            squaredLength(unit(velocity) - unit(beforeTurn_->velocity)) / (stamp - beforeTurn_->stamp);
        ++turnsSeen;
        twist += (static_cast<float>(turn) - twist) /
                 static_cast<float>(std::min(turnsSeen + turnsGuessed, turnsRemembered));
    }
    beforeTurn_ = static_cast<const Fix&>(*this);
}

void Track::merge(const Track& heard, const SensorFigures& sensor) {
    if (heard.turnsSeen > turnsSeen || id == nobody) {
        twist = heard.twist;
        turnsSeen = heard.turnsSeen;
    }
    if (heard.stamp > stamp || id == nobody) {
        static_cast<Fix&>(*this) = heard;
        id = heard.id;
        k = heard.k;
        ruledOut = heard.ruledOut;
        // The teller has presumably watched it for a while, through a sensor like its own.
        placeDoubt = tuning::heardDoubt * sensor.noise * sensor.noise;
        velocityDoubt = tuning::heardDoubt * sensor.velocityNoise * sensor.velocityNoise;
        bothDoubt = 0;
        speedsSeen_ = speedsRemembered / 2;
    } else if (heard.stamp == stamp && !ways) {
        ruledOut |= heard.ruledOut;
    }
}

} // namespace antenna::relay
