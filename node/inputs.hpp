#pragma once

#include "core/base/json.hpp"
#include "core/strategy/situation.hpp"
#include "node/letter.hpp"

namespace antenna::node {

/// All that an agent's tracker and strategy are given on one tick, in the scenario's own units.
struct Inputs {
    Tick tick = 0;
    /// Only its motion, its charge and whom it follows are taken from here.
    Body body;
    /// By rising id.
    std::vector<Observation> seen;
    /// Nothing if an anonymous sensor has not looked since the last tick.
    std::optional<std::vector<Vec2>> detections;
    std::vector<Vec2> near;
    double allowance = HUGE_VAL;
    double depth = HUGE_VAL;
    ChannelState channel;
    std::vector<Bytes> mail;
};

/// These lose no bit. Reading throws InputError.
Json jsonOf(const Inputs& inputs);
Inputs inputsFrom(const Json& json);
Json jsonOf(const Decision& decision);
Decision decisionFrom(const Json& json);

Json jsonOf(Vec2 point);
Json jsonOf(std::span<const Vec2> points);
/// These throw InputError, which names `key`, unless the numbers are such as a world can hold.
double numberFrom(const Json& json, std::string_view key);
Vec2 pointFrom(const Json& json, std::string_view key);
std::vector<Vec2> pointsFrom(const Json& json, std::string_view key);
/// What is malformed, or nests too deep, gives no object.
Json parseLine(std::string_view line);
/// Throws InputError unless the line is a JSON object.
Json objectFrom(std::string_view line);

} // namespace antenna::node
