#include "agents/allocation/relay/sensor_model.hpp"

namespace antenna::relay {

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

} // namespace antenna::relay
