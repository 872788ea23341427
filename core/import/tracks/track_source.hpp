#pragma once

#include "core/base/declaration.hpp"

#include <optional>
#include <string>
#include <variant>

namespace antenna {

/// A header's name, or an index from 0.
using Column = std::variant<int, std::string>;

/// Where recorded tracks are and how to read them: the `tracks` key of a target group.
struct TrackSource {
    enum class Format { Auto, Table, Mot, Ns2, BonnMotion, MotBoxes, MotWorld, Vatic, Xml };
    /// How to read a date such as 03/04/2018. `Auto` needs a day above 12 somewhere in the file.
    /// `YearFirst` takes 20180403 as a date, and `None` as a number.
    enum class DateOrder { Auto, DayFirst, MonthFirst, YearFirst, None };
    /// How to read a number such as 1,234. `Auto` needs a number in the file that can be read only one way.
    enum class Decimal { Auto, Point, Comma };

    struct Columns {
        std::optional<Column> time;
        std::optional<Column> id;
        std::optional<Column> x;
        std::optional<Column> y;
        std::optional<Column> lon;
        std::optional<Column> lat;

        friend bool operator==(const Columns&, const Columns&) = default;
    };

    std::string file;
    Format format = Format::Auto;
    Columns columns;
    /// In the file's own unit: frames, or seconds where it has dates. So is `maxGap`.
    double timePerTick = 1;
    /// The time of tick 0: a number or a date.
    std::optional<std::variant<double, std::string>> start;
    double scale = 1;
    std::optional<double> maxGap;
    /// Of a BonnMotion file: 2 or 3.
    int dimensions = 2;
    DateOrder dateOrder = DateOrder::Auto;
    Decimal decimal = Decimal::Auto;
    /// The id of rows that belong to no track.
    std::optional<std::string> noId;
    /// Keeps the first of a track's samples at one time, where they would be refused.
    bool keepFirst = false;
    /// An ns2 or BonnMotion node is present only from its first move to the end of its last.
    std::optional<bool> transient;
    /// That of x and y, or "plain".
    std::optional<std::string> crs;
};

/// The keys of a target group's `tracks`.
class TrackKeys {
public:
    void declare(Declaration& keys);
    TrackSource source() const;

private:
    struct Columns {
        std::shared_ptr<const Json> time, id, x, y, lon, lat;

        void declare(Declaration& keys);
    };

    TrackSource plain_;
    Columns columns_;
    std::shared_ptr<const Json> start_;
    std::shared_ptr<const Json> noId_;
};

} // namespace antenna
