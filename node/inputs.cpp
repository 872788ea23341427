#include "node/inputs.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/base/text_file.hpp"
#include "node/body.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace antenna::node {
namespace {

template <class Whole>
Whole wholeFrom(const Json& json, std::string_view key, std::int64_t least, std::int64_t most) {
    if (!json.is_number_integer() || json.get<std::int64_t>() < least || json.get<std::int64_t>() > most) {
        throw InputError(fmt::format(R"("{}" must be a whole number from {} to {})", key, least, most));
    }
    return json.get<Whole>();
}

AgentId idFrom(const Json& json) {
    return wholeFrom<AgentId>(json, "id", 0, nobody);
}

} // namespace

Json jsonOf(Vec2 point) {
    return Json::array({point.x, point.y});
}

Json jsonOf(std::span<const Vec2> points) {
    Json list = Json::array();
    for (const Vec2 point : points) {
        list.push_back(jsonOf(point));
    }
    return list;
}

double numberFrom(const Json& json, std::string_view key) {
    if (!json.is_number() || !(std::abs(json.get<double>()) <= 4 * limits::length)) {
        throw InputError(
            fmt::format(R"("{}" must have numbers of a sensible size, not {})", key, describeValue(json)));
    }
    return json.get<double>();
}

Vec2 pointFrom(const Json& json, std::string_view key) {
    if (!json.is_array() || json.size() != 2) {
        throw InputError(fmt::format(R"("{}" must have points as [x, y], not {})", key, describeValue(json)));
    }
    return {numberFrom(json[0], key), numberFrom(json[1], key)};
}

std::vector<Vec2> pointsFrom(const Json& json, std::string_view key) {
    constexpr std::size_t mostPoints = Report::mostPoints;
    if (!json.is_array() || json.size() > mostPoints) {
        throw InputError(
            fmt::format(R"("{}" must be a list of at most {})", key, counted(mostPoints, "point")));
    }
    std::vector<Vec2> points;
    for (const Json& point : json) {
        points.push_back(pointFrom(point, key));
    }
    return points;
}

Json parseLine(std::string_view line) {
    return external::nestsTooDeep(line) ? Json() : Json::parse(line, nullptr, false);
}

Json objectFrom(std::string_view line) {
    Json json = parseLine(line);
    if (!json.is_object()) {
        throw InputError(inQuotes(decodeText(std::string(line.substr(0, 200)))) + " is not a JSON object");
    }
    return json;
}

Json jsonOf(const Inputs& inputs) {
    const Body& body = inputs.body;
    Json seen = Json::array();
    for (const Observation& other : inputs.seen) {
        seen.push_back({other.id, other.kind, jsonOf(other.position), jsonOf(other.velocity), other.k});
    }
    Json mail = Json::array();
    std::ranges::transform(inputs.mail, std::back_inserter(mail),
                           [](const Bytes& bytes) { return base64Of(bytes); });
    // JSON writes an infinite number as null.
    return {{"tick", inputs.tick},
            {"body",
             {jsonOf(body.position), jsonOf(body.velocity), jsonOf(body.heading), jsonOf(body.facing),
              body.following, body.detour, body.heldUp, body.charge}},
            {"seen", std::move(seen)},
            {"detections", inputs.detections ? jsonOf(*inputs.detections) : Json()},
            {"near", jsonOf(inputs.near)},
            {"radio", {inputs.allowance, inputs.depth, inputs.channel.queued, inputs.channel.load}},
            {"mail", std::move(mail)}};
}

Inputs inputsFrom(const Json& json) try {
    const Json& body = json.at("body");
    const Json& radio = json.at("radio");
    const auto limitAt = [&](std::size_t place) {
        return radio.at(place).is_null() ? HUGE_VAL : numberFrom(radio[place], "radio");
    };
    Inputs inputs{.tick = wholeFrom<Tick>(json.at("tick"), "tick", 0, limits::ticks - 1),
                  .body = {.position = pointFrom(body.at(0), "body"),
                           .velocity = pointFrom(body.at(1), "body"),
                           .heading = pointFrom(body.at(2), "body"),
                           .facing = pointFrom(body.at(3), "body"),
                           .following = idFrom(body.at(4)),
                           .detour = wholeFrom<std::int8_t>(body.at(5), "body", -1, 1),
                           .heldUp = body.at(6).get<bool>(),
                           .charge = static_cast<float>(numberFrom(body.at(7), "body"))},
                  .near = pointsFrom(json.at("near"), "near"),
                  .allowance = limitAt(0),
                  .depth = limitAt(1),
                  .channel = {idFrom(radio.at(2)), numberFrom(radio.at(3), "radio")}};
    for (const Json& other : json.at("seen")) {
        inputs.seen.push_back({wholeFrom<AgentId>(other.at(0), "id", 0, firstTrack - 1),
                               wholeFrom<Kind>(other.at(1), "kind", 0, 255), pointFrom(other.at(2), "seen"),
                               pointFrom(other.at(3), "seen"),
                               wholeFrom<int>(other.at(4), "k", 0, limits::agents)});
    }
    if (!json.at("detections").is_null()) {
        inputs.detections = pointsFrom(json["detections"], "detections");
    }
    for (const Json& bytes : json.at("mail")) {
        inputs.mail.push_back(bytesOfBase64(bytes.get<std::string>()));
    }
    return inputs;
} catch (const Json::exception& error) {
    throw InputError(error.what());
}

Json jsonOf(const Decision& decision) {
    Json json = Json::object();
    Decision(decision).forEachField([&]<class Field>(const char* key, const Field& field) {
        if constexpr (std::same_as<Field, Vec2>) {
            json[key] = jsonOf(field);
        } else {
            json[key] = field;
        }
    });
    return json;
}

Decision decisionFrom(const Json& json) {
    Decision decision;
    decision.forEachField([&]<class Field>(const char* key, Field& field) {
        if constexpr (std::same_as<Field, Vec2>) {
            field = {json.at(key).at(0).get<double>(), json.at(key).at(1).get<double>()};
        } else {
            field = json.at(key).get<Field>();
        }
    });
    return decision;
}

} // namespace antenna::node
