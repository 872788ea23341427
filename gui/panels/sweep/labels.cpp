#include "gui/panels/sweep/labels.hpp"

#include "core/base/text.hpp"
#include "core/scenario/settings.hpp"
#include "gui/widgets/theme/words.hpp"

#include <QStringList>

#include <map>

namespace antenna::gui {
namespace {

QString capitalised(QString words) {
    return words.replace('_', ' ').replace(0, 1, words.left(1).toUpper());
}

/// Null if there is none.
const Parameter* parameterBelow(const ParameterTable& table, std::span<const std::string> steps,
                                const Catalogue& catalogue) {
    const Parameter* parameter = steps.empty() ? nullptr : table.find(steps.front());
    if (parameter == nullptr || steps.size() == 1) {
        return parameter;
    }
    if (parameter->table) {
        return parameterBelow(*parameter->table, steps.subspan(1), catalogue);
    }
    for (const Behaviour& behaviour : catalogue.behaviours()) {
        if (const Parameter* found = behaviour.family == parameter->family
                                         ? parameterBelow(behaviour.parameters, steps.subspan(1), catalogue)
                                         : nullptr) {
            return found;
        }
    }
    return nullptr;
}

/// What a bare number is in.
QString unitOf(const Parameter* parameter) {
    using enum Dimension;
    static const std::map<Dimension, QString> units{{Length, "world units"},
                                                    {Time, "ticks"},
                                                    {Seconds, "s"},
                                                    {Speed, "world units a tick"},
                                                    {Acceleration, "world units a tick²"},
                                                    {Angle, "degrees"},
                                                    {TurnRate, "degrees a tick"},
                                                    {Bytes, "bytes"},
                                                    {ByteRate, "bytes a tick"},
                                                    {Bitrate, "bit/s"},
                                                    {Rate, "per tick"},
                                                    {Energy, "J"},
                                                    {Power, "J a tick"},
                                                    {EnergyPerLength, "J a world unit"},
                                                    {EnergyPerByte, "J a byte"}};
    const auto found = units.find(parameter != nullptr ? parameter->dimension : None);
    return found != units.end() ? found->second : QString();
}

} // namespace

QString labelOfMetric(const std::string& metric) {
    static const std::map<std::string, QString> labels{
        {"k_coverage", "Coverage (share of time)"},
        {"exact_k", "Exactly K followers (share of time)"},
        {"over_coverage", "Over K followers (share of time)"},
        {"any_coverage", "Any follower (share of time)"},
        {"fill", "Places filled (share)"},
        {"k_observed", "Seen by K (share of time)"},
        {"any_observed", "Seen at all (share of time)"},
        {"k_observed_by_tick", "Seen by K (mean share of targets)"},
        {"worst_target", "Worst target's coverage (share of time)"},
        {"mean_gap", "Mean gap (ticks)"},
        {"longest_gap", "Longest gap (ticks)"},
        {"handoffs", "Hand-offs"},
        {"follower_distance", "Distance travelled (world units)"},
        {"bytes_per_tick", "Traffic (bytes a follower and tick)"},
        {"gospa", "GOSPA (world units)"},
        {"energy", "Energy (J)"}};
    return labels.contains(metric) ? labels.at(metric) : capitalised(qt(metric));
}

QString labelOfPath(const std::string& path, const Catalogue& catalogue, const QString& unit) {
    static const ParameterTable top = tableOf<ScenarioSettings>();
    const std::vector<std::string> steps = stepsOf(path);
    const Section* section = steps.size() > 2 ? catalogue.section(steps.front()) : nullptr;
    const std::span keys = std::span(steps).subspan(section != nullptr ? 2 : 0);
    QStringList words;
    if (section != nullptr) {
        words << qt(steps[0] + (steps[1] == "0" || steps[1] == "*" ? "" : " " + steps[1]) + ":");
    }
    std::ranges::transform(keys, std::back_inserter(words), [](const std::string& key) { return qt(key); });
    const QString shown =
        unit.isEmpty()
            ? unitOf(parameterBelow(section != nullptr ? section->parameters : top, keys, catalogue))
            : unit;
    return capitalised(words.join(' ')) + (shown.isEmpty() ? "" : " (" + shown + ")");
}

} // namespace antenna::gui
