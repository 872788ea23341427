#include "agents/catalogue.hpp"
#include "node/robot.hpp"
#include "tests/fuzz/targets.hpp"

#include <nlohmann/json.hpp>

#include <sstream>

namespace antenna::fuzz {
namespace {

/// F0 sees ids, F1 sees points, and F2 runs BlackList.
const Scenario& nodeSite() {
    static const Catalogue catalogue = builtInCatalogue();
    static const Scenario site =
        Scenario::parse(R"({"world": {"width": 20, "height": 20, "obstacles": [{"rect": [9, 4, 10, 16]}]},
        "targets": [{"count": 2}], "followers": [
        {"speed": 0.1, "sense_radius": 5, "radius": 0.2, "drive": "differential", "max_acceleration": 0.01, "strategy": "relay"},
        {"speed": 0.1, "sense_radius": 5, "strategy": "auction", "sensor": {"anonymous": true, "noise": 0.1}},
        {"speed": 0.1, "sense_radius": 5}]})",
                        catalogue);
    return site;
}

const node::Seal& nodeSeal() {
    static const node::Seal seal(std::nullopt, "1");
    return seal;
}

void requireSafe(const node::Command& command) {
    require(length(command.velocity) <= 1 + 1e-9 && std::isfinite(command.angular),
            "a command is within the limits");
}

} // namespace

/// Datagrams, each after a byte for its length. Each comes as it is, and with a sound tag.
void datagram(std::string_view input) {
    Monitor silent;
    for (const char* name : {"F0", "F1", "F2"}) {
        node::Robot robot(nodeSite(), name, nodeSeal(), [](Payload /*sent*/) {}, nullptr, silent);
        Payload rest = std::as_bytes(std::span(input));
        for (Tick tick = 1000; !rest.empty() && tick < 1010; ++tick) {
            const Payload bytes =
                rest.subspan(1).first(std::min(static_cast<std::size_t>(rest[0]), rest.size() - 1));
            rest = rest.subspan(1 + bytes.size());
            robot.take(bytes, tick);
            robot.take(nodeSeal().sealed({bytes.begin(), bytes.end()}), tick);
            robot.take({.position = Vec2{5, 5}});
            requireSafe(robot.step(tick));
        }
    }
}

/// Lines from a body, after a digit that says whose.
void pipe(std::string_view input) {
    Monitor silent;
    node::Robot robot(
        nodeSite(), input.starts_with('1') ? "F1" : "F0", nodeSeal(), [](Payload /*sent*/) {}, nullptr,
        silent);
    std::istringstream lines(std::string(input.substr(input.empty() ? 0 : 1)));
    Tick tick = 0;
    for (std::string line; std::getline(lines, line);) {
        robot.take(node::reportFrom(line, nodeSite().groups()));
        requireSafe(robot.step(tick++));
    }
}

/// A node's log, which is played again.
void nodeLog(std::string_view input) {
    node::LogReader reader(std::make_unique<std::istringstream>(std::string(input)), "log");
    node::Onboard onboard(nodeSite(), "F0");
    while (const auto entry = reader.next()) {
        onboard.decide(entry->inputs);
        onboard.account();
    }
}

} // namespace antenna::fuzz
