#include "gui/panels/plots/run_plots.hpp"

#include "gui/widgets/theme/theme.hpp"
#include "gui/widgets/theme/words.hpp"

#include <functional>

namespace antenna::gui {
namespace {

/// A longer run is drawn as the means of this many stretches at most.
constexpr std::size_t mostPlottedPoints = 1000;

void addCounts(CoverCounts& total, const CoverCounts& more) {
    total.pairs += more.pairs;
    total.covered += more.covered;
    total.exact += more.exact;
}

double shareOf(std::uint64_t part, std::uint64_t whole) {
    return whole > 0 ? static_cast<double>(part) / static_cast<double>(whole) : NAN;
}

/// Calls `visit(begin, end, tick)` for each stretch of the timeline's moments, with its last tick.
template <class Visit>
void forEachStretch(const Timeline& timeline, const Visit& visit) {
    const std::size_t count = timeline.moments.size();
    const std::size_t stride = count / mostPlottedPoints + 1;
    for (std::size_t begin = 0; begin < count; begin += stride) {
        const std::size_t end = std::min(count, begin + stride);
        visit(begin, end, timeline.first + static_cast<double>(end) - 1);
    }
}

Plot plotOverTime(const QString& title, const Timeline& timeline, Tick shown) {
    constexpr Tick shortestAxis = 100;
    const TickRange ticks = timeline.ticks();
    Plot plot{.title = title, .x = {.least = ticks.first, .whole = true}};
    plot.x.most = std::max(ticks.last, ticks.first + shortestAxis);
    plot.cursor = shown < ticks.last ? std::optional<double>(shown) : std::nullopt;
    plot.placeholder = "Nothing has been measured yet.";
    return plot;
}

/// Under the title "Food", `food_lying` is just "lying".
QString keyOf(const Gauge& gauge) {
    const QString words = qt(gauge.name).replace('_', ' ');
    const QString title = qt(gauge.plot) + ' ';
    return words.startsWith(title, Qt::CaseInsensitive) ? words.mid(title.size()) : words;
}

Series gaugeSeries(const Gauge& gauge, const std::vector<double>& readings, const Timeline& timeline) {
    Series series{.name = keyOf(gauge), .colour = theme().of(gauge.colour)};
    forEachStretch(timeline, [&](std::size_t begin, std::size_t end, double tick) {
        double sum = 0;
        int count = 0;
        for (std::size_t i = begin; i < std::min(end, readings.size()); ++i) {
            sum += std::isnan(readings[i]) ? 0 : readings[i];
            count += std::isnan(readings[i]) ? 0 : 1;
        }
        series.points.emplace_back(tick, count > 0 ? sum / count : NAN);
    });
    return series;
}

/// In each stretch of moments, the sum of one figure over the sum of another.
Series ratioSeries(const QString& name, Colour colour, const Timeline& timeline, const auto& part,
                   const auto& whole) {
    Series series{.name = name, .colour = theme().of(colour)};
    forEachStretch(timeline, [&](std::size_t begin, std::size_t end, double tick) {
        std::uint64_t parts = 0;
        std::uint64_t wholes = 0;
        for (const Timeline::Moment& moment : std::span(timeline.moments).subspan(begin, end - begin)) {
            parts += std::invoke(part, moment);
            wholes += std::invoke(whole, moment);
        }
        series.points.emplace_back(tick, shareOf(parts, wholes));
    });
    return series;
}

void addTrafficPlots(std::vector<Plot>& plots, const Timeline& timeline, Tick shown) {
    using Moment = Timeline::Moment;
    Plot bytes = plotOverTime("Bytes a follower and tick", timeline, shown);
    bytes.series = {ratioSeries({}, colours::blue, timeline, &Moment::bytesSent, &Moment::followers)};
    Plot outcomes = plotOverTime("Copies a tick", timeline, shown);
    constexpr std::array<Colour, outcomeNames.size()> inks{
        colours::green, colours::sky,    colours::red, 0x94705A,      colours::grey,
        colours::grey,  colours::orange, 0x8E5BD0,     colours::blue, colours::purple};
    for (std::size_t outcome = 0; outcome < outcomeNames.size(); ++outcome) {
        const auto count = [outcome](const Moment& moment) { return moment.outcomes[outcome]; };
        if (std::ranges::any_of(timeline.moments, count)) {
            outcomes.series.push_back(ratioSeries(qt(outcomeNames[outcome]).replace('_', ' '), inks[outcome],
                                                  timeline, count,
                                                  [](const Moment& /*moment*/) { return 1U; }));
        }
    }
    if (!outcomes.series.empty()) {
        bytes.y.least = outcomes.y.least = 0;
        plots.insert(plots.end(), {std::move(bytes), std::move(outcomes)});
    }
}

} // namespace

bool hasTargets(const RunInfo& info) {
    return std::ranges::find(info.groups, Kind::Target, &Group::kind) != info.groups.end();
}

CoverCounts coverageUpTo(const History& history, Tick last) {
    const Tick warmup = history.info()->warmup;
    const TimelineView timeline = history.timeline();
    const TickRange counted = timeline->ticks().within({warmup, last});
    CoverCounts total;
    for (Tick tick = counted.first; tick <= counted.last; ++tick) {
        addCounts(total, timeline->at(tick).counts);
    }
    return total;
}

Plot coveragePlot(const History& history, Tick shown) {
    const Tick warmup = history.info()->warmup;
    const TimelineView timeline = history.timeline();
    Series now{.name = "now", .colour = blend(theme().paper, theme().faintInk, 0.4)};
    Series covered{.name = "k_coverage", .colour = theme().of(colours::blue)};
    Series exact{.name = "exact_k", .colour = theme().exact};
    CoverCounts total;
    forEachStretch(*timeline, [&](std::size_t begin, std::size_t end, double tick) {
        CoverCounts stretch;
        for (std::size_t i = begin; i < end; ++i) {
            addCounts(stretch, timeline->moments[i].counts);
            if (timeline->first + static_cast<Tick>(i) >= warmup) {
                addCounts(total, timeline->moments[i].counts);
            }
        }
        now.points.emplace_back(tick, shareOf(stretch.covered, stretch.pairs));
        covered.points.emplace_back(tick, shareOf(total.covered, total.pairs));
        exact.points.emplace_back(tick, shareOf(total.exact, total.pairs));
    });
    Plot plot = plotOverTime("Coverage", *timeline, shown);
    plot.y = {.least = 0, .most = 1};
    plot.series = {std::move(now), std::move(covered), std::move(exact)};
    return plot;
}

std::vector<Plot> runPlots(const History& history, Tick shown) {
    const std::shared_ptr<const RunInfo> info = history.info();
    std::vector<Plot> plots;
    if (hasTargets(*info)) {
        plots.push_back(coveragePlot(history, shown));
    }
    const TimelineView timeline = history.timeline();
    for (std::size_t index = 0; index < std::min(info->gauges.size(), timeline->readings.size()); ++index) {
        const Gauge& gauge = info->gauges[index];
        if (gauge.plot.empty()) {
            continue;
        }
        auto plot = std::find_if(plots.begin(), plots.end(), [title = qt(gauge.plot)](const Plot& other) {
            return other.title == title;
        });
        if (plot == plots.end()) {
            plot = plots.insert(plot, plotOverTime(qt(gauge.plot), *timeline, shown));
            plot->y.least = 0;
        }
        plot->series.push_back(gaugeSeries(gauge, timeline->readings[index], *timeline));
        const std::vector<QPointF>& points = plot->series.back().points;
        if (std::any_of(points.begin(), points.end(), [](QPointF point) { return point.y() < 0; })) {
            plot->y.least.reset();
        }
    }
    addTrafficPlots(plots, *timeline, shown);
    return plots;
}

} // namespace antenna::gui
