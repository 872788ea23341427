#pragma once

#include "core/base/csv.hpp"
#include "core/import/tracks/track_source.hpp"

#include <optional>

namespace antenna {

/// Where a table starts, below any title or comments, and how its fields are separated.
struct TableShape {
    /// A space stands for any run of spaces and tabs.
    char separator = ',';
    /// Without its `#`, if it is a comment.
    std::optional<TextLine> header;
    /// Where the rows start.
    TextLine body;
};

/// Whether a cell is a number, a date or a time of day.
bool isTableValue(std::string_view cell);

/// Nothing if the text starts with neither a known header nor a row of numbers.
std::optional<TableShape> findTable(std::string_view text, const TrackSource::Columns& wanted);

/// Steps through the rows of a table that are not blank or comments. Throws for one that cannot be split.
class RowReader {
public:
    /// With `hashStartsIds`, a full row that starts as in `#12` is not a comment.
    explicit RowReader(const TableShape& shape, bool hashStartsIds = false)
        : rest_(shape.body.onward), nextLine_(shape.body.number), separator_(shape.separator),
          hashStartsIds_(hashStartsIds) {}

    bool next();
    const TableRow& row() const { return row_; }
    std::size_t line() const { return line_; }

private:
    bool isComment(std::string_view line) const;

    std::string_view rest_;
    std::size_t nextLine_;
    char separator_;
    bool hashStartsIds_;
    std::size_t line_ = 0;

    TableRow row_;
};

} // namespace antenna
