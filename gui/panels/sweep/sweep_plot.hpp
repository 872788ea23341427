#pragma once

#include "core/experiment/results.hpp"
#include "gui/widgets/plot/plot.hpp"

namespace antenna::gui {

/// Which figures of a sweep to plot.
struct SweepView {
    std::string metric;
    /// The varied path along the bottom.
    std::size_t across = 0;
    /// For each other varied path, the one value to show; or nothing, for a line for each of its values.
    std::vector<std::optional<std::size_t>> held;
    /// Whether each point lies over its runs' `bytes_per_tick`, in place of its value of `across`.
    bool byBytes = false;

    static constexpr const char* bytesMetric = "bytes_per_tick";

    /// The headline metric against `across`, or else the first path with numbers for values, with as many
    /// lines as there are colours.
    static SweepView first(const Results& results, std::optional<std::size_t> across = {});
};

/// Where each value of a varied path lies along the bottom: at itself if all are numbers, else at 0, 1, 2...
std::vector<double> placesOf(const antenna::Axis& axis);

/// Means with their 95% intervals.
Plot plotOf(const Results& results, const SweepView& view);

} // namespace antenna::gui
