#include "gui/panels/tuning/tuned.hpp"

#include "gui/widgets/forms/entries.hpp"

namespace antenna::gui {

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

} // namespace antenna::gui
