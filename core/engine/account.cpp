#include "core/engine/account.hpp"
#include "core/engine/sensor.hpp"
#include "core/network/bus.hpp"

#include <fmt/core.h>

namespace antenna {
namespace {

void addRadio(Account& account, const Body& body, const WorldState& state, const Bus& bus,
              const Links& links) {
    const NetworkSettings& network = bus.settings();
    const Slot slot = state.bodies().slotOf(body.id);
    Entry radio{"Radio"};
    if (network.budget) {
        radio.children.push_back({"Allowance", fmt::format("{:.0f} of {:.0f} bytes", bus.allowanceOf(body.id),
                                                           bus.budgetDepth())});
    }
    if (network.channel) {
        const ChannelState channel = bus.channelStateOf(body.id);
        radio.children.push_back({"Queue", std::to_string(channel.queued)});
        radio.children.push_back({"Channel busy", fmt::format("{:.0f}%", 100 * channel.load)});
    }
    if (network.fading || network.burst) {
        const Propagation propagation(network, state.world(), state.seed(), state.tick());
        Shape star{Shape::Type::Path, {}, 0, colours::green};
        std::vector<Slot> scratch;
        for (const Kind kind : {Kind::Target, Kind::Follower}) {
            for (const Slot other : links.near(slot, kind, propagation.reach(), scratch)) {
                const AgentId id = state.bodies()[other].id;
                const Link link = links.between(slot, other);
                if (other != slot && propagation.works(link, body.id, id) &&
                    !propagation.isOut(body.id, id)) {
                    star.points.insert(star.points.end(), {link.from, link.from + link.path});
                }
            }
        }
        radio.children.push_back({"Working links", std::to_string(star.points.size() / 2)});
        if (!star.points.empty()) {
            account.shapes.push_back(std::move(star));
        }
    }
    if (!radio.children.empty()) {
        account.entries.push_back(std::move(radio));
    }
}

void addSensor(Account& account, const Body& body, const WorldState& state, Sensor& sensor) {
    Entry entry{"Sensor"};
    const auto reported = sensor.targets(body);
    for (const Slot slot : sensor.look(body, Kind::Target)) {
        const Body& target = state.bodies()[slot];
        const std::string name = state.info().names.of(target.id);
        if (const auto seen = std::ranges::find(reported, target.id, &Observation::id);
            seen != reported.end()) {
            const Vec2 error = state.world().offset(target.position, seen->position);
            entry.children.push_back({name, fmt::format("{:.3g} off", length(error))});
            account.shapes.push_back(
                {Shape::Type::Path, {target.position, target.position + error}, 0, colours::purple});
            account.shapes.push_back(
                {Shape::Type::Cross, {seen->position}, 0, colours::purple, "saw " + name});
            continue;
        }
        entry.children.push_back({name, "missed", true});
        if (body.following == nobody &&
            std::ranges::count(account.reasons, target.id, &Reason::target) == 0) {
            account.reasons.push_back(
                {target.id, "sensor_missed", fmt::format("missed {} with its sensor", name)});
        }
    }
    entry.value = fmt::format("reports {} of {} in view", reported.size(), entry.children.size());
    account.entries.push_back(std::move(entry));
}

void addMovement(Account& account, const Body& body, const Intent& intent, const WorldState& state) {
    const Abilities& abilities = state.groupOf(body).abilities;
    const bool findsWays = abilities.navigation == Navigation::Shortest;
    if (abilities.maxAcceleration && body.following != nobody &&
        length(capped(intent.move, abilities.speed) - body.velocity) >
            *abilities.maxAcceleration * (1 + 1e-9)) {
        account.reasons.push_back(
            {body.following, "inertia", "cannot change its velocity as fast as it would"});
    }
    if (body.heldUp && body.kind == Kind::Follower) {
        account.entries.push_back({"Way", "held up by an obstacle", true});
        account.reasons.push_back({nobody, "held_up",
                                   findsWays
                                       ? "is held up by an obstacle"
                                       : "is held up by an obstacle, as its navigation is \"straight\""});
    } else if (intent.navigate && findsWays && !state.world().obstacles().empty() &&
               std::isfinite(length(intent.move))) {
        Way way = state.worldOf(body).way(body.position, body.position + intent.move);
        // One that ends on this tick is a mere step.
        if (way.length > 1.001 * abilities.speed || !way.arrives) {
            account.entries.push_back(
                {"Way",
                 way.arrives ? fmt::format("{:.4g} long", way.length) : "none; it goes as near as it can",
                 !way.arrives});
            account.shapes.push_back({Shape::Type::Path, std::move(way.points), 0, colours::sky});
        }
    }
}

} // namespace

void addEngineAccount(Account& account, const Body& body, const Intent& intent, const WorldState& state,
                      const Bus& bus, const Links& links, Sensor& sensor) {
    if (body.kind <= Kind::Follower) {
        addRadio(account, body, state, bus, links);
    }
    if (body.kind == Kind::Follower && state.groupOf(body).abilities.sensor.errs() &&
        !state.groupOf(body).abilities.sensor.anonymous) {
        addSensor(account, body, state, sensor);
    }
    if (state.groupOf(body).battery) {
        account.entries.push_back({"Battery", fmt::format("{:.1f}%", 100 * body.charge), body.charge < 0.1F});
    }
    addMovement(account, body, intent, state);
}

} // namespace antenna
