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

void UsualError::add(double squared) {
    constexpr int batchesRemembered = 50;
    batch_[filled_++] = static_cast<float>(squared);
    if (filled_ == batch_.size()) {
        filled_ = 0;
        std::ranges::sort(batch_);
        batches_ = std::min(batches_ + 1, batchesRemembered);
        value_ += (batch_[batch_.size() / 2] - value_) / batches_;
    }
}

// A true velocity is the step from the last true place, and most targets keep their speed. So whatever breaks
// those two rules from one report to the next is the sensor's doing.
void SensorModel::learn(std::span<const Observation> reports, const World& world,
                        FunctionRef<bool(Vec2)> surelyInView) {
    constexpr double fading = 0.998;
    for (const Observation& before : last_) {
        const auto now = std::ranges::find(reports, before.id, &Observation::id);
        if (now != reports.end()) {
            step_.add(squaredLength(world.offset(before.position, now->position) - now->velocity));
            const double change = length(now->velocity) - length(before.velocity);
            speed_.add(change * change);
        }
        if (surelyInView(before.position + before.velocity)) {
            expected_ = fading * expected_ + 1;
            missed_ = fading * missed_ + (now == reports.end() ? 1 : 0);
        }
    }
    last_.assign(reports.begin(), reports.end());

    // The mean median of seven squared normal errors, in variances, on one axis and on two.
    constexpr double oneAxis = 0.6;
    constexpr double twoAxes = 1.52;
    const double stepNoise = step_.value() / twoAxes;
    velocityNoise_ = std::min(speed_.value() / oneAxis / 2, stepNoise);
    placeNoise_ = (stepNoise - velocityNoise_) / 2;

    constexpr double unlikely = 0.02;
    const double miss = std::min(missed_ / (expected_ + 1), 0.9);
    patience_ = 0;
    for (double run = miss; run > unlikely; run *= miss) {
        ++patience_;
    }
}

void Track::see(const Observation& seen, Tick tick, const SensorModel& sensor, const World& world) {
    // An error of less than a thousandth of a step is only rounding.
    const bool noisy = sensor.placeNoise() + sensor.velocityNoise() > 1e-6 * squaredLength(seen.velocity);
    if (tick - stamp > 1 + sensor.patience()) {
        beforeTurn_.reset();
    }
    if (!noisy || id == nobody || !filter(seen, tick, sensor, world)) {
        position = seen.position;
        velocity = seen.velocity;
        placeDoubt_ = noisy ? sensor.placeNoise() : 0;
        velocityDoubt_ = noisy ? sensor.velocityNoise() : 0;
        bothDoubt_ = 0;
        speedsSeen_ = 1;
        beforeTurn_ = noisy ? std::nullopt : beforeTurn_;
    }
    id = seen.id;
    stamp = tick;
    seenAt = tick;
    k = seen.k;
    ruledOut = 0;
    learnTwist(world);
}

bool Track::filter(const Observation& seen, Tick tick, const SensorModel& sensor, const World& world) {
    const double ticks = tick - stamp;
    const double speed = length(velocity);
    const double wander = (twist * speed * speed + 1e-3 * sensor.velocityNoise()) * tuning::wander * ticks;
    const Vec2 beyond = position + velocity * ticks;
    position = world.inside(beyond);
    for (double Vec2::* axis : {&Vec2::x, &Vec2::y}) {
        velocity.*axis *= !world.wraps() && position.*axis != beyond.*axis ? -1 : 1;
    }
    placeDoubt_ += ticks * (2 * bothDoubt_ + ticks * (velocityDoubt_ + wander / 3));
    bothDoubt_ += ticks * (velocityDoubt_ + wander / 2);
    velocityDoubt_ += wander;

    // The two measurements are independent, so they are taken one after the other.
    const auto correct = [&](Vec2 error, double spread, double ofPlace, double ofVelocity) {
        if (spread <= 0 || squaredLength(error) > gate * spread) {
            return false;
        }
        position += error * (ofPlace / spread);
        velocity += error * (ofVelocity / spread);
        placeDoubt_ -= ofPlace * ofPlace / spread;
        bothDoubt_ -= ofPlace * ofVelocity / spread;
        velocityDoubt_ -= ofVelocity * ofVelocity / spread;
        return true;
    };
    if (!correct(seen.velocity - velocity, velocityDoubt_ + sensor.velocityNoise(), bothDoubt_,
                 velocityDoubt_) ||
        !correct(world.offset(position, seen.position), placeDoubt_ + sensor.placeNoise(), placeDoubt_,
                 bothDoubt_)) {
        return false;
    }
    position = world.inside(position);
    // A target turns far more readily than it changes speed, so the speed is averaged for longer.
    speedsSeen_ = std::min(speedsSeen_ + 1, speedsRemembered);
    velocity = unit(velocity) * (speed + (dot(seen.velocity, unit(velocity)) - speed) / speedsSeen_);
    return true;
}

void Track::learnTwist(const World& world) {
    const double squaredSpeed = squaredLength(velocity);
    const double rim = std::sqrt(squaredSpeed) + 2 * std::sqrt(std::max(placeDoubt_, 0.0));
    // A bounce is no twist: the forecast knows the walls.
    if (squaredSpeed == 0 || (!world.wraps() && !world.bounds().grown({-rim, -rim}).contains(position))) {
        beforeTurn_.reset();
        return;
    }
    // The estimate's own errors would drown one tick's turn, so it waits until the turns add up to more.
    const double doubt = velocityDoubt_ / squaredSpeed;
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

void Track::merge(const Track& heard, const SensorModel& sensor) {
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
        placeDoubt_ = tuning::heardDoubt * sensor.placeNoise();
        velocityDoubt_ = tuning::heardDoubt * sensor.velocityNoise();
        bothDoubt_ = 0;
        speedsSeen_ = speedsRemembered / 2;
    } else if (heard.stamp == stamp && !ways) {
        ruledOut |= heard.ruledOut;
    }
}

} // namespace antenna::relay
