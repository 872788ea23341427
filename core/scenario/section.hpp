#pragma once

#include "core/engine/frame.hpp"
#include "core/scenario/catalogue.hpp"

// What a catalogue holds beside behaviours.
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
    /// Those that its model adds to a run's, for their names and help.
    std::vector<Metric> metrics;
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
    /// Its heading in the gallery.
    std::string topic;
};

Section targetSection();
Section followerSection();

} // namespace antenna
