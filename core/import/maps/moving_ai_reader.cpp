#include "core/base/text.hpp"
#include "core/import/maps/cells.hpp"
#include "core/import/maps/formats.hpp"

#include <fmt/core.h>

namespace antenna::maps {
namespace {

/// The lines of a text that are not blank.
struct MapLines {
    std::string_view rest;
    std::size_t number = 0;

    /// Empty at the end.
    std::string_view next() {
        std::string_view line;
        for (; line.empty() && !rest.empty(); ++number) {
            const std::size_t end = std::min(rest.find('\n'), rest.size() - 1) + 1;
            line = trimmed(rest.substr(0, end));
            rest.remove_prefix(end);
        }
        return line;
    }

    [[noreturn]] void refuse(std::string text) const {
        throw InputError(Problem{.line = number, .text = std::move(text)});
    }
};

Cells cellsInHeader(MapLines& lines) {
    std::optional<std::uint64_t> width;
    std::optional<std::uint64_t> height;
    for (std::string line; (line = lowerCase(lines.next())) != "map";) {
        const std::size_t space = std::min(line.find_first_of(" \t"), line.size());
        const std::string key = line.substr(0, space);
        if (key == "width" || key == "height") {
            (key == "width" ? width : height) = parseUnsigned(trimmed(line.substr(space)));
        } else if (key != "type") {
            lines.refuse(
                R"(a Moving AI map begins with the lines "type octile", "height H", "width W" and "map")");
        }
    }
    if (!width || !height) {
        lines.refuse(fmt::format("the header gives no whole number for the {}", width ? "height" : "width"));
    }
    return {*width, *height};
}

} // namespace

RawMap readMovingAi(std::string_view text) {
    MapLines lines{text};
    Cells cells = cellsInHeader(lines);
    for (std::size_t row = 0; row < cells.rows; ++row) {
        const std::string_view line = lines.next();
        if (line.empty()) {
            lines.refuse(
                fmt::format("it ends after {}, but its height is {}", counted(row, "row"), cells.rows));
        }
        if (const std::size_t odd = line.find_first_not_of(".GS@OTW"); odd != std::string_view::npos) {
            lines.refuse(fmt::format("column {} is neither free (. G S) nor blocked (@ O T W)", odd + 1));
        }
        if (line.size() != cells.columns) {
            lines.refuse(fmt::format("this row has {}, but the width is {}", counted(line.size(), "cell"),
                                     cells.columns));
        }
        for (std::size_t column = 0; column < cells.columns; ++column) {
            const char cell = line[column];
            cells.blocked[row * cells.columns + column] = cell != '.' && cell != 'G' && cell != 'S';
        }
    }
    if (!lines.next().empty()) {
        lines.refuse(fmt::format("it has more rows than its height of {}", cells.rows));
    }
    RawMap map = mapOfCells(cells, {}, 1, Steps::Keep);
    map.description = fmt::format("a Moving AI map of {} x {} cells", cells.columns, cells.rows);
    return map;
}

} // namespace antenna::maps
