#pragma once

#include <optional>
#include <string>

namespace antenna {

/// One figure of a run. It has no value where there was nothing to measure.
struct Metric {
    std::string name;
    std::optional<double> value;
    /// A count or a tick, which is written without a decimal point.
    bool whole = false;
};

} // namespace antenna
