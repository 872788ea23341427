#include "gui/panels/tuning/pokes.hpp"

#include "gui/session/document/edits.hpp"
#include "gui/widgets/forms/entries.hpp"
#include "gui/widgets/forms/value_text.hpp"

#include <fmt/format.h>

namespace antenna::gui {
namespace {

std::vector<Poke> pokesOf(const Section& section, const Json& groups) {
    constexpr std::size_t mostKinds = 4;
    std::vector<Json> kinds;
    std::vector<Poke> pokes;
    for (std::size_t i = 0; i < groups.size() && kinds.size() < mostKinds; ++i) {
        Json kind = oneLike(section, groups[i]);
        if (std::ranges::find(kinds, kind) == kinds.end()) {
            kinds.push_back(std::move(kind));
            pokes.push_back({section.name, i,
                             "+ " + groups[i].value("name", fmt::format("{}.{}", section.name, i)),
                             fmt::format("Adds one more like those of {}.{}.", section.name, i)});
        }
    }
    if (pokes.size() == 1) {
        pokes.front().caption = "+ " + section.name;
    }
    return pokes;
}

} // namespace

std::string Tunable::prefix() const {
    return name + (isNetwork() ? "." : group ? "." + std::to_string(*group) + "." : ".*.");
}

const Json& Tunable::in(const Json& document) const {
    const Json& value = valueIn(document, name);
    return isNetwork() ? value : value[group.value_or(0)];
}

std::size_t eventsDue(const Scenario& scenario, Tick tick) {
    const Json& events = valueIn(scenario.resolved(), "events");
    const auto due = [tick](const Json& event) { return event["tick"] <= tick; };
    return static_cast<std::size_t>(std::partition_point(events.begin(), events.end(), due) - events.begin());
}

Json tunedAt(const Scenario& scenario, const Json& document, const Tunable& tunable, Tick tick) {
    // Resolved events name each group by its number.
    const std::string prefix = Tunable{tunable.name, tunable.group.value_or(0)}.prefix();
    Json keys = tunable.in(document);
    const std::size_t due = eventsDue(scenario, tick);
    for (std::size_t i = 0; i < due; ++i) {
        for (const auto& [path, value] : valueIn(scenario.resolved()["events"][i], "set").items()) {
            if (path.starts_with(prefix)) {
                setByPath(keys, path.substr(prefix.size()), value);
            }
        }
    }
    return keys;
}

Json Poke::event(const Scenario& scenario, Tick tick, const Json& position) const {
    const Section* section = scenario.catalogue().section(name);
    if (name == "obstacle") {
        const Vec2 size = scenario.world().size();
        const double radius = std::min(size.x, size.y) / 25;
        return Json::object(
            {{name, Json::object({{"circle", Json::array({position[0], position[1],
                                                          jsonNumber(rounded(radius, radius / 10))})}})}});
    }
    if (!section) {
        return Json::object({{name, position}});
    }
    Json added =
        oneLike(*section, group ? tunedAt(scenario, scenario.written(), {name, group}, tick) : Json());
    added["position"] = position;
    return Json::object({{"add", Json::object({{name, Json::array({added})}})}});
}

std::vector<Poke> pokesFor(const Scenario& scenario) {
    const Catalogue& catalogue = scenario.catalogue();
    std::vector<Poke> pokes;
    for (const Section& section : catalogue.sections()) {
        std::ranges::move(pokesOf(section, valueIn(scenario.written(), section.name)),
                          std::back_inserter(pokes));
    }
    for (const EventType& event : catalogue.events()) {
        if (event.parameter.name == "obstacle") {
            pokes.push_back({"obstacle", {}, "obstacle", "Drops a round obstacle."});
        } else if (event.parameter.type == Parameter::Type::Point) {
            pokes.push_back({event.parameter.name, {}, event.parameter.name, event.parameter.help});
        }
    }
    for (const Section& section : catalogue.sections()) {
        if (valueIn(scenario.written(), section.name).empty()) {
            pokes.push_back({section.name,
                             {},
                             "+ " + section.name,
                             "Adds one with the default settings. " + section.help});
        }
    }
    return pokes;
}

} // namespace antenna::gui
