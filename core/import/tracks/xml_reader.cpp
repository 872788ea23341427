#include "core/base/stop.hpp"
#include "core/base/text.hpp"
#include "core/import/tracks/believability.hpp"
#include "core/import/tracks/cells.hpp"
#include "core/import/tracks/raw_tracks.hpp"

#include <fmt/core.h>
#include <pugixml.hpp>

#include <set>
#include <utility>

namespace antenna {
namespace {

/// Without a namespace's prefix.
std::string_view localName(pugi::xml_node node) {
    const std::string_view name = node.name();
    return name.substr(name.find(':') + 1);
}

std::vector<pugi::xml_node> childrenNamed(pugi::xml_node parent, std::string_view name) {
    std::vector<pugi::xml_node> found;
    for (const pugi::xml_node child : parent) {
        if (localName(child) == name) {
            found.push_back(child);
        }
    }
    return found;
}

std::string_view childText(pugi::xml_node parent, std::string_view name) {
    return trimmed(
        parent.find_child([&](pugi::xml_node child) { return localName(child) == name; }).text().get());
}

class XmlTrackReader {
public:
    XmlTrackReader(std::string_view text, const TrackSource& source)
        : text_(text), source_(source), gatherer_(source),
          cells_({TrackSource::Decimal::Point, source.dateOrder}) {}

    RawTracks read() {
        pugi::xml_document document;
        const auto parsed =
            document.load_buffer(text_.data(), text_.size(), pugi::parse_default, pugi::encoding_utf8);
        if (parsed.status == pugi::status_out_of_memory) {
            throw std::bad_alloc();
        }
        if (!parsed) {
            const bool cut =
                trimmed(text_.substr(offsetInText(parsed.offset))).find('\n') == std::string_view::npos;
            throw trackError(lineAt(parsed.offset),
                             fmt::format("is not valid XML: {}{}", lowerCase(parsed.description()),
                                         cut ? "; it may be cut short" : ""));
        }
        const std::string_view root = localName(document.document_element());
        if (root != "gpx" && root != "fcd-export") {
            throw trackError(
                0,
                fmt::format("is XML with the root {}; tracks are read from GPX, and from SUMO's --fcd-output",
                            inQuotes(root)));
        }
        // Files that were joined have several roots.
        for (const pugi::xml_node each : childrenNamed(document, root)) {
            root == "gpx" ? readGpx(each) : readSumo(each);
        }
        return finish(root == "gpx");
    }

private:
    void readGpx(pugi::xml_node root) {
        for (const pugi::xml_node track : childrenNamed(root, "trk")) {
            const std::string number = std::to_string(names_.size() + 1);
            std::string id = plainId(childText(track, "name").empty() ? number : childText(track, "name"));
            while (!names_.insert(id).second) {
                id += " #" + number;
            }
            // A new segment begins where reception was lost, or the receiver was off.
            std::optional<double> last;
            for (const pugi::xml_node segment : childrenNamed(track, "trkseg")) {
                std::optional<double> beforeBreak = last;
                for (const pugi::xml_node point : childrenNamed(segment, "trkpt")) {
                    const auto time = add(id, childText(point, "time"), point, "lon", "lat");
                    if (time && beforeBreak) {
                        gatherer_.addAbsence(id, (*std::exchange(beforeBreak, std::nullopt) + *time) / 2);
                    }
                    last = time ? time : last;
                }
            }
        }
    }

