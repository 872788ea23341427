#pragma once

#include "core/tracks/track_source.hpp"

#include <string_view>

namespace antenna {

/// A number as a spreadsheet in any country writes it.
struct CellNumber {
    double value = 0;
    /// The decimal mark that the text shows; `Auto` if it has no mark.
    TrackSource::Decimal mark = TrackSource::Decimal::Auto;
    /// As in 1,234 or 1.234, where the mark might group thousands instead.
    bool doubtful = false;
};

/// With `Auto`, a doubtful mark is taken as the decimal mark.
std::optional<CellNumber> parseCellNumber(std::string_view text, TrackSource::Decimal decimal);

} // namespace antenna
