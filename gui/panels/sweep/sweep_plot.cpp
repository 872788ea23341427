#include "gui/panels/sweep/sweep_plot.hpp"

#include "core/base/text.hpp"
#include "core/history/presentation.hpp"
#include "gui/panels/sweep/labels.hpp"
#include "gui/widgets/theme/theme.hpp"
#include "gui/widgets/theme/words.hpp"

#include <numeric>

#include <nlohmann/json.hpp>

namespace antenna::gui {
namespace {

constexpr std::size_t distinctColours = 7;
constexpr std::size_t mostLines = 100;

/// The unit that follows its first value, as in "0.5 m/s".
QString unitOfValues(const antenna::Axis& axis) {
    return qt(axis.label(0)).section(' ', 1);
}

std::optional<double> numberAt(const antenna::Axis& axis, std::size_t index) {
    const QString label = qt(axis.label(index));
    return label.section(' ', 1) == unitOfValues(axis) ? parseNumber(label.section(' ', 0, 0).toStdString())
                                                       : std::nullopt;
}

bool isNumeric(const antenna::Axis& axis) {
    for (std::size_t i = 0; i < axis.values.size(); ++i) {
        if (!numberAt(axis, i)) {
            return false;
        }
    }
    return true;
}

/// Where each value lies along the bottom: at itself if all are numbers, else at 0, 1, 2...
std::vector<double> placesOf(const antenna::Axis& axis) {
    const bool numeric = isNumeric(axis);
    std::vector<double> places(axis.values.size());
    for (std::size_t i = 0; i < places.size(); ++i) {
        places[i] = numeric ? numberAt(axis, i).value_or(0) : static_cast<double>(i);
    }
    return places;
}

/// As in "loss 0.2", or "relay".
QString wordsForValue(const antenna::Axis& axis, std::size_t index) {
    return (isNumeric(axis) || axis.label(index) == "true" || axis.label(index) == "false"
                ? qt(stepsOf(axis.path).back()).replace('_', ' ') + ' '
                : QString()) +
           qt(axis.label(index));
}

/// For each line of the plot, a value of every varied path; that along the bottom is at its first.
std::vector<std::vector<std::size_t>> linesOf(const SweepPlan& plan, const SweepView& view) {
    std::vector<std::vector<std::size_t>> lines;
    for (std::size_t combination = 0; combination < plan.combinations() && lines.size() <= mostLines;
         ++combination) {
        const std::vector<std::size_t> choices = plan.choicesOf(combination);
        bool wanted = true;
        for (std::size_t a = 0; a < choices.size(); ++a) {
            const bool once =
                a == view.across || (view.across != plan.strategyAxis() && !plan.applies(a, choices));
            wanted = wanted && choices[a] == (once ? 0 : view.held[a].value_or(choices[a]));
        }
        if (wanted) {
            lines.push_back(choices);
        }
    }
    return lines;
}

QString nameOfLine(const SweepPlan& plan, const SweepView& view, std::span<const std::size_t> choices) {
    QStringList words;
    for (std::size_t a = 0; a < choices.size(); ++a) {
        if (a != view.across && !view.held[a] &&
            (view.across == plan.strategyAxis() || plan.applies(a, choices))) {
            words << wordsForValue(plan.axes[a], choices[a]);
        }
    }
    return words.join(", ");
}

/// Its strategy's, if lines differ in that.
QColor colourOfLine(const SweepPlan& plan, const SweepView& view, std::span<const std::size_t> choices,
                    std::size_t line) {
    const auto axis = plan.strategyAxis();
    if (!axis || *axis == view.across) {
        return theme().ofSeries(line);
    }
    const Json keys = Json::parse(plan.axes[*axis].values[choices[*axis]], nullptr, false);
    return theme().of(colourOfStrategy(keys.contains("type") && keys["type"].is_string()
                                           ? keys["type"].get<std::string>()
                                           : plan.axes[*axis].label(choices[*axis])));
}

Series seriesOf(const Results& results, const SweepView& view, std::vector<std::size_t> choices) {
    const SweepPlan& plan = results.plan();
    const auto combinationAt = [&](std::size_t value) {
        if (!plan.axes.empty()) {
            choices[view.across] = value;
        }
        return plan.combinationOf(choices);
    };
    std::vector<double> places = plan.axes.empty() ? std::vector{0.0} : placesOf(plan.axes[view.across]);
    for (std::size_t i = 0; view.byBytes && i < places.size(); ++i) {
        places[i] = results.summary(combinationAt(i), SweepView::bytesMetric).mean.value_or(0);
    }
    std::vector<std::size_t> order(places.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return places[i]; });
    Series series{.name = nameOfLine(plan, view, choices)};
    for (const std::size_t i : order) {
        const Estimate estimate = results.summary(combinationAt(i), view.metric);
        const double mean = estimate.mean.value_or(qQNaN());
        series.points.emplace_back(places[i], mean);
        series.keys.push_back(plan.runAs(combinationAt(i)));
        series.low.push_back(estimate.low.value_or(mean));
        series.high.push_back(estimate.high.value_or(mean));
    }
    return series;
}

/// Bytes span orders of magnitude, so they get a logarithmic axis if they are far apart. On it, a strategy
/// that sends nothing is a level line.
bool spreadBytes(Plot& plot, bool asked) {
    double least = HUGE_VAL;
    double most = 0;
    for (const Series& series : plot.series) {
        for (const QPointF point : series.points) {
            least = point.x() > 0 ? std::min(least, point.x()) : least;
            most = std::max(most, point.x());
        }
    }
    const bool logarithmic = most > 0 && (asked || most > 10 * least);
    for (Series& series : std::span(plot.series).first(logarithmic ? plot.series.size() : 0)) {
        if (series.points.back().x() == 0) {
            const double level = series.points.back().y();
            series = {series.name + QObject::tr(" (silent)"), series.colour, {{least, level}, {most, level}}};
        }
    }
    return logarithmic;
}

/// A point at 0 or below has no place on such an axis, and the title then says so.
void takeLogarithms(Plot& plot) {
    const auto placeOn = [](const Axis& axis, double value) {
        return !axis.logarithmic ? value : value > 0 ? std::log10(value) : qQNaN();
    };
    bool anyLost = false;
    for (Series& series : plot.series) {
        for (std::size_t i = 0; i < series.points.size(); ++i) {
            const QPointF given = series.points[i];
            const double x = placeOn(plot.x, given.x());
            const auto yOf = [&](double value) { return std::isnan(x) ? x : placeOn(plot.y, value); };
            series.points[i] = {x, yOf(given.y())};
            anyLost = anyLost || std::isnan(yOf(given.y())) != std::isnan(given.y());
            if (i < series.low.size()) {
                series.low[i] = yOf(series.low[i]);
                series.high[i] = yOf(series.high[i]);
            }
        }
    }
    plot.title = anyLost ? QObject::tr("Points at 0 or below are left out. ") + plot.title : plot.title;
}

/// An interval is symmetric, so it can reach where no run can: below 0, or for a share above 1.
void keepAxisToPossibleValues(Plot& plot, const Results& results, const std::string& metric) {
    double least = 0;
    double most = 0;
    for (const auto& run : results.runs()) {
        least = std::min(least, results.value(run.first, metric).value_or(0));
        most = std::max(most, results.value(run.first, metric).value_or(0));
    }
    for (const Series& series : plot.series) {
        if (least == 0 && std::ranges::any_of(series.low, [](double low) { return low < 0; })) {
            plot.y.least = 0;
        }
        if (most <= 1 && std::ranges::any_of(series.high, [](double high) { return high > 1; })) {
            plot.y.most = 1;
        }
    }
}

QString titleOf(const SweepPlan& plan, const SweepView& view) {
    QStringList words{plan.seeds.count > 1
                          ? QObject::tr("Means, 95% intervals, %1").arg(qt(plan.seeds.text()))
                          : QObject::tr("One seed, so no intervals")};
    for (std::size_t a = 0; a < plan.axes.size(); ++a) {
        if (a != view.across && view.held[a]) {
            words.push_back(wordsForValue(plan.axes[a], *view.held[a]));
        }
    }
    return words.join("; ");
}

} // namespace

