#pragma once

#include "core/engine/team.hpp"
#include "core/scenario/review.hpp"

namespace antenna {

class Population;
class WorldState;
/// Its name in release 0.1.
using Stage = WorldState;

namespace families {
inline constexpr std::string_view followerStrategy = "follower strategy";
inline constexpr std::string_view targetStrategy = "target strategy";
inline constexpr std::string_view motion = "motion";
} // namespace families

/// Something that a scenario can name as a `type`.
struct Behaviour {
    std::string family;
    std::string name;
    std::string help;
    ParameterTable parameters;
    /// Finds or makes the run's population of this behaviour.
    std::function<Population&(WorldState&)> population;
    /// Optional.
    std::function<void(const Json& settings, const Review&)> review;
    /// If not, its code can change while Antenna's release stays the same.
    bool builtIn = false;
};

/// The `population` of a behaviour whose agents each run an object of one class.
std::function<Population&(WorldState&)> teamPopulation(std::string_view family, std::string_view name,
                                                       std::function<std::unique_ptr<Team>()> makeTeam);

/// The `review` of a settings struct, which may have `void review(const Review&) const`.
template <class Settings>
std::function<void(const Json&, const Review&)> reviewOf() {
    if constexpr (requires { &Settings::review; }) {
        return
            [](const Json& checked, const Review& review) { settingsFrom<Settings>(checked).review(review); };
    }
    return nullptr;
}

/// The catalogue's entry for a class of the shape that TeamOf describes.
template <class Strategy>
Behaviour behaviourOf(std::string_view family, std::string_view name, std::string_view help) {
    using Settings = typename Strategy::Settings;
    return {std::string(family),
            std::string(name),
            std::string(help),
            tableOf<Settings>(),
            teamPopulation(family, name, [] { return std::make_unique<TeamOf<Strategy>>(); }),
            reviewOf<Settings>()};
}

template <class Strategy>
Behaviour followerStrategy(std::string_view name, std::string_view help) {
    return behaviourOf<Strategy>(families::followerStrategy, name, help);
}

} // namespace antenna
