#include "gui/panels/plots/run_plots.hpp"

#include "core/run/run.hpp"
#include "gui/session/session.hpp"
#include "gui/session/summary.hpp"
#include "gui/widgets/theme/theme.hpp"
#include "gui/widgets/theme/words.hpp"

#include <functional>

namespace antenna::gui {
namespace {

/// A longer run is drawn as the means of this many stretches at most.
constexpr std::size_t mostPlottedPoints = 1000;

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

Plot plotOverTime(const QString& title, const OpenRun& run) {
    constexpr Tick shortestAxis = 100;
    const TickRange ticks = run.history()->timeline()->ticks();
    Plot plot{.title = title, .x = {.least = ticks.first, .whole = true}, .y = {.least = 0}};
    plot.x.most = std::max(ticks.last, ticks.first + shortestAxis);
    plot.cursor = run.tick() < ticks.last ? std::optional<double>(run.tick()) : std::nullopt;
    plot.placeholder = "Nothing has been measured yet.";
    for (const EventMark& mark : run.eventMarks()) {
        plot.events.push_back({static_cast<double>(mark.tick), mark.text});
    }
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
        series.points.emplace_back(tick, ratioOf(parts, wholes));
    });
    return series;
}

/// A measure of the ticks from the warm-up on, as it grows.
Series runningSeries(const QString& metric, const QColor& colour, const History& history,
                     double (Standing::*measure)() const) {
    const Tick warmup = history.info()->warmup;
    const TimelineView timeline = history.timeline();
    Series series{.name = metric, .colour = colour, .help = qt(helpOfMetric(metric.toStdString()))};
    Standing total;
    forEachStretch(*timeline, [&](std::size_t begin, std::size_t end, double tick) {
        for (std::size_t i = begin; i < end; ++i) {
            if (timeline->first + static_cast<Tick>(i) >= warmup) {
                total.add(timeline->moments[i]);
            }
        }
        series.points.emplace_back(tick, (total.*measure)());
    });
    return series;
}

/// A series of each run, under its name and in its colour.
std::vector<Series> comparedSeries(Session& session, const std::function<Series(const History&)>& seriesOf) {
    std::vector<Series> all;
    for (const OpenRun* run : session.runs()) {
        all.push_back(seriesOf(*run->history()));
        all.back().name = session.nameOf(*run);
        all.back().colour = session.colourOf(*run);
    }
    return all;
}

void addTrafficPlots(std::vector<Plot>& plots, Session& session) {
    using Moment = Timeline::Moment;
    const auto bytesOf = [](const History& history) {
        Series series =
            ratioSeries({}, colours::blue, *history.timeline(), &Moment::bytesSent, &Moment::followers);
        series.help = "The bytes sent on that tick, for each follower.";
        return series;
    };
    Plot bytes = plotOverTime(session.history()->info()->claimsAny() ? "Claimed bytes a follower and tick"
                                                                     : "Bytes a follower and tick",
                              session.active());
    bytes.series =
        session.comparing() ? comparedSeries(session, bytesOf) : std::vector{bytesOf(*session.history())};
    Plot outcomes = plotOverTime("Copies a tick", session.active());
    const TimelineView still = session.history()->timeline();
    const Timeline& timeline = *still;
    constexpr std::array<Colour, outcomeNames.size()> inks{
        colours::green,  colours::sky, colours::red,  0x94705A,        colours::grey, colours::grey,
        colours::orange, 0x8E5BD0,     colours::blue, colours::purple, 0x7A7A00};
    for (std::size_t outcome = 0; outcome < outcomeNames.size(); ++outcome) {
        const auto count = [outcome](const Moment& moment) { return moment.outcomes[outcome]; };
        if (std::ranges::any_of(timeline.moments, count)) {
            outcomes.series.push_back(ratioSeries(qt(outcomeNames[outcome]).replace('_', ' '), inks[outcome],
                                                  timeline, count,
                                                  [](const Moment& /*moment*/) { return 1U; }));
        }
    }
    if (!outcomes.series.empty() || session.comparing()) {
        plots.push_back(std::move(bytes));
    }
    if (!outcomes.series.empty()) {
        plots.push_back(std::move(outcomes));
    }
}

} // namespace

Plot coveragePlot(Session& session) {
    const auto covered = [](const History& history) {
        return runningSeries("k_coverage", theme().of(colours::blue), history, &Standing::coverage);
    };
    Plot plot = plotOverTime("Coverage", session.active());
    plot.y.most = 1;
    if (session.comparing()) {
        plot.series = comparedSeries(session, covered);
        plot.placeholder = QString("It is measured from tick %1.").arg(session.history()->info()->warmup);
        return plot;
    }
    const History& history = *session.history();
    Series now = ratioSeries(
        "now", colours::grey, *history.timeline(),
        [](const Timeline::Moment& moment) { return moment.counts.covered; },
        [](const Timeline::Moment& moment) { return moment.counts.pairs; });
    now.colour = blend(theme().paper, theme().faintInk, 0.4);
    now.help = "The share of targets that have K followers on that tick alone.";
    plot.series = {std::move(now), covered(history),
                   runningSeries("exact_k", theme().exact, history, &Standing::exactK)};
    return plot;
}

std::vector<Plot> runPlots(Session& session) {
    const History& history = *session.history();
    const std::shared_ptr<const RunInfo> info = history.info();
    std::vector<Plot> plots;
    if (hasTargets(*info)) {
        plots.push_back(coveragePlot(session));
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
            plot = plots.insert(plot, plotOverTime(qt(gauge.plot), session.active()));
        }
        plot->series.push_back(gaugeSeries(gauge, timeline->readings[index], *timeline));
        plot->series.back().help = qt(helpOfMetric(gauge.name, &session.catalogue()));
        const std::vector<QPointF>& points = plot->series.back().points;
        if (std::any_of(points.begin(), points.end(), [](QPointF point) { return point.y() < 0; })) {
            plot->y.least.reset();
        }
    }
    addTrafficPlots(plots, session);
    return plots;
}

} // namespace antenna::gui
