#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/space/grid_simd.cpp"
#include <hwy/foreach_target.h>

#include "core/space/lanes.hpp"

#include <array>
#include <bit>

HWY_BEFORE_NAMESPACE();
namespace antenna::HWY_NAMESPACE {
namespace {

/// A pass tests as many points as one vector holds items: two vectors of doubles, where there are vectors.
using Items = hn::CappedTag<std::uint32_t, 2 * laneCount>;
constexpr std::size_t passWidth = hn::MaxLanes(Items());

/// For each mask, the lanes that it keeps. Highway 1.0's own Compress builds its table anew on every call.
alignas(32) constexpr auto keptLanes = [] {
    std::array<std::array<std::uint32_t, passWidth>, 1U << passWidth> table{};
    for (std::uint32_t mask = 0; mask < table.size(); ++mask) {
        for (std::uint32_t kept = 0, rest = mask; rest != 0; rest &= rest - 1) {
            table[mask][kept++] = static_cast<std::uint32_t>(std::countr_zero(rest));
        }
    }
    return table;
}();

/// Where a pass began, above a bit for each of its points that is near. As two fields, reading it would wait
/// for both to be stored.
using Hits = std::uint64_t;

/// A bit for each point of a pass that is within reach, but for those past the first `count`.
template <bool RoundEdges>
HWY_INLINE std::uint32_t nearBits(const double* xs, const double* ys, std::uint32_t count, Lanes x, Lanes y,
                                  Lanes reach, Vec2 period) {
    const Doubles tag;
    std::uint32_t bits = 0;
#pragma GCC unroll 2
    for (std::size_t lane = 0; lane < passWidth; lane += laneCount) {
        const Lanes dx = offsets<RoundEdges>(x, hn::LoadU(tag, xs + lane), period.x);
        const Lanes dy = offsets<RoundEdges>(y, hn::LoadU(tag, ys + lane), period.y);
        std::uint8_t mask = 0;
        hn::StoreMaskBits(tag, hn::Le(hn::Add(hn::Mul(dx, dx), hn::Mul(dy, dy)), reach), &mask);
        bits |= std::uint32_t{mask} << lane;
    }
    return bits & ((1U << std::min(count, 31U)) - 1);
}

HWY_INLINE std::uint32_t* copyItems(std::span<const Hits> list, const std::uint32_t* items,
                                    std::uint32_t* found) {
    const Items tag;
    for (const Hits hits : list) {
        const auto place = hits >> 32U;
        const auto mask = static_cast<std::uint32_t>(hits);
        const auto order = hn::IndicesFromVec(tag, hn::Load(tag, keptLanes[mask].data()));
        hn::StoreU(hn::TableLookupLanes(hn::LoadU(tag, items + place), order), tag, found);
        found += std::popcount(mask);
    }
    return found;
}

/// Tests first and copies after: a store whose address waits on a distance would hold up the next loads.
template <bool RoundEdges>
HWY_INLINE std::uint32_t* gatherRuns(const Grid& grid, Vec2 centre, double radius, std::uint32_t* found) {
    const Doubles tag;
    const Vec2 period = grid.world().size();
    const Lanes x = hn::Set(tag, centre.x);
    const Lanes y = hn::Set(tag, centre.y);
    const Lanes reach = hn::Set(tag, radius * radius);
    const double* xs = grid.xs();
    const double* ys = grid.ys();
    std::array<Hits, 64> hits;
    std::size_t listed = 0;
    const auto test = [&](std::uint32_t place, std::uint32_t end) HWY_ATTR {
        do {
            hits[listed++] = Hits{place} << 32U |
                             nearBits<RoundEdges>(xs + place, ys + place, end - place, x, y, reach, period);
            if (listed == hits.size()) {
                found = copyItems(hits, grid.items(), found);
                listed = 0;
            }
            place += passWidth;
        } while (place < end);
    };
    if (grid.size() <= Grid::fewPoints) {
        test(0, static_cast<std::uint32_t>(grid.size()));
    } else {
        for (Grid::Runs run = grid.runsNear({centre, centre}, radius); run.next();) {
            test(run.begin, run.end);
        }
    }
    return copyItems(std::span(hits).first(listed), grid.items(), found);
}

[[gnu::flatten]] std::uint32_t* gatherItems(const Grid& grid, Vec2 centre, double radius,
                                            std::uint32_t* found) {
    return grid.reachesRound({centre, centre}, radius) ? gatherRuns<true>(grid, centre, radius, found)
                                                       : gatherRuns<false>(grid, centre, radius, found);
}

} // namespace
} // namespace antenna::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace antenna {

HWY_EXPORT(gatherItems);

std::span<std::uint32_t> Grid::within(Vec2 centre, double radius, std::vector<std::uint32_t>& scratch) const {
    if (scratch.size() < size_ + padding) {
        scratch.resize(size_ + padding);
    }
    return {scratch.data(), HWY_DYNAMIC_DISPATCH(gatherItems)(*this, centre, radius, scratch.data())};
}

} // namespace antenna
#endif
