#include "agents/flock/flock.hpp"

#include "agents/models.hpp"
#include "agents/swarm/describing.hpp"
#include "core/scenario/scenario.hpp"

#include <nlohmann/json.hpp>

namespace antenna {
namespace {

struct FlockGroupSettings {
    Placement placement;
    std::optional<double> speed;

    void declare(Declaration& keys) {
        placement.declare(keys);
        keys.add("speed", speed, "Replaces the rule's own speed, as a target group's does.")
            .in(Dimension::Speed)
            .atLeast(0);
        keys.behaviour("motion", flockRuleFamily, "The rule that its birds follow.");
    }
};

Section::Retune buildFlock(const Json& group, WorldState& state, const Scenario& scenario) {
    const auto placement = settingsFrom<FlockGroupSettings>(group).placement;
    const auto& type = group.at("motion").at("type").get_ref<const std::string&>();
    auto& flock =
        dynamic_cast<Flock&>(scenario.catalogue().behaviour(flockRuleFamily, type)->population(state));

    const GroupId id = state.addGroup({.kind = state.kind("bird"), .stem = placement.name.value_or("B")});
    const auto retune = [&state, &flock, id, named = placement.name.has_value()](const Json& changed) {
        Json motion = changed.at("motion");
        if (const auto speed = settingsFrom<FlockGroupSettings>(changed).speed) {
            motion["speed"] = *speed;
        }
        const std::size_t row = state.assign(id, flock, motion);
        Group& birds = state.editGroup(id);
        flock.dress(row, birds);
        // Flock-mates share their rule's colour, unless a name sets a group apart.
        if (named) {
            birds.look.colour = distinctColour(row);
        }
    };
    retune(group);
    populate(state, id, placement);
    return retune;
}

/// A target flocks at its group's speed and keeps a target's size.
Behaviour asTargetMotion(Behaviour rule) {
    rule.family = families::motion;
    std::erase_if(rule.parameters.parameters, [](const Parameter& parameter) {
        return parameter.name == "speed" || parameter.name == "size";
    });
    return rule;
}

} // namespace

void showPulls(std::span<const Pull> pulls, Vec2 position, double longest, Account& account) {
    double strongest = 0;
    for (const Pull& pull : pulls) {
        strongest = std::max(strongest, length(pull.change));
    }
    Entry list{"pulls"};
    for (const Pull& pull : pulls) {
        const bool acts = length(pull.change) > 0;
        const std::string text = "(" + figure(pull.change.x) + ", " + figure(pull.change.y) + ")";
        list.children.push_back({std::string(pull.name), acts ? text : "none", acts});
        if (acts) {
            account.shapes.push_back({.type = Shape::Type::Arrow,
                                      .points = {position, position + pull.change * (longest / strongest)},
                                      .colour = pull.colour,
                                      .label = std::string(pull.name)});
        }
    }
    account.entries.push_back(std::move(list));
}

void Flock::resolve(WorldState& state) {
    if (used()) {
        metrics_->count(state, rule_, members().size(), sums_);
    }
}

void addFlocks(Catalogue& catalogue) {
    for (const Behaviour& rule : {nearestRule(), fishRule(), boidsRule(), vicsekRule()}) {
        catalogue.add(rule);
        catalogue.add(asTargetMotion(rule));
    }
    catalogue.add(rippleEvent());
    catalogue.add(Section{.name = "flocks",
                          .help = "Birds or fish that steer by their mates.",
                          .letter = "B",
                          .parameters = tableOf<FlockGroupSettings>(),
                          .build = buildFlock,
                          .metrics = {polarisationMetric}});
}

} // namespace antenna