    /// Each step lists all that are on the road, so one that is left out is absent.
    void readSumo(pugi::xml_node root) {
        std::set<std::string> before;
        for (const pugi::xml_node step : root.children("timestep")) {
            std::set<std::string> present;
            std::set<std::pair<std::string_view, std::string_view>> vehicles;
            const auto placeOf = [](pugi::xml_node mover) {
                return std::pair<std::string_view, std::string_view>(mover.attribute("x").value(),
                                                                     mover.attribute("y").value());
            };
            std::ranges::transform(childrenNamed(step, "vehicle"), std::inserter(vehicles, vehicles.end()),
                                   placeOf);
            const std::string_view time = step.attribute("time").value();
            for (const pugi::xml_node mover : step) {
                const std::string kind = mover.name();
                const bool isLoad = kind == "person" || kind == "container";
                if (isLoad &&
                    (*mover.attribute("vehicle").value() != 0 || vehicles.contains(placeOf(mover)))) {
                    ++facts_.rows;
                    ++facts_.ridingRows;
                } else if (isLoad || kind == "vehicle") {
                    // Each kind has ids of its own.
                    add(*present.insert((isLoad ? kind + "_" : "") + mover.attribute("id").value()).first,
                        time, mover, "x", "y");
                }
            }
            for (const std::string& id : before) {
                if (!present.contains(id) && !time.empty()) {
                    gatherer_.addAbsence(id, cells_.time(time, line_));
                }
            }
            before = std::move(present);
        }
    }

    /// Returns the time, if the point has one.
    std::optional<double> add(std::string_view id, std::string_view time, pugi::xml_node point, const char* x,
                              const char* y) {
        const std::size_t line = lineAt(point.offset_debug());
        const auto coordinate = [&](const char* name) {
            const std::string_view value = trimmed(point.attribute(name).value());
            const auto number = parseNumber(value);
            if (!number) {
                throw trackError(line, fmt::format("{} is {}, which is not a number", name, inQuotes(value)));
            }
            return *number;
        };
        ++facts_.rows;
        stopIfAsked();
        if (time.empty()) {
            ++facts_.missedFixes;
            return std::nullopt;
        }
        const double seconds = cells_.time(time, line);
        gatherer_.add(id, seconds, {coordinate(x), coordinate(y)}, line);
        return seconds;
    }

    /// SUMO lists its options in a comment above the data, as they were typed.
    bool listsGeoOption() const {
        constexpr std::string_view option = R"(<fcd-output.geo value=")";
        const std::string_view head = text_.substr(0, text_.find("<timestep"));
        const std::size_t at = head.find(option);
        const std::string_view rest = at == std::string_view::npos ? "" : head.substr(at + option.size());
        const std::string value = lowerCase(rest.substr(0, rest.find('"')));
        return value == "true" || value == "1" || value == "yes" || value == "on" || value == "x" ||
               value == "t";
    }

    RawTracks finish(bool gpx) {
        if (facts_.rows == facts_.missedFixes) {
            throw trackError(0,
                             gpx ? "has no track point with a time; routes and waypoints cannot be replayed"
                                 : "has no vehicle or person in any timestep");
        }
        if (cells_.betterSpelling(',')) {
            throw trackError(0, R"(its dates have the month first; set "date_order": "month_first")");
        }
        facts_.located = gpx || source_.columns.lon || listsGeoOption();
        facts_.layout = gpx ? "gpx" : facts_.located ? "sumo, in degrees" : "sumo";
        facts_.dated = cells_.dated();
        RawTracks raw = gatherer_.finish(facts_);
        if (!facts_.located && !source_.crs && Believability(raw).looksLikeDegrees()) {
            throw trackError(
                0,
                R"(x and y look like degrees; if they are, set "columns": {"lon": "x", "lat": "y"}; if they are metres, set "crs": "plain")");
        }
        return raw;
    }

    std::size_t offsetInText(std::ptrdiff_t offset) const {
        return static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(offset, 0, std::ssize(text_)));
    }

    /// For offsets that never decrease.
    std::size_t lineAt(std::ptrdiff_t offset) {
        for (const std::size_t end = offsetInText(offset); counted_ < end; ++counted_) {
            line_ += text_[counted_] == '\n' ? 1 : 0;
        }
        return line_;
    }

    std::string_view text_;
    const TrackSource& source_;
    TrackGatherer gatherer_;
    CellReader cells_;
    TrackFileFacts facts_;
    std::set<std::string> names_;
    std::size_t counted_ = 0;
    std::size_t line_ = 1;
};

} // namespace

RawTracks readXml(std::string_view text, const TrackSource& source) {
    return XmlTrackReader(text, source).read();
}

} // namespace antenna
