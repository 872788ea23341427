#include "core/import/tracks/track_source.hpp"
#include "core/base/error.hpp"

#include <nlohmann/json.hpp>

namespace antenna {
namespace {

Json checkedColumn(const Json& given) {
    Json column = given.is_number() ? jsonNumber(given.get<double>()) : given;
    if (!column.is_string() && !(column.is_number_integer() && column >= 0 && column <= limits::agents)) {
        throw InputError("must be a header's name or an index from 0, not " + describeValue(given));
    }
    return column;
}

Json checkedTime(const Json& given) {
    if (!given.is_string() && !given.is_number()) {
        throw InputError("must be a number or a date, not " + describeValue(given));
    }
    return given;
}

Json checkedId(const Json& given) {
    if (!given.is_string() && !given.is_number_integer()) {
        throw InputError("must be text or a whole number, not " + describeValue(given));
    }
    return given.is_string() ? given : Json(given.dump());
}

template <class Number>
std::optional<std::variant<Number, std::string>> numberOrText(const std::shared_ptr<const Json>& value) {
    if (!value) {
        return std::nullopt;
    }
    if (value->is_string()) {
        return value->get<std::string>();
    }
    return value->get<Number>();
}

} // namespace

void TrackKeys::Columns::declare(Declaration& keys) {
    keys.custom("time", time, checkedColumn, "The column of frames, times or dates.");
    keys.custom("id", id, checkedColumn, "The column that tells tracks apart.");
    keys.custom("x", x, checkedColumn, "The column of x.");
    keys.custom("y", y, checkedColumn, "The column of y.");
    keys.custom("lon", lon, checkedColumn, "The column of longitude, in place of x.");
    keys.custom("lat", lat, checkedColumn, "The column of latitude, in place of y.");
}

void TrackKeys::declare(Declaration& keys) {
    constexpr double longestTime = 1e18;
    keys.add("file", plain_.file, "The path, from the scenario's folder.").required().file();
    keys.choice("format", plain_.format,
                {"auto", "table", "mot", "ns2", "bonnmotion", "mot_boxes", "mot_world", "vatic", "xml"},
                "`auto` goes by the content and the file's name.");
    keys.object("columns", columns_,
                "Each a header's name or an index from 0. Default: by header, else time, id, x, y.");
    keys.add("time_per_tick", plain_.timePerTick,
             "In the file's unit: frames, or seconds where it has dates.")
        .in(Dimension::Seconds)
        .above(0)
        .atMost(longestTime);
    keys.custom("start", start_, checkedTime,
                "The time of tick 0. Default: the earliest; 0 for ns2 and bonnmotion.");
    keys.add("scale", plain_.scale, "Multiplies x and y.").above(0);
    keys.add("crs", plain_.crs,
             "The coordinate system of x and y, as in `EPSG:32632`; or `plain` for the world's own.");
    keys.add("max_gap", plain_.maxGap, "A target is absent between two samples further apart than this.")
        .in(Dimension::Seconds)
        .between(0, longestTime);
    keys.add("dimensions", plain_.dimensions, "Of a BonnMotion file: 3 for t x y z.").between(2, 3);
    keys.choice("date_order", plain_.dateOrder, {"auto", "day_first", "month_first", "year_first", "none"},
                "How to read a date such as 03/04/2018 or 20180403; `none` keeps that a number.");
    keys.choice("decimal", plain_.decimal, {"auto", "point", "comma"},
                "The decimal mark, for a number such as 1,234.");
    keys.custom("no_id", noId_, checkedId,
                "The id of rows that belong to no track, and are left out. Default: -1, NA and the like.");
    keys.add("keep_first", plain_.keepFirst, "Where a track has several places at one time, keep the first.");
    keys.add("transient", plain_.transient,
             "An ns2 or BonnMotion node exists only from its first move to the end of its last. Default: "
             "false, unless the file suggests otherwise.");
}

TrackSource TrackKeys::source() const {
    TrackSource source = plain_;
    source.columns = {numberOrText<int>(columns_.time), numberOrText<int>(columns_.id),
                      numberOrText<int>(columns_.x),    numberOrText<int>(columns_.y),
                      numberOrText<int>(columns_.lon),  numberOrText<int>(columns_.lat)};
    source.start = numberOrText<double>(start_);
    source.noId = noId_ ? std::optional(noId_->get<std::string>()) : std::nullopt;
    return source;
}

} // namespace antenna
