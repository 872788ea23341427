#pragma once

#include "core/engine/bodies.hpp"
#include "core/engine/run_info.hpp"
#include "core/network/traffic.hpp"

#include <algorithm>
#include <memory>
#include <optional>
#include <string>

namespace antenna {

/// One figure of a run. It has no value where there was nothing to measure.
struct Metric {
    std::string name;
    std::optional<double> value;
    /// A count or a tick, which is written without a decimal point.
    bool whole = false;
    /// What it means, in a sentence.
    const char* help = "";
};

/// How one present, active target is served.
struct Cover {
    AgentId target = nobody;
    int k = 0;
    /// Followers that name it and sense it.
    int covering = 0;
    /// Followers that sense it.
    int watching = 0;
};

/// A follower senses a target.
struct Sighting {
    AgentId follower = nobody;
    AgentId target = nobody;
    /// It also names that target.
    bool covers = false;
};

/// A follower stopped covering a target, and one that came after it keeps the target served.
struct Handoff {
    AgentId target = nobody;
    AgentId leaver = nobody;
};

/// How one agent differs from its group's look on this tick.
struct Appearance {
    AgentId agent = nobody;
    std::optional<Colour> colour;
    std::optional<double> size;
    bool hit = false;
    bool laden = false;
};

/// A point of an anonymous sensor, or an estimate of a target, where the follower believes it to be.
struct BelievedPoint {
    AgentId follower = nobody;
    Vec2 position;
    AgentId track = nobody;
};

/// A value at each cell of a grid, row by row from the low corner.
struct Field {
    std::string name;
    Colour colour = colours::green;
    Box bounds;
    std::uint32_t columns = 0;
    std::uint32_t rows = 0;
    std::vector<float> values;
};

/// What models draw besides their agents.
struct Scenery {
    std::vector<Appearance> appearances;
    std::vector<Field> fields;
    std::vector<Shape> shapes;
};

/// The optional parts of a frame. What nobody asks for is not built, and asking never changes a run.
struct Detail {
    bool traffic = false;
    /// With `traffic`: keep the messages' payloads too.
    bool payloads = false;
    bool scenery = false;
    /// Every agent's account.
    bool accounts = false;
    /// Detections and estimates. No history keeps these, for accounts show them.
    bool points = false;

    static Detail everything() { return {true, true, true, true}; }
    Detail operator|(const Detail& other) const {
        return {traffic || other.traffic, payloads || other.payloads, scenery || other.scenery,
                accounts || other.accounts, points || other.points};
    }
};

/// One tick, after every agent has decided and before any moves. It is a plain value: copy it to keep it.
struct Frame {
    Tick tick = -1;
    std::shared_ptr<const RunInfo> info;
    Bodies bodies;
    std::vector<Cover> covers;
    std::vector<Sighting> sightings;
    /// A history keeps these in its timeline, and its frames may lack them.
    std::vector<Handoff> handoffs;
    /// The total length of the moves that followers are about to make.
    double followerDistance = 0;
    std::uint32_t followers = 0;
    /// Of this tick's messages that their budgets let through.
    std::uint64_t bytesSent = 0;
    /// One for each of the run info's gauges; NaN where it has no value on this tick.
    std::vector<double> readings;
    /// What strategies reported on this tick. No recording keeps these.
    Measures measures;
    /// A hash of this tick's bodies, choices, coverage, messages and readings.
    std::uint64_t digest = 0;

    Traffic traffic;
    Scenery scenery;
    /// By rising agent id. Agents with nothing to say are left out.
    std::vector<Account> accounts;
    std::vector<BelievedPoint> detections;
    std::vector<BelievedPoint> estimates;

    const Group& groupOf(const Body& body) const { return info->groups[body.group]; }
    /// Null if the frame holds none.
    const Account* accountOf(AgentId agent) const {
        const auto found = std::ranges::lower_bound(accounts, agent, {}, &Account::agent);
        return found != accounts.end() && found->agent == agent ? &*found : nullptr;
    }
};

} // namespace antenna
