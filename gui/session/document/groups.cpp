#include "gui/session/document/groups.hpp"

#include "core/base/text.hpp"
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

} // namespace antenna::gui
