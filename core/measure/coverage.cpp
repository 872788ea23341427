#include "core/measure/coverage.hpp"

namespace antenna {
namespace {

template <class Part>
std::optional<double> shareOf(Part part, std::uint64_t whole) {
    return whole > 0 ? std::optional(static_cast<double>(part) / static_cast<double>(whole)) : std::nullopt;
}

template <class Item>
Item& entryFor(std::vector<Item>& items, AgentId id) {
    if (id >= items.size()) {
        items.resize(std::size_t{id} + 1);
    }
    return items[id];
}

} // namespace

void CoverCounts::add(const Cover& cover) {
    ++pairs;
    covered += cover.covering >= cover.k ? 1 : 0;
    exact += cover.covering == cover.k ? 1 : 0;
    anyCovering += cover.covering > 0 ? 1 : 0;
    observed += cover.watching >= cover.k ? 1 : 0;
    anyWatching += cover.watching > 0 ? 1 : 0;
    fill += static_cast<double>(std::min(cover.covering, cover.k)) / cover.k;
}

std::vector<Metric> CoverCounts::shares() const {
    return {
        {"k_coverage", shareOf(covered, pairs), false,
         "How often a target has at least K followers that name it and sense it, from the warm-up on."},
        {"exact_k", shareOf(exact, pairs), false,
         "How often a target has exactly K followers. More than that are wasted."},
        {"over_coverage", shareOf(covered - exact, pairs), false,
         "How often a target has more than K followers."},
        {"any_coverage", shareOf(anyCovering, pairs), false, "How often a target has at least one follower."},
        {"fill", shareOf(fill, pairs), false, "The mean share of a target's K places that are filled."},
        {"k_observed", shareOf(observed, pairs), false,
         "How often at least K followers sense a target, whether or not they name it."},
        {"any_observed", shareOf(anyWatching, pairs), false,
         "How often at least one follower senses a target."}};
}

void CoverageMeter::observe(Frame& frame) {
    if (frame.tick >= frame.info->warmup) {
        countCovers(frame);
        followerDistance_ += frame.followerDistance;
        bytes_ += frame.bytesSent;
        followerTicks_ += frame.followers;
    }
    followSpells(frame);
}

void CoverageMeter::countCovers(const Frame& frame) {
    const std::uint64_t observedBefore = counts_.observed;
    for (const Cover& cover : frame.covers) {
        counts_.add(cover);
        Target& target = entryFor(targets_, cover.target);
        TargetRecord& record = target.record;
        record.target = cover.target;
        ++record.ticks;
        if (cover.covering >= cover.k) {
            ++record.covered;
            target.gap = 0;
            target.lastCovered = frame.tick;
        } else {
            target.gap = target.lastCounted == frame.tick - 1 ? target.gap + 1 : 1;
            record.gaps += target.gap == 1 ? 1 : 0;
            record.longestGap = std::max(record.longestGap, target.gap);
        }
        target.lastCounted = frame.tick;
        target.newestSpell = -1;
    }
    if (!frame.covers.empty()) {
        observedShares_ += *shareOf(counts_.observed - observedBefore, frame.covers.size());
        ++ticksWithTargets_;
    }
}

void CoverageMeter::followSpells(Frame& frame) {
    std::swap(coverers_, earlierCoverers_);
    coverers_.clear();
    for (const Sighting& sighting : frame.sightings) {
        if (sighting.covers) {
            Spell& spell = entryFor(spells_, sighting.follower);
            const bool goesOn = spell.target == sighting.target && spell.last == frame.tick - 1;
            spell = {sighting.target, goesOn ? spell.began : frame.tick, frame.tick};
            coverers_.push_back({sighting.follower, sighting.target, spell.began});
            Tick& newest = entryFor(targets_, sighting.target).newestSpell;
            newest = std::max(newest, spell.began);
        }
    }

    frame.handoffs.clear();
    for (const Coverer& earlier : earlierCoverers_) {
        const Spell& spell = spells_[earlier.follower];
        if (spell.last == frame.tick && spell.target == earlier.target) {
            continue;
        }
        Target& target = targets_[earlier.target];
        if (target.lastCovered == frame.tick && target.newestSpell > earlier.began) {
            ++target.record.handoffs;
            frame.handoffs.push_back({earlier.target, earlier.follower});
        }
    }
}

std::vector<TargetRecord> CoverageMeter::targets() const {
    std::vector<TargetRecord> records;
    for (const Target& target : targets_) {
        if (target.record.ticks > 0) {
            records.push_back(target.record);
        }
    }
    return records;
}

std::vector<Metric> CoverageMeter::metrics() const {
    double worst = 1;
    double gaps = 0;
    double longestGap = 0;
    double handoffs = 0;
    for (const TargetRecord& record : targets()) {
        worst = std::min(worst, *shareOf(record.covered, record.ticks));
        gaps += record.gaps;
        longestGap = std::max<double>(longestGap, record.longestGap);
        handoffs += record.handoffs;
    }
    const auto ifCounted = [&](double value) {
        return counts_.pairs > 0 ? std::optional(value) : std::nullopt;
    };
    const auto gapTicks = static_cast<double>(counts_.pairs - counts_.covered);

    std::vector<Metric> all = counts_.shares();
    all.insert(
        all.end(),
        {{"k_observed_by_tick", shareOf(observedShares_, ticksWithTargets_), false,
          "k_observed, taken on each tick that has a target and then averaged."},
         {"worst_target", ifCounted(worst), false, "The lowest k_coverage of any one target."},
         {"gaps", ifCounted(gaps), true,
          "The unbroken stretches in which one target had fewer than K followers."},
         {"mean_gap", ifCounted(gaps > 0 ? gapTicks / gaps : 0), false,
          "The mean length of a gap, in ticks."},
         {"longest_gap", ifCounted(longestGap), true,
          "The longest stretch, in ticks, in which one target had fewer than K followers."},
         {"handoffs", handoffs, true, "How often a follower left a target that a later one kept served."},
         {"follower_distance", followerDistance_, false, "How far all followers moved, from the warm-up on."},
         {"bytes_per_tick", shareOf(bytes_, followerTicks_), false,
          "The bytes sent, for each follower and tick, from the warm-up on."}});
    return all;
}

std::vector<Metric> withTraffic(std::vector<Metric> metrics, const Tally& total, bool claimed) {
    metrics.push_back({"messages", static_cast<double>(total.sent), true,
                       "The messages sent, warm-up included. A broadcast counts once."});
    metrics.push_back({"bytes", static_cast<double>(total.bytes), true,
                       "The size of all messages sent, warm-up included."});
    if (claimed) {
        metrics.push_back({"claimed", 1, true});
    }
    return metrics;
}

const std::vector<Metric>& commonMetrics() {
    static const std::vector<Metric> all = withTraffic(CoverageMeter().metrics(), {});
    return all;
}

} // namespace antenna
