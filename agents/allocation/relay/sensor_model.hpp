#pragma once

#include "core/base/function_ref.hpp"
#include "core/engine/situation.hpp"

namespace antenna::relay {

/// The usual size of a squared error, unmoved by the odd bounce: the mean of the medians of small batches.
class UsualError {
public:
    void add(double squared);
    double value() const { return value_; }

private:
    std::array<float, 7> batch_{};
    std::size_t filled_ = 0;
    int batches_ = 0;
    double value_ = 0;
};

/// What a follower has learned of its own sensor. It starts by trusting it.
class SensorModel {
public:
    /// Give it each tick's reports. `surelyInView` says where a target could not have been out of sight.
    void learn(std::span<const Observation> reports, const World& world,
               FunctionRef<bool(Vec2)> surelyInView);

    /// Variances, on each axis.
    double placeNoise() const { return placeNoise_; }
    double velocityNoise() const { return velocityNoise_; }
    /// For so many ticks running, a target in view may well go unreported.
    Tick patience() const { return patience_; }

private:
    std::vector<Observation> last_;
    UsualError step_;
    UsualError speed_;
    double placeNoise_ = 0;
    double velocityNoise_ = 0;
    double expected_ = 0;
    double missed_ = 0;
    Tick patience_ = 0;
};

} // namespace antenna::relay