SweepView SweepView::first(const Results& results, std::optional<std::size_t> across) {
    const std::vector<antenna::Axis>& axes = results.plan().axes;
    const auto numeric = std::ranges::find_if(
        axes, [](const antenna::Axis& axis) { return axis.values.size() > 1 && isNumeric(axis); });
    SweepView view{
        results.metrics().empty() ? "" : results.metrics().front(),
        across.value_or(numeric == axes.end() ? 0 : static_cast<std::size_t>(numeric - axes.begin()))};
    std::size_t lines = 1;
    for (std::size_t a = 0; a < axes.size(); ++a) {
        const bool spreads = a != view.across && lines * axes[a].values.size() <= distinctColours;
        lines *= spreads ? axes[a].values.size() : 1;
        view.held.push_back(spreads ? std::nullopt : std::optional<std::size_t>(0));
    }
    return view;
}

SweepView SweepView::asked(const Results& results, FunctionRef<QString(const char*)> option) {
    std::vector<std::string> paths;
    std::ranges::transform(results.plan().axes, std::back_inserter(paths), &antenna::Axis::path);
    const std::string against = option("against").toStdString();
    const bool byBytes = against == bytesMetric;
    SweepView view =
        first(results, against.empty() || byBytes
                           ? std::nullopt
                           : std::optional(placeAmong(paths, against, "--against: the sweep has no")));
    view.byBytes = byBytes;
    if (const std::string metric = option("metric").toStdString(); !metric.empty()) {
        view.metric = results.metrics()[placeAmong(results.metrics(), metric, "--metric: the sweep has no")];
    }
    if (const QString axes = option("log"); !axes.isEmpty()) {
        placeAmong({"x", "y", "xy"}, axes.toStdString(), "--log: unknown axes");
        std::tie(view.logX, view.logY) = std::pair(axes.contains('x'), axes.contains('y'));
    }
    std::vector<std::string> known{"x", "y", "title"};
    for (const auto& choices : linesOf(results.plan(), view)) {
        known.push_back(nameOfLine(results.plan(), view, choices).toStdString());
    }
    for (const QString& label : option("label").split('\n', Qt::SkipEmptyParts)) {
        placeAmong(known, label.section('=', 0, 0).toStdString(), "--label: the plot has no");
        view.labels[label.section('=', 0, 0)] = label.section('=', 1);
    }
    return view;
}

