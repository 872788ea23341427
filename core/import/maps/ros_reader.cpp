#include "core/base/text.hpp"
#include "core/base/types.hpp"
#include "core/import/maps/cells.hpp"
#include "core/import/maps/formats.hpp"

#include <fmt/core.h>
#include <yaml-cpp/yaml.h>

#include <map>

namespace antenna::maps {
namespace {

/// The keys of map_server's YAML.
class RosKeys {
public:
    explicit RosKeys(const std::string& text) {
        constexpr std::size_t longest = 1 << 16;
        const YAML::Node document = text.size() <= longest ? YAML::Load(text) : YAML::Node();
        if (!document.IsMap()) {
            throw InputError(
                R"(a ROS map is a few lines of YAML, with "image", "resolution", "origin" and "free_thresh")");
        }
        for (const auto& entry : document) {
            if (!values_.emplace(entry.first.Scalar(), entry.second).second) {
                refuse(entry.first, entry.first.Scalar(), "is given twice");
            }
        }
    }

    bool has(const std::string& key) const { return values_.contains(key); }
    const YAML::Node& at(const std::string& key) const {
        if (!has(key)) {
            throw InputError(fmt::format("a ROS map needs the key \"{}\"", key));
        }
        return values_.at(key);
    }

    [[noreturn]] static void refuse(const YAML::Node& node, const std::string& key, std::string text) {
        throw InputError(Problem{.line = static_cast<std::size_t>(std::max(node.Mark().line + 1, 0)),
                                 .path = key,
                                 .text = std::move(text)});
    }

    static double number(const YAML::Node& node, const std::string& key) {
        const auto value = parseNumber(trimmed(node.Scalar()));
        if (!value || std::abs(*value) > limits::length) {
            refuse(node, key,
                   "must be a number within the limit of 1,000,000,000, not " + inQuotes(node.Scalar()));
        }
        return *value;
    }

    Vec2 origin() const {
        const YAML::Node& list = at("origin");
        if (!list.IsSequence() || list.size() < 2 || list.size() > 3) {
            refuse(list, "origin", "must be [x, y, yaw]");
        }
        return {number(list[0], "origin"), number(list[1], "origin")};
    }

    /// In degrees. map_saver writes a NaN, or a rounding error, where a map has no orientation.
    double yaw() const {
        const YAML::Node& list = at("origin");
        const bool given = list.size() == 3 && !lowerCase(list[2].Scalar()).ends_with("nan");
        const double radians = given ? number(list[2], "origin") : 0;
        return std::abs(radians) < 1e-9 ? 0 : radians / toRadians(1);
    }

    bool negates() const {
        const std::string word = has("negate") ? lowerCase(at("negate").Scalar()) : "0";
        if (word != "0" && word != "1" && word != "false" && word != "true") {
            refuse(at("negate"), "negate", "must be 0 or 1");
        }
        return word == "1" || word == "true";
    }

private:
    std::map<std::string, YAML::Node> values_;
};

RawMap rosMapOf(const RosKeys& keys, FunctionRef<std::string(const std::string&)> imageNamed) {
    const std::string image = keys.at("image").Scalar();
    if (image.empty()) {
        RosKeys::refuse(keys.at("image"), "image", "must name an image file");
    }
    const double resolution = RosKeys::number(keys.at("resolution"), "resolution");
    if (resolution <= 0) {
        RosKeys::refuse(keys.at("resolution"), "resolution", "must be above 0");
    }
    const double freeBelow = RosKeys::number(keys.at("free_thresh"), "free_thresh");
    if (freeBelow < 0 || freeBelow > 1) {
        RosKeys::refuse(keys.at("free_thresh"), "free_thresh", "must be from 0 to 1");
    }
    const std::string mode = keys.has("mode") ? lowerCase(keys.at("mode").Scalar()) : "trinary";
    if (mode != "trinary" && mode != "scale" && mode != "raw") {
        RosKeys::refuse(keys.at("mode"), "mode", "must be trinary, scale or raw, not " + inQuotes(mode));
    }
    const Vec2 origin = keys.origin();
    const double yaw = keys.yaw();
    const bool negate = keys.negates();
    if (negate && mode == "raw") {
        RosKeys::refuse(
            keys.at("negate"), "negate",
            "ROS 1 heeds it in raw mode and ROS 2 does not; make it 0, and invert the image if need be");
    }

    const std::string bytes = imageNamed(image);
    const bool raw = mode == "raw";
    // The savers write unknown ground as this grey, whatever free_thresh they write beside it. JPEG blurs it.
    constexpr double unknown = 205;
    const double blur = mode != "trinary" ? 0 : isJpeg(bytes) ? 25 : 1.5;
    const auto isFree = [&](double value) {
        const double light = negate ? 255 - value : value;
        return raw ? value == 0 || value / 100 < freeBelow
                   : (255 - light) / 255 < freeBelow && std::abs(light - unknown) >= blur;
    };
    try {
        const Cells cells = cellsOfImage(bytes, isFree);
        RawMap map = mapOfCells(cells, origin, resolution, Steps::SmoothIfMany, yaw);
        map.isFloorPlan = true;
        map.description = fmt::format("a ROS map of {} x {} pixels", cells.columns, cells.rows);
        return map;
    } catch (const InputError& error) {
        RosKeys::refuse(keys.at("image"), "image", inQuotes(image) + ": " + error.problems().front().text);
    }
}

} // namespace

std::string imageNamedInRos(const std::string& text) {
    return RosKeys(text).at("image").Scalar();
}

std::string rosNamingImage(const std::string& text, const std::string& image) {
    YAML::Node document = YAML::Load(text);
    document["image"] = image;
    return YAML::Dump(document) + "\n";
}

RawMap readRos(const std::string& text, FunctionRef<std::string(const std::string&)> imageNamed) {
    try {
        return rosMapOf(RosKeys(text), imageNamed);
    } catch (const YAML::Exception& error) {
        throw InputError(Problem{.line = static_cast<std::size_t>(std::max(error.mark.line + 1, 0)),
                                 .text = "not valid YAML: " + error.msg});
    }
}

} // namespace antenna::maps
