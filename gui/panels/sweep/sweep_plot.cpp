#include "gui/panels/sweep/sweep_plot.hpp"

#include "gui/widgets/theme/theme.hpp"
#include "gui/widgets/theme/words.hpp"

#include <numeric>

namespace antenna::gui {
namespace {

constexpr std::size_t distinctColours = 7;
constexpr std::size_t mostLines = 100;

bool isNumeric(const antenna::Axis& axis) {
    for (std::size_t i = 0; i < axis.values.size(); ++i) {
        if (!axis.number(i)) {
            return false;
        }
    }
    return true;
}

/// One line of the plot: a value of every varied path but the one along the bottom.
struct SweepLine {
    std::vector<std::size_t> choices;
    QStringList words;
};

std::vector<SweepLine> linesOf(const SweepPlan& plan, const SweepView& view) {
    std::vector<SweepLine> lines(1);
    for (std::size_t a = 0; a < plan.axes.size(); ++a) {
        const antenna::Axis& axis = plan.axes[a];
        const bool spreads = a != view.across && !view.held[a];
        std::vector<SweepLine> longer;
        for (const SweepLine& line : lines) {
            for (std::size_t i = 0; i < (spreads ? axis.values.size() : 1) && longer.size() <= mostLines;
                 ++i) {
                longer.push_back(line);
                longer.back().choices.push_back(spreads ? i : view.held[a].value_or(0));
                if (spreads) {
                    longer.back().words.push_back(
                        qt(axis.number(i) ? axis.path + " " + axis.label(i) : axis.label(i)));
                }
            }
        }
        lines = std::move(longer);
    }
    return lines;
}

Series seriesOf(const Results& results, const SweepView& view, SweepLine line, double shift) {
    const SweepPlan& plan = results.plan();
    const auto combinationAt = [&](std::size_t value) {
        if (!plan.axes.empty()) {
            line.choices[view.across] = value;
        }
        return plan.combinationOf(line.choices);
    };
    std::vector<double> places = plan.axes.empty() ? std::vector{0.0} : placesOf(plan.axes[view.across]);
    for (std::size_t i = 0; view.byBytes && i < places.size(); ++i) {
        places[i] = results.summary(combinationAt(i), SweepView::bytesMetric).mean.value_or(0);
    }
    std::vector<std::size_t> order(places.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return places[i]; });
    Series series{.name = line.words.join(", "), .marked = true};
    for (const std::size_t i : order) {
        const Estimate estimate = results.summary(combinationAt(i), view.metric);
        const double mean = estimate.mean.value_or(qQNaN());
        series.points.emplace_back(places[i] + shift, mean);
        series.low.push_back(estimate.low.value_or(mean));
        series.high.push_back(estimate.high.value_or(mean));
    }
    return series;
}

/// Bytes span orders of magnitude, so they get a logarithmic axis if they are far apart. On it, a strategy
/// that sends nothing is a level line.
void spreadBytes(Plot& plot) {
    double least = HUGE_VAL;
    double most = 0;
    for (const Series& series : plot.series) {
        for (const QPointF point : series.points) {
            least = point.x() > 0 ? std::min(least, point.x()) : least;
            most = std::max(most, point.x());
        }
    }
    plot.x = {.title = SweepView::bytesMetric, .logarithmic = most > 10 * least};
    for (Series& series : std::span(plot.series).first(plot.x.logarithmic ? plot.series.size() : 0)) {
        if (series.points.back().x() == 0) {
            const double level = series.points.back().y();
            series = {series.name + QObject::tr(" (silent)"), series.colour, {{least, level}, {most, level}}};
        }
        for (QPointF& point : series.points) {
            point.setX(std::log10(std::max(point.x(), least)));
        }
    }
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
                          ? QObject::tr("Means and 95% intervals, %1").arg(qt(plan.seeds.text()))
                          : QObject::tr("One seed, so no intervals")};
    for (std::size_t a = 0; a < plan.axes.size(); ++a) {
        if (a != view.across && view.held[a]) {
            words.push_back(qt(plan.axes[a].path + " " + plan.axes[a].label(*view.held[a])));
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

std::vector<double> placesOf(const antenna::Axis& axis) {
    const bool numeric = isNumeric(axis);
    std::vector<double> places(axis.values.size());
    for (std::size_t i = 0; i < places.size(); ++i) {
        places[i] = numeric ? *axis.number(i) : static_cast<double>(i);
    }
    return places;
}

Plot plotOf(const Results& results, const SweepView& view) {
    const SweepPlan& plan = results.plan();
    Plot plot{.title = titleOf(plan, view),
              .y = {.title = qt(view.metric)},
              .placeholder = results.runs().empty()
                                 ? QObject::tr("No run has finished yet.")
                                 : QObject::tr("These runs have no value of this metric.")};
    if (plan.axes.empty()) {
        plot.x.categories = {QObject::tr("all runs")};
    } else {
        const antenna::Axis& axis = plan.axes[view.across];
        const bool numeric = isNumeric(axis);
        plot.x.title = qt(axis.path);
        plot.x.whole = std::ranges::all_of(placesOf(axis), [](double x) { return x == std::floor(x); });
        for (std::size_t i = 0; !numeric && i < axis.values.size(); ++i) {
            plot.x.categories.push_back(qt(axis.label(i)));
        }
    }
    const std::vector<SweepLine> lines = linesOf(plan, view);
    if (lines.size() > mostLines) {
        plot.placeholder =
            QObject::tr("That is more than %1 lines. Hold a path at one value.").arg(mostLines);
        return plot;
    }
    const bool named = !plot.x.categories.empty() && !view.byBytes;
    const auto count = static_cast<double>(lines.size());
    for (std::size_t i = 0; i < lines.size(); ++i) {
        // Side by side over a name, so that their intervals do not hide each other.
        const double shift =
            named ? (static_cast<double>(i) - (count - 1) / 2) * std::min(0.12, 0.6 / count) : 0;
        Series& series = plot.series.emplace_back(seriesOf(results, view, lines[i], shift));
        series.colour = theme().ofSeries(i);
        series.joined = !named && series.points.size() > 1;
    }
    if (view.byBytes) {
        spreadBytes(plot);
    }
    keepAxisToPossibleValues(plot, results, view.metric);
    return plot;
}

} // namespace antenna::gui
