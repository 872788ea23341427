#include "gui/session/document/agent_edits.hpp"

#include "core/base/text.hpp"
#include "core/tracks/tracks.hpp"
#include "gui/session/document/groups.hpp"
#include "gui/widgets/forms/entries.hpp"

#include <fmt/format.h>

namespace antenna::gui {
namespace {

/// Agents of a named group keep their names only by being listed one by one.
constexpr std::uint32_t mostListed = 1000;

/// `count` agents of a group, from `first` on.
Json shareOf(Json group, const Names& names, AgentId first, std::uint32_t count) {
    if (count != 1) {
        group["count"] = count;
        return group;
    }
    group.erase("count");
    if (group.contains("name")) {
        group["name"] = names.of(first);
    }
    return group;
}

/// Leaves the keys that act once for a whole group to one part, which is not the agent that was moved.
void keepWholeGroupKeysOnce(const Section& section, std::vector<Json>& parts, std::size_t moved) {
    const std::size_t keeper = moved == 0 ? 1 : 0;
    for (const Parameter& parameter : section.parameters.parameters) {
        for (std::size_t i = 0; parameter.wholeGroup && i < parts.size(); ++i) {
            if (i != keeper) {
                parts[i].erase(parameter.name);
            }
        }
    }
}

/// Whether the groups after this one would start where they do now if their agents had lower numbers.
bool laterGroupsArePlaced(const Json& groups, std::size_t index) {
    return std::all_of(groups.begin() + static_cast<std::ptrdiff_t>(index) + 1, groups.end(),
                       [](const Json& group) { return group.contains("position") || countOf(group) == 0; });
}

} // namespace

std::optional<Origin> originOf(const Scenario& scenario, AgentId agent) {
    AgentId first = 0;
    for (const Section& section : scenario.catalogue().sections) {
        const Json& groups = valueIn(scenario.resolved(), section.name);
        for (std::size_t index = 0; index < groups.size(); ++index) {
            const Json& tracks = valueIn(groups[index], "tracks");
            const auto count = static_cast<std::uint32_t>(
                tracks.is_null() ? countOf(groups[index]) : scenario.tracks(tracks)->tracks.size());
            if (agent - first < count) {
                return Origin{&section, index, first, count};
            }
            first += count;
        }
    }
    return std::nullopt;
}

Parted withAgentAlone(const Scenario& scenario, const Names& names, AgentId agent) {
    const std::optional<Origin> origin = originOf(scenario, agent);
    if (!origin) {
        throw InputError(names.of(agent) + " arrives in mid-run, so it has no start to move");
    }
    const Json& group = scenario.written()[origin->section->name][origin->group];
    if (group.contains("tracks")) {
        throw InputError(names.of(agent) + " follows a recorded track, so it cannot be moved");
    }
    const std::uint32_t before = agent - origin->first;
    const std::uint32_t after = origin->count - before - 1;
    const bool named = group.contains("name");
    if (named && after > mostListed) {
        throw InputError(
            fmt::format("{} cannot be moved alone: the {} after it would have to be listed by name",
                        names.of(agent), counted(after, "agent")));
    }
    std::vector<Json> parts;
    if (before > 0) {
        parts.push_back(shareOf(group, names, origin->first, before));
    }
    const std::size_t moved = parts.size();
    parts.push_back(origin->count == 1 ? group : shareOf(group, names, agent, 1));

    for (std::uint32_t done = 0; done < after; done += named ? 1 : after) {
        parts.push_back(shareOf(group, names, agent + 1 + done, named ? 1 : after));
    }
    if (parts.size() > 1) {
        keepWholeGroupKeysOnce(*origin->section, parts, moved);
    }
    return {withGroupSplit(scenario.written(), *origin->section, origin->group, parts),
            origin->group + moved};
}

Json withAgentAt(const Scenario& scenario, const Names& names, AgentId agent, const Json& position) {
    Parted parted = withAgentAlone(scenario, names, agent);
    Json& group = parted.written[originOf(scenario, agent)->section->name][parted.group];
    group.erase("region");
    group["position"] = position;
    return std::move(parted.written);
}

Json withoutAgent(const Scenario& scenario, const Names& names, AgentId agent, Tick shown) {
    Json written = scenario.written();
    const std::optional<Origin> origin = originOf(scenario, agent);
    if (origin && agent == origin->first + origin->count - 1) {
        const Section& section = *origin->section;
        const Json& groups = scenario.written()[section.name];
        const Json& group = groups[origin->group];
        if (!group.contains("tracks") && laterGroupsArePlaced(groups, origin->group)) {
            if (origin->count == 1) {
                return withoutGroup(std::move(written), section, origin->group);
            }
            if (!group.contains("name")) {
                const std::vector<Json> parts{shareOf(group, names, origin->first, origin->count - 1),
                                              Json::object()};
                return withoutGroup(withGroupSplit(std::move(written), section, origin->group, parts),
                                    section, origin->group + 1);
            }
        }
    }
    Json& events = written["events"];
    const Json removal = Json::object({{"tick", origin ? 0 : shown}, {"remove", names.of(agent)}});
    const auto planned = std::find_if(events.begin(), events.end(), [&](const Json& event) {
        return valueIn(event, "remove") == removal["remove"];
    });
    if (planned == events.end()) {
        events.push_back(removal);
    } else {
        *planned = removal;
    }
    return written;
}

} // namespace antenna::gui
