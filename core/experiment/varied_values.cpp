#include "core/experiment/varied_values.hpp"

#include "core/base/json.hpp"
#include "core/base/text.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <functional>
#include <map>
#include <set>

namespace antenna {
namespace {

std::vector<std::string> stepsOfAxis(const Axis& axis) {
    return stepsOf(axis.path == Axis::strategy ? "followers.*.strategy" : axis.path);
}

/// Whether `outer` can name the same key as `inner`, or an object that holds it.
bool canHold(const std::vector<std::string>& outer, const std::vector<std::string>& inner) {
    const auto alike = [](const std::string& one, const std::string& other) {
        return one == other || one == "*" || other == "*" ||
               (parseUnsigned(one) && parseUnsigned(one) == parseUnsigned(other));
    };
    return outer.size() <= inner.size() && std::equal(outer.begin(), outer.end(), inner.begin(), alike);
}

/// The same combination, but with the axis at its first value.
std::size_t atFirstValue(const SweepPlan& plan, std::size_t combination, std::size_t axis) {
    std::vector<std::size_t> choices = plan.choicesOf(combination);
    choices[axis] = 0;
    return plan.combinationOf(choices);
}

[[noreturn]] void refuseUndoing(const std::string& undone, const std::string& by) {
    throw InputError(Problem{.source = "--vary",
                             .path = undone,
                             .text = fmt::format("is undone by varying {} too; vary each key once", by)});
}

/// Some key that each assignment sets must be set by no later one.
void requireNoneOverwritten(const Experiment& experiment, std::size_t combination) {
    Overrides overrides = experiment.overridesOf(combination);
    for (Assignment& assignment : overrides.assignments) {
        assignment.source = assignment.source == "--vary" ? assignment.path : "";
    }
    const auto changes = ScenarioDocument(experiment.base().writtenDocument()).apply(overrides);
    const std::map<std::string, std::string> lastToSet(changes.rbegin(), changes.rend());
    std::set<std::string> lasting{"", "strategy"};
    for (const auto& [key, axis] : lastToSet) {
        lasting.insert(axis);
    }
    for (const auto& [key, axis] : changes) {
        if (!lasting.contains(axis)) {
            refuseUndoing(axis, lastToSet.at(key));
        }
    }
}

/// Each value of an axis of objects must still give a scenario of its own once `inner` has set its key.
void requireStillDistinct(const Experiment& experiment, std::size_t outer, const Axis& inner) {
    const SweepPlan& plan = experiment.plan();
    std::set<std::pair<std::size_t, std::size_t>> seen;
    for (std::size_t combination = 0; combination < plan.combinations(); ++combination) {
        const std::string text = jsonText(experiment.scenarioOf(combination).resolved());
        if (!seen.emplace(atFirstValue(plan, combination, outer), std::hash<std::string>()(text)).second) {
            refuseUndoing(plan.axes[outer].path, inner.path);
        }
    }
}

} // namespace

void leaveOutKeysThatStrategiesLack(SweepPlan& plan, const Catalogue& catalogue) {
    const auto place = plan.strategyAxis();
    for (Axis& axis : place ? std::span(plan.axes) : std::span<Axis>()) {
        const Axis& strategies = plan.axes[*place];
        const std::vector<std::string> steps = stepsOfAxis(axis);
        axis.notFor.clear();
        for (std::size_t i = 0;
             steps.size() > 3 && canHold(stepsOfAxis(strategies), steps) && i < strategies.values.size();
             ++i) {
            const Json keys = Json::parse(strategies.values[i], nullptr, false);
            const Behaviour* strategy = behaviourNamedBy(keys.is_object() ? keys : Json(strategies.label(i)),
                                                         families::followerStrategy, catalogue);
            if (strategy != nullptr && !strategy->parameters.open &&
                strategy->parameters.find(steps[3]) == nullptr) {
                axis.notFor.insert(i);
            }
        }
        if (axis.notFor.size() == strategies.values.size()) {
            axis.notFor.clear();
        }
    }
}

void requireEveryValueToRun(const Experiment& experiment) {
    const SweepPlan& plan = experiment.plan();
    for (std::size_t outer = 0; outer < plan.axes.size(); ++outer) {
        const Axis& axis = plan.axes[outer];
        for (const Axis& inner : plan.axes) {
            if (&inner == &axis || !canHold(stepsOfAxis(axis), stepsOfAxis(inner))) {
                continue;
            }
            if (axis.path == Axis::strategy || stepsOfAxis(axis).size() < stepsOfAxis(inner).size()) {
                requireStillDistinct(experiment, outer, inner);
                continue;
            }
            for (std::size_t combination = 0; combination < plan.combinations(); ++combination) {
                requireNoneOverwritten(experiment, combination);
            }
        }
    }
}

std::vector<Problem> eventsOverriding(const SweepPlan& plan, const Scenario& scenario) {
    std::vector<Problem> warnings;
    const auto events = scenario.written().find("events");
    const auto tickOf = [&](const Json& tick) {
        return tick.is_string()
                   ? static_cast<Tick>(std::round(bareNumber(tick.get<std::string>(), Dimension::Time,
                                                             scenario.settings().secondsPerTick())))
                   : tick.get<Tick>();
    };
    for (std::size_t axis = 0; events != scenario.written().end() && axis < plan.axes.size(); ++axis) {
        const std::vector<std::string> steps = stepsOfAxis(plan.axes[axis]);
        const auto setsIt = [&](const auto& entry) {
            // An event that sets a key of a varied strategy leaves the strategy what it was.
            return canHold(stepsOf(entry.first), steps);
        };
        std::pair<Tick, std::size_t> first{scenario.settings().ticks, 0};
        for (std::size_t index = 0; index < events->size(); ++index) {
            const Json& event = (*events)[index];
            if (event.contains("set") &&
                std::ranges::any_of(event["set"].get_ref<const Json::object_t&>(), setsIt)) {
                first = std::min(first, {tickOf(event["tick"]), index});
            }
        }
        if (first.first < scenario.settings().ticks) {
            warnings.push_back({.source = "--vary",
                                .path = plan.axes[axis].path,
                                .text = fmt::format("events.{} sets it on tick {}, so the varied value holds "
                                                    "only until then",
                                                    first.second, first.first)});
        }
    }
    return warnings;
}

std::vector<Problem> axesWithoutEffect(const Results& results) {
    const SweepPlan& plan = results.plan();
    std::vector<Problem> warnings;
    for (std::size_t axis = 0; axis < plan.axes.size(); ++axis) {
        std::set<std::size_t> compared;
        const bool differs = std::ranges::any_of(results.runs(), [&](const auto& run) {
            const auto& [key, row] = run;
            const auto first = results.runs().find({atFirstValue(plan, key.combination, axis), key.seed});
            if (first == results.runs().end()) {
                return false;
            }
            compared.insert(plan.choicesOf(key.combination)[axis]);
            return first->second.fingerprint != row.fingerprint || first->second.values != row.values;
        });
        if (!differs && compared.size() > 1 && compared.size() == plan.axes[axis].values.size()) {
            warnings.push_back({.path = plan.axes[axis].path,
                                .text = "its values changed nothing: they all gave the same runs"});
        }
    }
    return warnings;
}

} // namespace antenna
