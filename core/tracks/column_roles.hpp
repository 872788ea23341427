#pragma once

#include "core/tracks/rows.hpp"
#include "core/tracks/track_source.hpp"

namespace antenna {

/// Which column of a table holds what.
struct ColumnRoles {
    std::size_t time = 0;
    /// Without one, the whole table is one track.
    std::optional<std::size_t> id;
    std::size_t x = 0;
    std::size_t y = 0;
    /// The day, where `time` holds only the time of day.
    std::optional<std::size_t> date;
    /// Whether x and y are longitude and latitude.
    bool geographic = false;
    /// Further columns whose names would do for the id.
    std::vector<std::size_t> rivalIds;
};

/// Throws InputError, for `line`, unless each role but the id has exactly one column. `header` is empty if
/// there is none.
ColumnRoles assignRoles(const TableRow& header, const TableRow& firstRow, const TrackSource::Columns& wanted,
                        std::size_t line);

/// As a scenario has them: `"columns": {"id": "bird"}`.
std::string columnsText(const TrackSource::Columns& columns);
/// By its name, if a message can show that and no other column has it.
Column columnAt(const TableRow& header, std::size_t index);

} // namespace antenna
