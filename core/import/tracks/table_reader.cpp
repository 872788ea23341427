#include "core/base/text.hpp"
#include "core/import/tracks/believability.hpp"
#include "core/import/tracks/cells.hpp"
#include "core/import/tracks/columns.hpp"
#include "core/import/tracks/raw_tracks.hpp"
#include "core/import/tracks/table_shape.hpp"

#include <fmt/core.h>

#include <span>

namespace antenna {
namespace {

/// Reads a table with one choice of columns.
class TableReader {
public:
    TableReader(const TableShape& shape, const TrackSource& source) : shape_(shape), source_(&source) {
        if (shape.header) {
            header_.split(shape.header->text, shape.separator);
        }
        RowReader rows(shape, shape.header.has_value());
        if (!rows.next()) {
            throw trackError(0, "has a header, but no rows");
        }
        roles_ = assignRoles(header_, rows.row(), source.columns,
                             shape.header ? shape.header->number : rows.line());
        width_ = shape.header ? header_.size() : rows.row().size();
        const ColumnList visible = columnsNamed(header_, "visible");
        visible_ = visible.empty() ? std::nullopt : std::optional(visible[0]);
    }

    /// Asks where the data speaks against a column that was guessed.
    RawTracks readChecked() {
        if (!roles_.rivalIds.empty()) {
            askWhichId();
        }
        RawTracks raw = read();
        const TrackSource::Columns& named = source_->columns;
        if (const auto better = shape_.header ? std::nullopt : betterRoles(raw)) {
            throw trackError(0, fmt::format("has no header, and does not seem to be time, id, x, y; set {}, "
                                            "which fits the data better, or else {}",
                                            withRoles(*better).columns(roles_.geographic),
                                            columns(roles_.geographic)));
        }
        if (roles_.id && !named.id && Believability(raw).hasTrackForEachRow()) {
            if (!named.time || !(named.x || named.lon) || !(named.y || named.lat)) {
                throw trackError(
                    0,
                    fmt::format(
                        R"(each row would be a track of its own ({}); name the id with "columns": {{"id": ...}}, or the other three for a single track)",
                        layout()));
            }
            roles_.id.reset();
            raw = read();
        }
        const Believability belief(raw);
        if (!shape_.header && ((belief.isScattered() && roles_.id && !named.id) ||
                               (belief.hasOneX() && width_ > 4 && !named.x && !named.lon))) {
            throw trackError(0, fmt::format("has no header, and as time, id, x, y {}; if that is right, set "
                                            "{}, and else the columns that are",
                                            belief.isScattered() ? "its tracks are very short, or jump about"
                                                                 : "its x never changes",
                                            columns(roles_.geographic)));
        }
        if (!roles_.geographic && !named.x && !source_->crs && belief.looksLikeDegrees()) {
            throw trackError(
                0,
                fmt::format(
                    R"(x and y look like longitude and latitude; if they are, in that order, set {}; if they are lengths, set "crs": "plain")",
                    columns(true)));
        }
        raw.file.located = roles_.geographic;
        return raw;
    }

    /// The columns that suit a table without a header best.
    std::string likelyColumns() const {
        return withRoles(betterRoles(read()).value_or(roles_)).columns(false);
    }

    /// The present choice, as a scenario would force it.
    std::string columns(bool geographic) const {
        TrackSource::Columns all{.time = columnAt(header_, roles_.time)};
        all.id = roles_.id ? std::optional(columnAt(header_, *roles_.id)) : std::nullopt;
        (geographic ? all.lon : all.x) = columnAt(header_, roles_.x);
        (geographic ? all.lat : all.y) = columnAt(header_, roles_.y);
        return columnsText(all);
    }

private:
    /// Without a header there may be no id, or it may come before the time, or a height between x and y.
    std::optional<ColumnRoles> betterRoles(const RawTracks& raw) const {
        const Believability usual(raw);
        const bool unnamed = source_->columns == TrackSource::Columns{};
        if (unnamed && roles_.id && usual.hasFractionalIds()) {
            return ColumnRoles{.time = roles_.time, .x = *roles_.id, .y = roles_.x, .date = roles_.date};
        }
        std::optional<ColumnRoles> better;
        if (ColumnRoles roles = roles_; unnamed && ++roles.y + 1 < width_ && usual.hasOneY()) {
            const auto rival = withRoles(roles).tryRead();
            better = rival && !Believability(*rival).hasOneY() ? std::optional(roles) : std::nullopt;
        }
        // Tracks as smooth as this spare a second reading.
        constexpr double beyondDoubt = 0.01;
        if (ColumnRoles roles = better.value_or(roles_); roles.id && !source_->columns.time &&
                                                         !source_->columns.id && !raw.file.dated &&
                                                         usual.scatter() > beyondDoubt) {
            std::swap(roles.time, *roles.id);
            const auto rival = withRoles(roles).tryRead();
            const auto isNumbered = [](const RecordedTrack& track) {
                return parseUnsigned(track.id).has_value();
            };
            if (rival && Believability(*rival).beats(usual) &&
                std::ranges::all_of(rival->tracks, isNumbered)) {
                return roles;
            }
        }
        return better;
    }

