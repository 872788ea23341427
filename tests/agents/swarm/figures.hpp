#pragma once

#include "tests/support/runs.hpp"

// Shared by the tests of the swarm models.
namespace antenna::test {

/// A built-in scenario, changed as by `--set`.
inline Scenario builtIn(const std::string& name, const std::vector<std::string>& settings = {}) {
    Overrides overrides;
    for (const std::string& setting : settings) {
        overrides.assignments.push_back(Assignment::parse(setting));
    }
    return Scenario::open(name, catalogue(), overrides);
}

inline Json metricsOf(const Scenario& scenario, int seed) {
    return resultOf(scenario.with({.assignments = {{"seed", std::to_string(seed)}}})).at("metrics");
}

/// Over seeds 1 to `seeds`. Throws if the metric is ever null.
inline double meanOf(const Scenario& scenario, const std::string& metric, int seeds) {
    double sum = 0;
    for (int seed = 1; seed <= seeds; ++seed) {
        sum += metricsOf(scenario, seed).at(metric).get<double>();
    }
    return sum / seeds;
}

inline double readingOf(const Frame& frame, std::string_view gauge) {
    const auto& gauges = frame.info->gauges;
    return frame.readings.at(
        static_cast<std::size_t>(std::ranges::find(gauges, gauge, &Gauge::name) - gauges.begin()));
}

/// The first entry with this label, at any depth, or null.
inline const Entry* findEntry(const std::vector<Entry>& entries, std::string_view label) {
    for (const Entry& entry : entries) {
        if (const Entry* found = entry.label == label ? &entry : findEntry(entry.children, label)) {
            return found;
        }
    }
    return nullptr;
}

/// An entry of an agent's account. Throws if there is none.
inline const Entry& entryOf(const Frame& frame, std::string_view agent, std::string_view label) {
    const Account* account = frame.accountOf(bodyOf(frame, agent).id);
    const Entry* entry = account == nullptr ? nullptr : findEntry(account->entries, label);
    if (entry == nullptr) {
        throw std::runtime_error("no entry " + std::string(label));
    }
    return *entry;
}

inline Appearance appearanceOf(const Frame& frame, AgentId agent) {
    const auto found = std::ranges::find(frame.scenery.appearances, agent, &Appearance::agent);
    return found == frame.scenery.appearances.end() ? Appearance{agent} : *found;
}

inline bool isPresent(const Frame& frame, std::string_view agent) {
    return frame.bodies.find(frame.info->names.find(agent)) != nullptr;
}

} // namespace antenna::test
