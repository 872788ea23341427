#include "core/learning/roster.hpp"

#include "core/tracks/tracks.hpp"

#include <nlohmann/json.hpp>

namespace antenna::learning {
namespace {

/// Names a group's agents as the run will.
void nameGroup(const Json& group, const Section& section, const Scenario& scenario, Names& names) {
    const std::string stem = group.value("name", section.letter);
    const auto count = group.value("count", std::uint32_t{0});
    if (group.contains("tracks")) {
        for (const Track& track : scenario.tracks(group["tracks"])->tracks) {
            names.addExact(stem + track.id);
        }
    } else if (group.contains("name") && count == 1) {
        names.addExact(stem);
    } else {
        names.addNumbered(stem, count);
    }
}

/// Observations are 32-bit numbers in these units.
void requireUnits(const Json& learners) {
    for (const char* key : {"sense_radius", "speed"}) {
        if (learners[key] > 0 && learners[key] < 1 / limits::length) {
            throw InputError(
                Problem{.path = key, .text = "must be 0, or at least 1e-9, for a follower that learns"});
        }
    }
}

} // namespace

Roster Roster::of(const Scenario& scenario, const std::string& strategy) {
    Roster roster;
    Names names;
    const auto enrol = [&](const Json& sections) {
        for (const Section& section : scenario.catalogue().sections) {
            for (const Json& group : sections.value(section.name, Json::array())) {
                auto id = static_cast<AgentId>(names.size());
                for (nameGroup(group, section, scenario, names); id < names.size(); ++id) {
                    if (section.name == "targets") {
                        roster.targets.push_back(names.of(id));
                    } else if (section.name == "followers") {
                        if (group["strategy"]["type"] == strategy) {
                            requireUnits(group);
                            roster.learners.push_back(static_cast<std::uint32_t>(roster.followers.size()));
                        }
                        roster.followers.push_back(names.of(id));
                    }
                }
            }
        }
    };
    enrol(scenario.resolved());
    for (const Json& event : scenario.resolved()["events"]) {
        if (event.contains("add") && event["tick"] < scenario.settings().ticks) {
            enrol(event["add"]);
        }
    }
    return roster;
}

} // namespace antenna::learning