    /// Advises the first that the data does not speak against.
    [[noreturn]] void askWhichId() const {
        constexpr std::size_t mostTried = 5;
        ColumnList ids{roles_.id.value_or(0)};
        ids.insert(ids.end(), roles_.rivalIds.begin(), roles_.rivalIds.end());
        ColumnRoles roles = roles_;
        // Coarse times must not count against the right id.
        TrackSource lenient = *source_;
        lenient.keepFirst = true;
        lenient.noId = lenient.noId.value_or("");
        std::size_t best = ids[0];
        double least = 1;
        for (const std::size_t id : std::span(ids).first(std::min(ids.size(), mostTried))) {
            roles.id = id;
            TableReader other = withRoles(roles);
            other.source_ = &lenient;
            const auto raw = other.tryRead();
            if (const double scatter = raw ? Believability(*raw).scatter() : 1; scatter < least) {
                best = id;
                least = scatter / 2;
            }
        }
        TrackSource::Columns advised = source_->columns;
        advised.id = columnAt(header_, best);
        throw trackError(shape_.header.value_or(TextLine{}).number,
                         fmt::format("both {} and {} could be the id; for {}, set {}",
                                     inQuotes(header_[ids[0]]),
                                     inQuotes(header_[best == ids[0] ? ids[1] : best]),
                                     inQuotes(header_[best]), columnsText(advised)));
    }

    TableReader withRoles(const ColumnRoles& roles) const {
        TableReader other(shape_, *source_);
        other.roles_ = roles;
        return other;
    }

    std::optional<RawTracks> tryRead() const try { return read(); } catch (const InputError&) {
        return std::nullopt;
    }

    RawTracks read() const { return read({source_->decimal, source_->dateOrder}); }

    RawTracks read(Spelling spelling) const {
        CellReader cells(spelling);
        TrackGatherer gatherer(*source_);
        TrackFileFacts facts{.layout = layout()};
        RowReader rows(shape_, roles_.id == 0U && shape_.header);
        while (rows.next()) {
            const TableRow& row = rows.row();
            if (continuesHeader(row, facts.rows == 0)) {
                continue;
            }
            ++facts.rows;
            checkWidth(row, rows.line());
            // Movebank hides its outliers, and names no animal while a tag is on none.
            if (visible_ && lowerCase(row[*visible_]) == "false") {
                ++facts.ignoredRows;
            } else if (visible_ && roles_.id && row[*roles_.id].empty()) {
                ++facts.unnamedRows;
            } else {
                facts.missedFixes += readRow(row, rows.line(), cells, gatherer) ? 0 : 1;
            }
        }
        if (const auto better = cells.betterSpelling(shape_.separator)) {
            gatherer = TrackGatherer(*source_);
            return read(*better);
        }
        facts.dated = cells.dated();
        RawTracks raw = gatherer.finish(facts);
        raw.dateOrder = cells.dateOrder();
        return raw;
    }

    /// A row of longer names or of units, or the header again where files were joined.
    bool continuesHeader(const TableRow& row, bool first) const {
        const auto isName = [&](std::size_t column) {
            return !isTableValue(row[column]) && !isMissingValue(row[column]);
        };
        return shape_.header &&
               ((first && isName(roles_.x) && isName(roles_.y) && !isTableValue(row[roles_.time])) ||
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
        const auto x = cells.coordinate(row[roles_.x], roles_.geographic ? "lon" : "x", line);
        const auto y = cells.coordinate(row[roles_.y], roles_.geographic ? "lat" : "y", line);
        if ((!x || !y) && isMissingValue(row[roles_.time])) {
            return false;
        }
        const double time = roles_.date
                                ? cells.time(fmt::format("{} {}", row[*roles_.date], row[roles_.time]), line)
                                : cells.time(row[roles_.time], line);
        // Ships send this place when they have no fix.
        if (!x || !y || (roles_.geographic && x == 181 && y == 91)) {
            return false;
        }
        gatherer.add(roles_.id ? row[*roles_.id] : "0", time, {*x, *y}, line);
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
    const TrackSource* source_;
    TableRow header_;
    ColumnRoles roles_;
    std::size_t width_ = 0;
    std::optional<std::size_t> visible_;
};

TableShape shapeOfTable(std::string_view text, const TrackSource& source) {
    const auto shape = findTable(text, source.columns);
    if (!shape) {
        TextLine first;
        LineReader(text).nextContent(first);
        throw trackError(first.number, "found neither a header such as time,id,x,y nor a row of such values");
    }
    return *shape;
}

} // namespace

RawTracks readTable(std::string_view text, const TrackSource& source) {
    return TableReader(shapeOfTable(text, source), source).readChecked();
}

std::string likelyColumns(std::string_view text, const TrackSource& source) try {
    return TableReader(shapeOfTable(text, source), source).likelyColumns();
} catch (const InputError&) {
    return R"("columns": {"time": ..., "id": ..., "x": ..., "y": ...})";
}

} // namespace antenna
