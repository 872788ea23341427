#pragma once

#include "core/engine/frame.hpp"

namespace antenna {

/// Counts of (target, tick) pairs.
struct CoverCounts {
    std::uint64_t pairs = 0;
    std::uint64_t covered = 0;
    std::uint64_t exact = 0;
    std::uint64_t anyCovering = 0;
    std::uint64_t observed = 0;
    std::uint64_t anyWatching = 0;
    double fill = 0;

    void add(const Cover& cover);
    /// `k_coverage`, `exact_k` and the other shares.
    std::vector<Metric> shares() const;
};

struct TargetRecord {
    AgentId target = nobody;
    std::uint32_t ticks = 0;
    std::uint32_t covered = 0;
    std::uint32_t gaps = 0;
    std::uint32_t longestGap = 0;
    std::uint32_t handoffs = 0;
};

/// Measures coverage from frames alone. Give it every tick, in order.
class CoverageMeter {
public:
    /// Also fills in the frame's hand-offs.
    void observe(Frame& frame);

    /// Every coverage metric so far, the headline first.
    std::vector<Metric> metrics() const;
    /// The targets with a counted tick, by rising id.
    std::vector<TargetRecord> targets() const;

private:
    struct Target {
        TargetRecord record;
        std::uint32_t gap = 0;
        Tick lastCounted = -2;
        Tick lastCovered = -2;
        /// When the latest to begin of its present coverers began.
        Tick newestSpell = -1;
    };

    /// A follower's unbroken run of ticks covering one target.
    struct Spell {
        AgentId target = nobody;
        Tick began = 0;
        Tick last = -2;
    };

    struct Coverer {
        AgentId follower;
        AgentId target;
        Tick began;
    };

    void countCovers(const Frame& frame);
    void followSpells(Frame& frame);

    CoverCounts counts_;
    double observedShares_ = 0;
    std::uint64_t ticksWithTargets_ = 0;
    double followerDistance_ = 0;
    std::uint64_t bytes_ = 0;
    std::uint64_t followerTicks_ = 0;
    /// Both by agent id.
    std::vector<Target> targets_;
    std::vector<Spell> spells_;
    std::vector<Coverer> coverers_;
    std::vector<Coverer> earlierCoverers_;
};

/// Adds `messages` and `bytes`, and `claimed` if some of those bytes are only a claim.
std::vector<Metric> withTraffic(std::vector<Metric> metrics, const Tally& total, bool claimed = false);
/// Those that every run has, for their names and help.
const std::vector<Metric>& commonMetrics();

} // namespace antenna
