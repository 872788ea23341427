#pragma once

#include "core/base/names.hpp"
#include "core/base/random.hpp"
#include "core/space/forms.hpp"
#include "core/space/world.hpp"
#include "core/strategy/situation.hpp"

namespace antenna {

struct Body;
class WorldState;

/// The keys that every group has: how many agents, called what, and where they start.
struct Placement {
    std::optional<std::string> name;
    int count = 1;
    std::optional<Vec2> position;
    std::optional<Box> region;
    std::optional<double> heading;

    /// Names the group's agents, and returns the first one's id. `letter` is its section's.
    AgentId addNames(Names& names, const std::string& letter) const {
        return name && count == 1
                   ? names.addExact(*name)
                   : names.addNumbered(name.value_or(letter), static_cast<std::uint32_t>(count));
    }

    void declare(Declaration& keys) {
        keys.add("name", name, "Replaces the letter in the agents' names; with a count of 1, the whole name.")
            .fixed();
        keys.add("count", count, "How many agents.").between(0, limits::agents).fixed();
        keys.add("position", position, "Where all of them start.").fixed();
        keys.add("region", region, "They start uniformly in this box. Default: the whole world.").fixed();
        keys.add("heading", heading, "Degrees counter-clockwise from +x. Default: uniform.")
            .in(Dimension::Angle)
            .fixed();
    }
};

/// Creates a group's agents as its scenario keys say. Returns the first one's id.
AgentId populate(WorldState& state, GroupId group, const Placement& placement);
/// Moves those of these bodies that are follower discs to the nearest places where they overlap no other.
/// They may be in the state's table, or not yet. Throws InputError if there is no room.
void setApart(std::span<Body* const> bodies, const WorldState& state);

/// A uniform point of one connected part of the open ground (see Navigator), unless that is too thin to hit.
std::optional<Vec2> pointInPart(const World& world, std::uint32_t part, Random& random);
/// Where an agent starts: at the position, in the region, or else in the world's starting part.
Vec2 startingPoint(const Placement& placement, const World& world, Random& random);

} // namespace antenna
