#pragma once

#include "core/scenario/behaviour.hpp"

namespace antenna {

class Scenario;

/// A top-level list of groups, such as `followers`.
struct Section {
    /// Gives a built group its settings again, after a `set` event changed some.
    using Retune = std::function<void(const Json& group)>;

    std::string name;
    std::string help;
    /// The stem of its agents' names, as in "F".
    std::string letter;
    /// The keys of one group, beginning with Placement's.
    ParameterTable parameters;
    /// Adds a resolved group to the world state, at the start or in mid-run.
    std::function<Retune(const Json& group, WorldState&, const Scenario&)> build;
    /// Optional. Placement's keys and the group's behaviours are reviewed without it.
    std::function<void(const Json& group, const Review&)> review;
    /// The stems of agents that may be born in mid-run, which events can name.
    std::vector<std::string> offspring;
};

/// An event that a model adds to `remove`, `add` and `set`.
struct EventType {
    /// Its name is the event's key. A Point must lie in the world.
    Parameter parameter;
    std::function<void(const Json& value, WorldState&)> apply;
};

struct BuiltInScenario {
    std::string name;
    std::string text;
};

/// Everything that a scenario can name. It must outlive the scenarios made with it.
struct Catalogue {
    /// Starts with the sections `targets` and `followers`, and no behaviours.
    Catalogue();

    /// Groups are created in this order.
    std::vector<Section> sections;
    std::vector<Behaviour> behaviours;
    std::vector<EventType> events;
    std::vector<BuiltInScenario> scenarios;
    /// The followers' `strategy` in a scenario that is fitted to a bare data file. Optional.
    std::function<Json(double senseRadius)> fittedStrategy;

    /// Replaces any behaviour of the same family and name. The first of a family is its default.
    void add(Behaviour behaviour);

    /// These give null if there is none.
    const Behaviour* behaviour(std::string_view family, std::string_view name) const;
    const Section* section(std::string_view name) const;
    const EventType* event(std::string_view name) const;
    const BuiltInScenario* scenario(std::string_view name) const;
    /// The behaviour that a resolved value such as a group's `strategy` names.
    const Behaviour& chosen(std::string_view family, const Json& settings) const;
    std::vector<std::string> namesIn(std::string_view family) const;
};

} // namespace antenna
