#include "gui/panels/editor/selection_edits.hpp"

#include "gui/session/document/agent_edits.hpp"

#include <algorithm>
#include <optional>

namespace antenna::gui {

SetApart withAgentsApart(Scenario scenario, const Names& names, const std::vector<AgentId>& agents) {
    for (const AgentId agent : agents) {
        const std::optional<Origin> origin = originOf(scenario, agent);
        const auto inGroup = [&](AgentId other) { return other - origin->first < origin->count; };
        if (origin && std::ranges::count_if(agents, inGroup) < origin->count &&
            !scenario.written()[origin->section->name][origin->group].contains("tracks")) {
            scenario = scenario.withDocument(withAgentAlone(scenario, names, agent).written);
        }
    }
    SetApart apart{.written = scenario.written()};
    for (const AgentId agent : agents) {
        if (const std::optional<Origin> origin = originOf(scenario, agent)) {
            if (const Part group{{origin->section->name}, origin->group};
                std::ranges::count(apart.groups, group) == 0) {
                apart.groups.push_back(group);
            }
        }
    }
    return apart;
}

Json withEntryInEach(Json written, const std::vector<Part>& groups, const Part& model,
                     const Catalogue& catalogue, const KeyPath& path, const Json& value) {
    for (const Part& group : groups) {
        const ParameterTable keys = keysOf(group, catalogue, written);
        const std::vector<FormEntry> entries = entriesOf(keys, catalogue, group.in(written));
        const auto entry = std::ranges::find(entries, path, &FormEntry::path);
        // A target and a follower both have a `strategy`, but not of one family.
        if (entry != entries.end() && (group.path == model.path || !entry->hasKeys())) {
            const Json edited = withEntry(keys, catalogue, group.in(written), path, value);
            written = withPart(std::move(written), group, edited);
        }
    }
    return written;
}

} // namespace antenna::gui
