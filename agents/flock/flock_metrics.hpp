#pragma once

#include "agents/flock/mates.hpp"

namespace antenna {

inline const Metric polarisationMetric{
    .name = "polarisation",
    .help = "How well a flock is aligned: 1 if all head the same way, and near 0 in disorder."};

/// Polarisation and neighbour distance: for each rule, and over all of them, weighted by their birds.
/// It has no members, and steps before the flocks.
class FlockMetrics final : public Population {
public:
    void count(WorldState& state, std::string_view rule, std::size_t birds, const FlockSums& sums);

    void configure(std::size_t /*row*/, const Json& /*settings*/) override {}
    void prepare(WorldState& state) override;
    void report(const WorldState& state, std::vector<Metric>& metrics, Json& result) const override;

private:
    struct Mean {
        double sum = 0;
        double weight = 0;

        void add(double value, double share = 1) {
            sum += value * share;
            weight += share;
        }
        std::optional<double> value() const {
            return weight > 0 ? std::optional(sum / weight) : std::nullopt;
        }
    };

    struct Means {
        Mean polarisation;
        Mean distance;

        void add(const Means& tick);
    };

    struct RuleFigures {
        std::string name;
        std::size_t birds = 0;
        Means run;
    };

    std::vector<RuleFigures> rules_;
    Means tick_;
    /// Whether `tick_` is past the warm-up. It joins `earlier_` when the next tick begins.
    bool counted_ = false;
    Means earlier_;
    std::size_t polarisationGauge_ = 0;
    std::size_t distanceGauge_ = 0;
};

} // namespace antenna
