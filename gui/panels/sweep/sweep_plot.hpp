#pragma once

#include "core/experiment/results.hpp"
#include "core/scenario/catalogue.hpp"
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
    bool logX = false;
    bool logY = false;
    /// The user's words, by "x", "y", "title" or a line's own name.
    std::map<QString, QString> labels;

    friend bool operator==(const SweepView&, const SweepView&) = default;

    static constexpr const char* bytesMetric = "bytes_per_tick";

    /// The headline metric against `across`, or else the first path with numbers for values, with as many
    /// lines as there are colours.
    static SweepView first(const Results& results, std::optional<std::size_t> across = {});
    /// As --metric, --against, --label and --log ask. Throws InputError.
    static SweepView asked(const Results& results, FunctionRef<QString(const char*)> option);
};

/// Means with their 95% intervals. A point's key is its combination.
Plot plotOf(const Results& results, const SweepView& view, const Catalogue& catalogue);

} // namespace antenna::gui
