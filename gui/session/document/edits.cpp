#include "gui/session/document/edits.hpp"

#include "core/base/text.hpp"
#include "core/import/tracks/tracks.hpp"
#include "gui/widgets/forms/entries.hpp"

#include <fmt/format.h>

namespace antenna::gui {
namespace {

/// Keeps the events for which `mend`, which may change them, returns true.
void mendEvents(Json& written, const std::function<bool(Json& event)>& mend) {
    if (!valueIn(written, "events").is_array()) {
        return;
    }
    Json kept = Json::array();
    for (Json& event : written["events"]) {
        if (mend(event)) {
            kept.push_back(std::move(event));
        }
    }
    if (kept.empty()) {
        written.erase("events");
    } else {
        written["events"] = std::move(kept);
    }
}

/// The paths of a `set` event once the `old` groups at `index`, one or none, have become `parts` groups.
Json repointed(const Json& set, const std::string& section, std::uint64_t index, std::uint64_t old,
               std::uint64_t parts) {
    Json result = Json::object();
    for (const auto& [path, value] : set.items()) {
        const std::size_t from = section.size() + 1;
        const std::size_t dot = path.starts_with(section + ".") ? path.find('.', from) : std::string::npos;
        const auto place =
            dot == std::string::npos ? std::nullopt : parseUnsigned(path.substr(from, dot - from));
        if (!place || *place < index) {
            result[path] = value;
            continue;
        }
        const bool replaced = *place < index + old;
        const std::uint64_t first = replaced ? index : *place + parts - old;
        for (std::uint64_t i = 0; i < (replaced ? parts : 1); ++i) {
            result[fmt::format("{}.{}{}", section, first + i, path.substr(dot))] = value;
        }
    }
    return result;
}

void repointEvents(Json& written, const std::string& section, std::uint64_t index, std::uint64_t old,
                   std::uint64_t parts) {
    mendEvents(written, [&](Json& event) {
        if (!valueIn(event, "set").is_object() || event["set"].empty()) {
            return true;
        }
        event["set"] = repointed(event["set"], section, index, old, parts);
        return !event["set"].empty();
    });
}

std::string stemOf(const Section& section, const Json& group) {
    const Json& name = valueIn(group, "name");
    return name.is_string() ? name.get<std::string>() : section.letter;
}

bool isNumbered(const Json& group) {
    return !group.contains("tracks") && (!group.contains("name") || countOf(group) != 1);
}

/// Drops the `remove` events of a group's agents, and gives those of later agents their lower numbers.
void forgetAgents(Json& written, const Section& section, std::size_t index) {
    const Json& groups = written[section.name];
    const std::string stem = stemOf(section, groups[index]);
    const bool numbered = isNumbered(groups[index]);
    const std::uint64_t count = countOf(groups[index]);
    std::uint64_t first = 0;
    for (std::size_t i = 0; i < index; ++i) {
        first += isNumbered(groups[i]) && stemOf(section, groups[i]) == stem ? countOf(groups[i]) : 0;
    }
    mendEvents(written, [&](Json& event) {
        const std::string name =
            valueIn(event, "remove").is_string() ? event["remove"].get<std::string>() : "";
        if (!numbered || !name.starts_with(stem)) {
            return name != stem;
        }
        const std::optional<std::uint64_t> number = parseUnsigned(name.substr(stem.size()));
        if (number && *number >= first + count) {
            event["remove"] = stem + std::to_string(*number - count);
            return true;
        }
        return !number || *number < first;
    });
}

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

std::uint64_t countOf(const Json& group) {
    const Json& count = valueIn(group, "count");
    const double number = count.is_number() ? count.get<double>() : 1;
    return number >= 0 && number <= limits::agents ? static_cast<std::uint64_t>(number) : 1;
}

Json oneLike(const Section& section, const Json& group) {
    Json one = group.is_object() ? group : Json::object();
    for (const char* key : {"name", "count", "position", "region", "heading", "tracks"}) {
        one.erase(key);
    }
    for (const Parameter& parameter : section.parameters.parameters) {
        if (parameter.wholeGroup) {
            one.erase(parameter.name);
        }
    }
    return one;
}

Json withGroupSplit(Json written, const Section& section, std::size_t index, const std::vector<Json>& parts) {
    auto& groups = written[section.name].get_ref<Json::array_t&>();
    groups.insert(groups.erase(groups.begin() + static_cast<std::ptrdiff_t>(index)), parts.begin(),
                  parts.end());
    if (groups.empty()) {
        written.erase(section.name);
    }
    repointEvents(written, section.name, index, 1, parts.size());
    return written;
}

Json withGroupAdded(Json written, const Section& section, const Json& group) {
    repointEvents(written, section.name, valueIn(written, section.name).size(), 0, 1);
    written[section.name].push_back(group);
    return written;
}

Json withoutGroup(Json written, const Section& section, std::size_t index) {
    forgetAgents(written, section, index);
    return withGroupSplit(std::move(written), section, index, {});
}

std::optional<Origin> originOf(const Scenario& scenario, AgentId agent) {
    for (const Scenario::Group& group : scenario.groups()) {
        if (group.event == nullptr && group.has(agent)) {
            return Origin{group.section, *parseUnsigned(stepsOf(group.path).back()), group.first,
                          group.count};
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