Plot plotOf(const Results& results, const SweepView& view, const Catalogue& catalogue) {
    const SweepPlan& plan = results.plan();
    Plot plot{.title = titleOf(plan, view),
              .y = {.title = labelOfMetric(view.metric), .logarithmic = view.logY},
              .placeholder = results.runs().empty()
                                 ? QObject::tr("No run has finished yet.")
                                 : QObject::tr("These runs have no value of this metric.")};
    if (plan.axes.empty()) {
        plot.x.categories = {QObject::tr("all runs")};
    } else {
        const antenna::Axis& axis = plan.axes[view.across];
        const bool numeric = isNumeric(axis);
        plot.x.title = labelOfPath(axis.path, catalogue, numeric ? unitOfValues(axis) : "");
        plot.x.logarithmic = view.logX && numeric;
        plot.x.whole =
            !view.logX && std::ranges::all_of(placesOf(axis), [](double x) { return x == std::floor(x); });
        for (std::size_t i = 0; !numeric && i < axis.values.size(); ++i) {
            plot.x.categories.push_back(qt(axis.label(i)));
        }
    }
    const auto lines = linesOf(plan, view);
    if (lines.size() > mostLines) {
        plot.placeholder =
            QObject::tr("That is more than %1 lines. Hold a path at one value.").arg(mostLines);
        return plot;
    }
    const bool named = !plot.x.categories.empty() && !view.byBytes;
    const auto count = static_cast<double>(lines.size());
    for (std::size_t i = 0; i < lines.size(); ++i) {
        Series& series = plot.series.emplace_back(seriesOf(results, view, lines[i]));
        series.colour = colourOfLine(plan, view, lines[i], i);
        series.joined = !named && series.points.size() > 1;
        series.mark = i;
        series.shift = view.byBytes ? 0
                                    : (static_cast<double>(i) - (count - 1) / 2) *
                                          std::min(named ? 12.0 : 5.0, (named ? 48 : 20) / count);
    }
    if (!view.logY) {
        keepAxisToPossibleValues(plot, results, view.metric);
    }
    const auto reword = [&](QString& text, const QString& key) {
        text = view.labels.contains(key) ? view.labels.at(key) : text;
    };
    std::ranges::for_each(plot.series, [&](Series& series) { reword(series.name, QString(series.name)); });
    if (view.byBytes) {
        plot.x = {.title = labelOfMetric(SweepView::bytesMetric),
                  .logarithmic = spreadBytes(plot, view.logX)};
    }
    reword(plot.x.title, "x");
    reword(plot.y.title, "y");
    reword(plot.title, "title");
    takeLogarithms(plot);
    return plot;
}

} // namespace antenna::gui
