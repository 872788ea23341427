#pragma once

#include "core/base/csv.hpp"
#include "core/import/tracks/track_source.hpp"

namespace antenna {

/// A header names a role if it is one of the stems, perhaps after a prefix and before a suffix.
struct RoleNames {
    std::string_view key;
    std::string_view stems;
    std::string_view prefixes;
    std::string_view suffixes;
};

inline constexpr std::string_view placePrefixes =
    "pos position location gps coord center centre centroid utm world";
inline constexpr std::string_view placeSuffixes =
    "pos position est coord coordinate center centre m cm mm km px deg";

inline constexpr RoleNames timeNames{"time", "t time timestamp datetime frame tick step timestep seconds",
                                     "gps utc position", "id no num number idx index s sec ms utc"};
inline constexpr RoleNames idNames{
    "id",
    "id track trajectory traj individual individuallocalidentifier agent animal ped "
    "pedestrian pers person object obj particle vehicle node target mmsi",
    "", "id no num number idx index"};
/// These count only where no column has a surer name.
inline constexpr RoleNames lesserIdNames{"id", "name tag taglocalidentifier", "", "id"};
inline constexpr RoleNames dateNames{"time", "date day", "gps utc", "utc"};
inline constexpr RoleNames xNames{"x", "x easting", placePrefixes, placeSuffixes};
inline constexpr RoleNames yNames{"y", "y northing", placePrefixes, placeSuffixes};
/// A camera's poses, as the TUM benchmark writes them. These too count only where no column has a surer name.
inline constexpr RoleNames lesserXNames{"x", "tx", "", ""};
inline constexpr RoleNames lesserYNames{"y", "ty", "", ""};
inline constexpr RoleNames lonNames{"lon", "lon long lng longitude", "location gps decimal", "deg"};
inline constexpr RoleNames latNames{"lat", "lat latitude", "location gps decimal", "deg"};

using ColumnList = std::vector<std::size_t>;

ColumnList columnsFor(const TableRow& header, const RoleNames& role);
/// Those with the exact name, else with it in another letter case, else with other punctuation or a unit.
ColumnList columnsNamed(const TableRow& header, std::string_view wanted);

/// How many of time, id and the two coordinates a row has names for.
int namedRoles(const TableRow& row, const TrackSource::Columns& wanted);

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
