#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/space/grid_simd.cpp"
#include <hwy/foreach_target.h>

#include "core/space/lanes.hpp"

#include <array>
#include <bit>

HWY_BEFORE_NAMESPACE();
namespace antenna::HWY_NAMESPACE {
namespace {

/// For each mask, the lanes that it keeps. Highway 1.0's own Compress builds its table anew on every call.
alignas(16) constexpr auto keptLanes = [] {
    std::array<std::array<std::uint32_t, widestLanes>, 1U << widestLanes> table{};
    for (std::uint32_t mask = 0; mask < table.size(); ++mask) {
        for (std::uint32_t kept = 0, rest = mask; rest != 0; rest &= rest - 1) {
            table[mask][kept++] = static_cast<std::uint32_t>(std::countr_zero(rest));
        }
    }
    return table;
}();

/// The first `count` lanes; none if it is below 1.
HWY_INLINE hn::Mask<Doubles> firstLanes(std::int64_t count) {
    const hn::RebindToSigned<Doubles> tag;
    return hn::RebindMask(Doubles(), hn::Lt(hn::Iota(tag, 0), hn::Set(tag, count)));
}

/// A vector's worth of candidates, with a bit for each that is near.
struct Hits {
    std::uint32_t place;
    std::uint8_t mask;
};

HWY_INLINE std::uint32_t* copyItems(std::span<const Hits> list, const std::uint32_t* items,
                                    std::uint32_t* found) {
    const hn::Rebind<std::uint32_t, Doubles> tag;
    for (const auto [place, mask] : list) {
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
    for (Grid::Runs run = grid.runsNear({centre, centre}, radius); run.next();) {
        // Two vectors a pass make the number of passes easier for the processor to foresee.
        std::int64_t place = run.begin;
        do {
#pragma GCC unroll 2
            for (int half = 0; half < 2; ++half, place += laneCount) {
                const Lanes dx = offsets<RoundEdges>(x, hn::LoadU(tag, xs + place), period.x);
                const Lanes dy = offsets<RoundEdges>(y, hn::LoadU(tag, ys + place), period.y);
                const auto near = hn::Le(hn::Add(hn::Mul(dx, dx), hn::Mul(dy, dy)), reach);
                hits[listed].place = static_cast<std::uint32_t>(place);
                hn::StoreMaskBits(tag, hn::And(near, firstLanes(run.end - place)), &hits[listed++].mask);
            }
            if (listed == hits.size()) {
                found = copyItems(hits, grid.items(), found);
                listed = 0;
            }
        } while (place < run.end);
    }
    return copyItems(std::span(hits).first(listed), grid.items(), found);
}

/// A grid of few points is one run, of the same length for every query.
HWY_INLINE std::uint32_t* gatherFew(const Grid& grid, Vec2 centre, double radius, std::uint32_t* found) {
    const Doubles tag;
    const Lanes x = hn::Set(tag, centre.x);
    const Lanes y = hn::Set(tag, centre.y);
    const Lanes reach = hn::Set(tag, radius * radius);
    const double* xs = grid.xs();
    const double* ys = grid.ys();
    std::array<Hits, Grid::fewPoints / laneCount> hits;
    std::size_t listed = 0;
    for (std::uint32_t place = 0, end = static_cast<std::uint32_t>(grid.size()); place < end;
         place += laneCount) {
        const Lanes dx = hn::Sub(hn::LoadU(tag, xs + place), x);
        const Lanes dy = hn::Sub(hn::LoadU(tag, ys + place), y);
        const auto near = hn::Le(hn::Add(hn::Mul(dx, dx), hn::Mul(dy, dy)), reach);
        hits[listed].place = place;
        hn::StoreMaskBits(tag, hn::And(near, firstLanes(end - place)), &hits[listed++].mask);
    }
    return copyItems(std::span(hits).first(listed), grid.items(), found);
}

std::uint32_t* gatherItems(const Grid& grid, Vec2 centre, double radius, std::uint32_t* found) {
    if (grid.size() <= Grid::fewPoints && !grid.world().wraps()) {
        return gatherFew(grid, centre, radius, found);
    }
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
