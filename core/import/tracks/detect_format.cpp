#include "core/base/text.hpp"
#include "core/import/tracks/cells.hpp"
#include "core/import/tracks/raw_tracks.hpp"
#include "core/import/tracks/table_shape.hpp"

#include <fmt/core.h>

#include <array>
#include <set>

namespace antenna {
namespace {

constexpr int linesToDetect = 50;

bool looksLikeNs2(std::string_view text) {
    LineReader lines(text);
    TextLine line;
    for (int i = 0; i < linesToDetect && lines.nextContent(line); ++i) {
        const std::string_view word = takeWord(line.text);
        if (word.starts_with("$node_(") || word == "$ns_" || word == "$ns" || word == "$god_") {
            return true;
        }
    }
    return false;
}

/// The lengths of the first lines, if each is numbers in groups of `size` whose first never decreases.
std::set<std::size_t> waypointLineLengths(std::string_view text, std::size_t size) {
    std::set<std::size_t> lengths;
    LineReader lines(text);
    TextLine line;
    for (int i = 0; i < linesToDetect && lines.nextContent(line); ++i) {
        std::size_t count = 0;
        double time = 0;
        for (auto word = takeWord(line.text); !word.empty(); word = takeWord(line.text), ++count) {
            const auto number = parseNumber(word);
            if (!number || (count % size == 0 && *number < time)) {
                return {};
            }
            time = count % size == 0 ? *number : time;
        }
        if (count % size != 0) {
            return {};
        }
        lengths.insert(count);
    }
    return lengths;
}

/// Whether each of the first rows passes a test, which gets the number in any column, or else NaN.
template <class Test>
bool firstRowsPass(const TableShape& shape, const Test& test) {
    RowReader rows(shape);
    const auto at = [&](std::size_t column) {
        return parseCellNumber(rows.row()[column], TrackSource::Decimal::Auto)
            .value_or(CellNumber{NAN})
            .value;
    };
    for (int i = 0; i < linesToDetect && rows.next(); ++i) {
        if (!test(at)) {
            return false;
        }
    }
    return true;
}

/// A whole frame and id, and a box whose sides are at least `least`. A bad cell is left for the reader to
/// name.
bool holdsBoxes(const TableShape& shape, double least) {
    return firstRowsPass(shape, [&](const auto& at) {
        return !(at(0) > std::floor(at(0)) || at(1) > std::floor(at(1)) || at(4) < least || at(5) < least);
    });
}

/// An id, two corners, a frame and three flags; and a label, or else frames that count up.
bool holdsVaticRows(const TableShape& shape) {
    std::optional<double> lastFrame;
    int lead = 0;
    const auto fits = [&](const auto& at) {
        const auto isFlag = [&](std::size_t column) { return at(column) == 0 || at(column) == 1; };
        lead += lastFrame == at(5) - 1 ? 1 : -1;
        lastFrame = at(5);
        return at(1) <= at(3) && at(2) <= at(4) && isFlag(6) && isFlag(7) && isFlag(8) && std::isnan(at(9));
    };
    RowReader rows(shape);
    return firstRowsPass(shape, fits) && rows.next() && (lead > 0 || !rows.row()[9].empty());
}

/// A file without a header.
TrackSource::Format formatOfNumbers(std::string_view text, const TableShape& shape, const std::string& name,
                                    const TrackSource& source) {
    constexpr std::size_t widestMot = 10;
    for (const std::size_t size : {3U, 4U}) {
        const auto lengths = waypointLineLengths(text, size);
        if (!lengths.empty() && (*lengths.rbegin() > widestMot || (lengths.size() > 1 && size == 3))) {
            return TrackSource::Format::BonnMotion;
        }
    }
    RowReader rows(shape);
    const std::size_t width = rows.next() ? rows.row().filledSize() : 0;
    const bool waypoints = !waypointLineLengths(text, 3).empty();
    const auto& cells = rows.row().fields();
    const auto filled =
        std::count_if(cells.begin(), cells.end(), [](std::string_view cell) { return !cell.empty(); });
    if (filled <= 5 && !waypoints) {
        return TrackSource::Format::Table;
    }
    if (holdsVaticRows(shape)) {
        return TrackSource::Format::Vatic;
    }
    const bool boxes = width >= 6 && holdsBoxes(shape, 0);
    const bool motName = name.ends_with("gt.txt") || name.ends_with("det.txt");
    if (width >= 6 && (motName || (boxes && !waypoints && (width == widestMot || width == widestMot - 1)))) {
        return TrackSource::Format::Mot;
    }
    constexpr double fewPixels = 2;
    const bool pixels = boxes && holdsBoxes(shape, fewPixels) && firstRowsPass(shape, [](const auto& at) {
                            return !std::isnan(at(0) + at(1) + at(2));
                        });
    throw trackError(
        rows.line(),
        fmt::format("cannot tell what {} without a header hold; set {}{}{} with the index of each, from 0",
                    counted(width, "column"),
                    pixels ? R"("format": "mot" if they start with frame,id,left,top,width,height, or )" : "",
                    waypoints ? R"("format": "bonnmotion" if they are t x y again and again, or )" : "",
                    likelyColumns(text, source)));
}

} // namespace

bool looksLikeXml(std::string_view text) {
    constexpr std::array starts{"<?xml", "<!--", "<gpx", "<fcd-export"};
    return std::ranges::any_of(starts, [&](const char* start) { return trimmed(text).starts_with(start); });
}

bool looksLikeTracks(std::string_view text) {
    return looksLikeNs2(text) || findTable(text, {});
}

TrackSource::Format detectFormat(std::string_view text, const TrackSource& source) {
    std::string name = lowerCase(source.file);
    name.resize(name.size() - (name.ends_with(".gz") ? 3 : 0));

    if (looksLikeXml(text)) {
        return TrackSource::Format::Xml;
    }
    if (looksLikeNs2(text) || name.ends_with(".ns_movements")) {
        return TrackSource::Format::Ns2;
    }
    if (source.columns != TrackSource::Columns{}) {
        return TrackSource::Format::Table;
    }
    if (name.ends_with(".movements") || text.starts_with("#3D\n") || source.dimensions == 3) {
        return TrackSource::Format::BonnMotion;
    }
    const auto shape = findTable(text, source.columns);
    return !shape || shape->header ? TrackSource::Format::Table : formatOfNumbers(text, *shape, name, source);
}

} // namespace antenna
