#include "core/explain/inquiry.hpp"

#include <fmt/format.h>

namespace antenna::explaining {

bool Pairing::senses() const {
    return std::ranges::any_of(frame.sightings, [&](const Sighting& sighting) {
        return sighting.follower == follower.id && sighting.target == target.id;
    });
}

std::optional<Obstruction> obstructionOf(const Pairing& pair) {
    if (pair.distance() > pair.abilities().senseRadius) {
        return std::nullopt;
    }
    const World& world = pair.frame.info->world;
    const Vec2 line = world.offset(pair.follower.position, pair.target.position);
    if (world.firstObstacle(pair.follower.position, line)) {
        return Obstruction{"hidden", "behind an obstacle"};
    }
    if (std::abs(angleBetween(pair.follower.facing, line)) > pair.abilities().senseAngle / 2) {
        return Obstruction{"out_of_view", "outside its view cone"};
    }
    return std::nullopt;
}

const Cover* coverOf(const Frame& frame, AgentId target) {
    const auto cover = std::ranges::find(frame.covers, target, &Cover::target);
    return cover == frame.covers.end() ? nullptr : &*cover;
}

const Reason* reasonAbout(const Frame& frame, AgentId agent, AgentId other) {
    const Account* account = frame.accountOf(agent);
    if (account == nullptr) {
        return nullptr;
    }
    const auto reason = std::ranges::find(account->reasons, other, &Reason::target);
    return reason == account->reasons.end() ? nullptr : &*reason;
}

Finding findingFrom(const Reason& reason, const Frame& frame, AgentId agent, std::string text) {
    const bool dated = reason.tick >= 0 && reason.tick <= frame.tick;
    return {agent, reason.cause, std::move(text), dated ? reason.tick : frame.tick, reason.message};
}

std::set<AgentId> coverersOf(const Frame& frame, AgentId target) {
    std::set<AgentId> coverers;
    for (const Sighting& sighting : frame.sightings) {
        if (sighting.target == target && sighting.covers) {
            coverers.insert(sighting.follower);
        }
    }
    return coverers;
}

bool isShort(const Frame& frame, AgentId target) {
    const Cover* cover = coverOf(frame, target);
    return cover != nullptr && cover->covering < cover->k;
}

} // namespace antenna::explaining
