#include "core/base/text.hpp"
#include "core/import/tracks/believability.hpp"
#include "core/import/tracks/cells.hpp"
#include "core/import/tracks/raw_tracks.hpp"
#include "core/import/tracks/table_shape.hpp"

#include <fmt/core.h>

namespace antenna {
namespace {

enum MotColumn : std::size_t { MotFrame, MotId, MotLeft, MotTop, MotWidth, MotHeight, MotFlag, MotX, MotY };
enum VaticColumn : std::size_t {
    VaticId,
    VaticLeft,
    VaticTop,
    VaticRight,
    VaticBottom,
    VaticFrame,
    VaticLost
};

constexpr std::size_t motColumnsWithClass = 9;
constexpr std::size_t motColumnsWithWorld = 10;

std::optional<Vec2> motPosition(const TableRow& row, std::size_t line, CellReader& cells,
                                TrackSource::Format format) {
    if (format == TrackSource::Format::MotWorld) {
        const auto x = cells.coordinate(row[MotX], "x", line);
        const auto y = cells.coordinate(row[MotY], "y", line);
        return x && y && (*x != -1 || *y != -1) ? std::optional(Vec2{*x, *y}) : std::nullopt;
    }
    const bool vatic = format == TrackSource::Format::Vatic;
    const std::size_t first = vatic ? std::size_t{VaticLeft} : std::size_t{MotLeft};
    const auto left = cells.coordinate(row[first], "the box's left", line);
    const auto top = cells.coordinate(row[first + 1], "the box's top", line);
    const auto across = cells.coordinate(row[first + 2], vatic ? "the box's right" : "the box's width", line);
    const auto down = cells.coordinate(row[first + 3], vatic ? "the box's bottom" : "the box's height", line);
    if (!left || !top || !across || !down) {
        return std::nullopt;
    }
    // Pixels count downward.
    return vatic ? Vec2{(*left + *across) / 2, 0 - *down} : Vec2{*left + *across / 2, 0 - (*top + *down)};
}

/// The seventh column is a flag in ground truth, but a score or always 0 in what trackers write.
bool hasMotFlags(const TableShape& shape, TrackSource::Decimal decimal) {
    bool anySet = false;
    for (RowReader rows(shape); rows.next();) {
        const std::size_t width = rows.row().filledSize();
        const double flag = parseCellNumber(rows.row()[MotFlag], decimal).value_or(CellNumber{}).value;
        if (width != motColumnsWithClass && flag != 0 && flag != 1) {
            return false;
        }
        anySet = anySet || (flag != 0 && width >= motColumnsWithClass);
    }
    return anySet;
}

RawTracks readBoxRows(const TableShape& shape, const TrackSource& source, TrackSource::Format format,
                      Spelling spelling) {
    const bool vatic = format == TrackSource::Format::Vatic;
    const bool flagged = !vatic && hasMotFlags(shape, spelling.decimal);
    TrackFileFacts facts{.layout = format == TrackSource::Format::MotWorld ? "mot, world x and y"
                                   : vatic                                 ? "vatic, the foot of each box"
                                                                           : "mot, the foot of each box"};
    CellReader cells(spelling);
    TrackGatherer gatherer(source);
    std::size_t width = 0;
    for (RowReader rows(shape); rows.next(); ++facts.rows) {
        const TableRow& row = rows.row();
        const std::size_t line = rows.line();
        width = width > 0 ? width : row.filledSize();
        if (width <= MotHeight) {
            throw trackError(line, fmt::format("has {}, but a row starts with {}", counted(width, "column"),
                                               vatic ? "id left top right bottom frame"
                                                     : "frame,id,left,top,width,height"));
        }
        // A label may be several words.
        if (vatic ? row.size() <= VaticFrame : row.size() < width || row.filledSize() > width) {
            throw trackError(
                line, fmt::format("has {}, but the first row has {}", counted(row.size(), "column"), width));
        }
        const double time = cells.time(vatic ? row[VaticFrame] : row[MotFrame], line);
        const std::string_view id = vatic ? row[VaticId] : row[MotId];
        const bool unnamed = cells.coordinate(id, "the id", line).value_or(-1) < 0;
        if (unnamed) {
            ++facts.unnamedRows;
        } else if (vatic ? cells.coordinate(row[VaticLost], "lost", line) == 1
                         : flagged && cells.coordinate(row[MotFlag], "the flag", line) == 0) {
            ++facts.ignoredRows;
            gatherer.addAbsence(id, time);
        } else if (const auto position = motPosition(row, line, cells, format)) {
            gatherer.add(id, time, *position, line);
        } else {
            ++facts.missedFixes;
        }
    }
    if (const auto better = cells.betterSpelling(shape.separator)) {
        gatherer = TrackGatherer(source);
        return readBoxRows(shape, source, format, *better);
    }
    if (facts.rows > 0 && facts.unnamedRows == facts.rows) {
        throw trackError(0, "no row has an id: these are detections, not tracks");
    }
    facts.dated = cells.dated();
    return gatherer.finish(facts);
}

} // namespace

RawTracks readBoxes(std::string_view text, const TrackSource& source, TrackSource::Format format) {
    const auto shape = findTable(text, {});
    if (!shape) {
        throw trackError(0, "has no rows of boxes, such as frame,id,left,top,width,height");
    }
    const Spelling spelling{source.decimal, source.dateOrder};
    // One choice holds for the whole file, or metres and pixels would mix.
    std::optional<RawTracks> raw;
    if (RowReader rows(*shape);
        format == TrackSource::Format::Mot && rows.next() && rows.row().filledSize() == motColumnsWithWorld) {
        raw = readBoxRows(*shape, source, TrackSource::Format::MotWorld, spelling);
    }
    if (!raw || raw->tracks.empty() || Believability(*raw).hasLabelsForX()) {
        raw = readBoxRows(*shape, source, format, spelling);
    }
    if (source.format == TrackSource::Format::Auto && Believability(*raw).isScattered()) {
        throw trackError(
            0,
            fmt::format(
                R"(read as {}, the tracks are very short, or jump about; if that is right, set "format": "{}", and else "columns")",
                raw->file.layout, format == TrackSource::Format::Vatic ? "vatic" : "mot"));
    }
    return std::move(*raw);
}

} // namespace antenna
