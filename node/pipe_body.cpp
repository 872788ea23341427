#include "core/base/text.hpp"
#include "core/scenario/section.hpp"
#include "node/body.hpp"
#include "node/inputs.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace antenna::node {
namespace {

void requireKeys(const Json& object, const std::vector<std::string>& known) {
    for (const auto& item : object.items()) {
        placeAmong(known, item.key(), "unknown key");
    }
}

std::vector<Observation> agentsFrom(const Json& list, const std::string& section,
                                    std::span<const Scenario::Group> groups) {
    const auto isAgent = [](const Json& item) {
        return item.contains("id") && item["id"].is_number_unsigned() && item.contains("position");
    };
    if (!list.is_array() || !std::ranges::all_of(list, isAgent)) {
        throw InputError(
            fmt::format(R"("{}" must be a list, as in [{{"id": 0, "position": [5, 2]}}])", section));
    }
    std::vector<Observation> agents;
    for (const Json& item : list) {
        requireKeys(item, {"id", "position", "velocity"});
        const auto id = item["id"].get<std::uint64_t>();
        const auto group =
            std::ranges::find_if(groups, [&](const Scenario::Group& each) { return each.has(id); });
        if (group == groups.end() || group->section->name != section || group->event != nullptr) {
            throw InputError(fmt::format("the scenario starts with no {} whose id is {}",
                                         section.substr(0, section.size() - 1), id));
        }
        if (std::ranges::count(agents, id, &Observation::id) > 0) {
            throw InputError(fmt::format(R"("{}" has the id {} twice)", section, id));
        }
        agents.push_back(
            {static_cast<AgentId>(id), section == "targets" ? Kind::Target : Kind::Follower,
             pointFrom(item["position"], "position"),
             item.value("velocity", Json()).is_null() ? Vec2{} : pointFrom(item["velocity"], "velocity"),
             group->keys->value("k", 0)});
    }
    return agents;
}

} // namespace

Report reportFrom(std::string_view line, std::span<const Scenario::Group> groups) {
    const Json json = objectFrom(line);
    requireKeys(json, {"tick", "position", "heading", "detections", "targets", "followers", "near"});
    const auto has = [&](const char* key) { return json.contains(key) && !json[key].is_null(); };
    if (!has("position")) {
        throw InputError(R"(it lacks "position")");
    }
    if (has("tick") &&
        (!json["tick"].is_number_unsigned() || json["tick"].get<std::uint64_t>() >= 1ULL << 53U)) {
        throw InputError(R"("tick" must be a whole number from 0, not )" + describeValue(json["tick"]));
    }
    return {has("tick") ? std::optional(json["tick"].get<std::int64_t>()) : std::nullopt,
            pointFrom(json["position"], "position"),
            has("heading") ? std::optional(numberFrom(json["heading"], "heading")) : std::nullopt,
            has("detections") ? std::optional(pointsFrom(json["detections"], "detections")) : std::nullopt,
            has("targets") ? std::optional(agentsFrom(json["targets"], "targets", groups)) : std::nullopt,
            has("followers") ? std::optional(agentsFrom(json["followers"], "followers", groups))
                             : std::nullopt,
            has("near") ? std::optional(pointsFrom(json["near"], "near")) : std::nullopt};
}

std::string lineOf(const Command& command) {
    const Json line{{"tick", command.tick},
                    {"velocity", jsonOf(command.velocity)},
                    {"linear", command.ownVelocity.x},
                    {"angular", command.angular},
                    {"follow", command.follow ? jsonOf(*command.follow) : Json()},
                    {"target", command.target != nobody ? Json(command.target) : Json()}};
    return line.dump() + '\n';
}

} // namespace antenna::node
