#include "core/base/text.hpp"
#include "core/tracks/cells.hpp"
#include "core/tracks/column_names.hpp"
#include "core/tracks/column_roles.hpp"
#include "core/tracks/formats.hpp"
#include "core/tracks/table_shape.hpp"

#include <fmt/core.h>

namespace antenna {
namespace {

class TableReader {
public:
    TableReader(const TableShape& shape, const TrackSource::Columns& wanted) : shape_(shape) {
        if (shape.header) {
            header_.split(shape.header->text, shape.separator);
        }
        RowReader rows(shape, shape.header.has_value());
        if (!rows.next()) {
            throw trackError(0, "has a header, but no rows");
        }
        roles_ = assignRoles(header_, rows.row(), wanted, shape.header ? shape.header->number : rows.line());
        width_ = shape.header ? header_.size() : rows.row().size();
    }

    RawTracks read(Spelling spelling) const {
        CellReader cells(spelling);
        TrackGatherer gatherer;
        TrackFileFacts facts{.layout = layout()};
        for (RowReader rows(shape_, roles_.id == 0U && shape_.header); rows.next();) {
            if (!continuesHeader(rows.row(), facts.rows == 0)) {
                ++facts.rows;
                facts.missedFixes += readRow(rows.row(), rows.line(), cells, gatherer) ? 0 : 1;
            }
        }
        if (const auto better = cells.betterSpelling(shape_.separator)) {
            gatherer = {};
            return read(*better);
        }
        facts.dated = cells.dated();
        RawTracks raw{gatherer.finish(), facts, cells.dateOrder()};
        if (roles_.geographic) {
            raw.takeAsDegrees();
        }
        return raw;
    }

private:
    /// A row of units, or the header again where files were joined.
    bool continuesHeader(const TableRow& row, bool first) const {
        return shape_.header && ((first && isUnitName(row[roles_.x]) && isUnitName(row[roles_.y])) ||
                                 row.fields() == header_.fields());
    }

    void checkWidth(const TableRow& row, std::size_t line) const {
        const std::size_t needed = std::max({roles_.time, roles_.id.value_or(0), roles_.date.value_or(0)});
        const bool endsBeforePosition = row.size() > needed && row.size() <= std::min(roles_.x, roles_.y);
        // Between spaces, a value that is left out would shift the rest.
        const std::size_t least =
            shape_.separator == ' ' ? width_ : std::max({needed, roles_.x, roles_.y}) + 1;
        if (row.filledSize() > width_ || (row.size() < least && !endsBeforePosition)) {
            const bool splitNumbers = shape_.separator == ',' && row.size() > width_;
            throw trackError(line,
                             fmt::format("has {}, but the {} has {}{}", counted(row.size(), "column"),
                                         shape_.header ? "header" : "first row", width_,
                                         splitNumbers ? "; a field with a comma in it needs quotes" : ""));
        }
    }

    /// Returns whether the row has a position.
    bool readRow(const TableRow& row, std::size_t line, CellReader& cells, TrackGatherer& gatherer) const {
        checkWidth(row, line);
        const auto x = cells.coordinate(row[roles_.x], roles_.geographic ? "lon" : "x", line);
        const auto y = cells.coordinate(row[roles_.y], roles_.geographic ? "lat" : "y", line);
        if ((!x || !y) && isMissingValue(row[roles_.time])) {
            return false;
        }
        const double time = roles_.date
                                ? cells.time(fmt::format("{} {}", row[*roles_.date], row[roles_.time]), line)
                                : cells.time(row[roles_.time], line);
        if (!x || !y) {
            return false;
        }
        const std::string_view id = roles_.id ? row[*roles_.id] : "0";
        if (id.empty()) {
            throw trackError(line, "the id is empty");
        }
        gatherer.add(id, time, {*x, *y}, line);
        return true;
    }

    std::string layout() const {
        const auto name = [&](std::size_t column) {
            return shape_.header ? inQuotes(header_[column]) : fmt::format("column {}", column);
        };
        return fmt::format("time {}{}, id {}, {} {}, {} {}", roles_.date ? name(*roles_.date) + " and " : "",
                           name(roles_.time), roles_.id ? name(*roles_.id) : "none",
                           roles_.geographic ? "lon" : "x", name(roles_.x), roles_.geographic ? "lat" : "y",
                           name(roles_.y));
    }

    TableShape shape_;
    TableRow header_;
    ColumnRoles roles_;
    std::size_t width_ = 0;
};

} // namespace

RawTracks readTable(std::string_view text, const TrackSource& source) {
    const auto shape = findTable(text, source.columns);
    if (!shape) {
        TextLine first;
        LineReader(text).nextContent(first);
        throw trackError(first.number, "found neither a header such as time,id,x,y nor a row of such values");
    }
    return TableReader(*shape, source.columns).read({source.decimal, source.dateOrder});
}

} // namespace antenna
