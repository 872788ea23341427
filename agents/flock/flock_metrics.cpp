#include "agents/flock/flock_metrics.hpp"

#include "agents/swarm/describing.hpp"

#include <nlohmann/json.hpp>

namespace antenna {

void FlockMetrics::Means::add(const Means& tick) {
    if (const auto value = tick.polarisation.value()) {
        polarisation.add(*value);
    }
    if (const auto value = tick.distance.value()) {
        distance.add(*value);
    }
}

void FlockMetrics::prepare(WorldState& state) {
    if (counted_) {
        earlier_.add(tick_);
    }
    tick_ = {};
    counted_ = state.tick() >= state.info().warmup;
    for (RuleFigures& rule : rules_) {
        rule.birds = 0;
    }
}

void FlockMetrics::count(WorldState& state, std::string_view rule, std::size_t birds, const FlockSums& sums) {
    if (rules_.empty()) {
        polarisationGauge_ = state.gauge({polarisationMetric.name, "Polarisation", colours::blue});
        distanceGauge_ = state.gauge({"neighbour_distance", "Distance to the nearest mate", colours::purple});
    }
    auto figures = std::ranges::find(rules_, rule, &RuleFigures::name);
    if (figures == rules_.end()) {
        figures = rules_.insert(figures, {std::string(rule)});
    }
    figures->birds = birds;

    Means own;
    const auto weight = static_cast<double>(birds);
    for (Means* means : {&own, &tick_}) {
        if (birds > 0) {
            means->polarisation.add(length(sums.headings) / weight, weight);
        }
        if (birds > 1) {
            means->distance.add(sums.distances / weight, weight);
        }
    }
    if (counted_) {
        figures->run.add(own);
    }
    constexpr double none = std::numeric_limits<double>::quiet_NaN();
    state.setReading(polarisationGauge_, tick_.polarisation.value().value_or(none));
    state.setReading(distanceGauge_, tick_.distance.value().value_or(none));
}

void FlockMetrics::report(const WorldState& /*state*/, std::vector<Metric>& metrics, Json& result) const {
    if (rules_.empty()) {
        return;
    }
    Means run = earlier_;
    if (counted_) {
        run.add(tick_);
    }
    metrics.push_back({polarisationMetric.name, run.polarisation.value()});
    metrics.push_back({"neighbour_distance", run.distance.value()});
    for (const RuleFigures& rule : rules_) {
        result["flocks"].push_back({{"rule", rule.name},
                                    {"birds", rule.birds},
                                    {"polarisation", jsonOrNull(rule.run.polarisation.value())},
                                    {"neighbour_distance", jsonOrNull(rule.run.distance.value())}});
    }
}

} // namespace antenna
