#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/space/bit_rows_simd.cpp"
#include <hwy/foreach_target.h>

#include "core/space/bit_rows.hpp"
#include "core/space/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace antenna::HWY_NAMESPACE {
namespace {

using RowTag = hn::RebindToUnsigned<Doubles>;
using Rows = hn::Vec<RowTag>;

/// Each row with one more bit at its low end. A true mask is -1.
HWY_INLINE Rows grown(Rows rows, hn::Mask<RowTag> bits) {
    return hn::Sub(hn::Add(rows, rows), hn::VecFromMask(RowTag(), bits));
}

template <bool RoundEdges>
HWY_INLINE void fillRows(NearRows& near, std::size_t count, Vec2 period) {
    const Doubles tag;
    const RowTag rowTag;
    for (std::size_t first = 0; first < count; first += laneCount) {
        const Lanes x = hn::LoadU(tag, &near.xs[first]);
        const Lanes y = hn::LoadU(tag, &near.ys[first]);
        const Lanes sense = hn::LoadU(tag, &near.senseRadii[first]);
        const Lanes comm = hn::LoadU(tag, &near.commRadii[first]);
        Rows sensed = hn::Zero(rowTag);
        Rows heard = hn::Zero(rowTag);
        for (std::size_t other = count; other-- > 0;) {
            const Lanes dx = offsets<RoundEdges>(x, hn::Set(tag, near.xs[other]), period.x);
            const Lanes dy = offsets<RoundEdges>(y, hn::Set(tag, near.ys[other]), period.y);
            const Lanes squared = hn::Add(hn::Mul(dx, dx), hn::Mul(dy, dy));
            sensed = grown(sensed, hn::RebindMask(rowTag, hn::Le(squared, hn::Mul(sense, sense))));
            heard = grown(heard, hn::RebindMask(rowTag, hn::Le(squared, hn::Mul(comm, comm))));
        }
        hn::StoreU(sensed, rowTag, &near.inSenseRadius[first]);
        hn::StoreU(heard, rowTag, &near.inCommRadius[first]);
    }
}

void findRows(NearRows& near, const World& world, std::size_t count) {
    world.wraps() ? fillRows<true>(near, count, world.size()) : fillRows<false>(near, count, world.size());
}

void fillColumns(std::span<const BitRow> rows, BitRow* columns, std::size_t count) {
    const RowTag tag;
    for (std::size_t first = 0; first < count; first += laneCount) {
        const Rows bits = hn::Shl(hn::Set(tag, 1), hn::Iota(tag, first));
        Rows column = hn::Zero(tag);
        for (std::size_t row = rows.size(); row-- > 0;) {
            column = grown(column, hn::TestBit(hn::Set(tag, rows[row]), bits));
        }
        hn::StoreU(column, tag, columns + first);
    }
}

} // namespace
} // namespace antenna::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace antenna {

HWY_EXPORT(findRows);
HWY_EXPORT(fillColumns);

void NearRows::find(const World& world, std::size_t count) {
    HWY_DYNAMIC_DISPATCH(findRows)(*this, world, count);
}

void transpose(std::span<const BitRow> rows, std::span<BitRow, bitsInRow> columns, std::size_t count) {
    HWY_DYNAMIC_DISPATCH(fillColumns)(rows, columns.data(), count);
}

} // namespace antenna
#endif
