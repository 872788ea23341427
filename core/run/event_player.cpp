#include "core/run/event_player.hpp"

#include "core/base/text.hpp"
#include "core/scenario/catalogue.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace antenna {

EventPlayer::EventPlayer(Scenario scenario, Simulation& simulation)
    : scenario_(std::move(scenario)), simulation_(&simulation),
      network_(std::make_shared<Json>(scenario_.resolved()["network"])) {
    setNetwork();
    build(scenario_.resolved());
}

void EventPlayer::build(const Json& sections) {
    const auto owner = std::make_shared<const Scenario>(scenario_);
    for (const Section& section : scenario_.catalogue().sections()) {
        if (const auto groups = sections.find(section.name); groups != sections.end()) {
            for (const Json& group : *groups) {
                groups_[section.name].push_back(
                    {section.build(group, simulation_->state(), *owner), {owner, &group}});
            }
        }
    }
}

void EventPlayer::apply(Tick tick) {
    const Json& events = scenario_.resolved()["events"];
    for (; nextEvent_ < events.size() && events[nextEvent_]["tick"] <= tick; ++nextEvent_) {
        const auto action = std::prev(events[nextEvent_].end());
        if (action.key() == "add") {
            build(*action);
        } else if (action.key() == "remove") {
            remove(action->get<std::string>(), tick);
        } else if (action.key() == "set") {
            for (const auto& [path, value] : action->get_ref<const Json::object_t&>()) {
                set(path, value);
            }
        } else {
            scenario_.catalogue().event(action.key())->apply(*action, simulation_->state());
        }
    }
}

void EventPlayer::remove(const std::string& name, Tick tick) {
    const AgentId agent = simulation_->state().info().names.find(name);
    if (agent == nobody) {
        throw InputError(Problem{
            .source = scenario_.source().name,
            .path = "events",
            .text = fmt::format("cannot remove {} on tick {}: it has not been born", inQuotes(name), tick)});
    }
    simulation_->state().remove(agent);
}

void EventPlayer::set(const std::string& path, const Json& value) {
    const std::vector<std::string> steps = stepsOf(path);
    if (steps[0] == "network") {
        setByPath(*network_, path.substr(steps[0].size() + 1), value);
        setNetwork();
        return;
    }
    BuiltGroup& group = groups_[steps[0]][*parseUnsigned(steps[1])];
    auto keys = std::make_shared<Json>(*group.keys);
    setByPath(*keys, path.substr(steps[0].size() + steps[1].size() + 2), value);
    group.keys = keys;
    group.retune(*keys);
}

void EventPlayer::add(Tick tick, Json event) {
    Json timed = {{"tick", tick}};
    if (event.is_object()) {
        event.erase("tick");
        timed.update(event);
    }
    Json written = scenario_.written();
    written["events"].push_back(std::move(timed));
    scenario_ = scenario_.withDocument(std::move(written));
}

} // namespace antenna
