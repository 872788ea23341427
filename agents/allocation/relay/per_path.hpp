#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

namespace antenna::relay {

/// A target's future is this many equally likely paths.
inline constexpr std::size_t paths = 16;

using Four [[gnu::vector_size(16)]] = float;

inline Four lesser(Four a, Four b) {
    return a < b ? a : b;
}

inline Four greater(Four a, Four b) {
    return a > b ? a : b;
}

/// A number for each path, worked on four at a time. The width is fixed, so that sums round alike on
/// every processor.
class PerPath {
    template <class Make>
    static PerPath fromFours(const Make& make) {
        return {make(0), make(1), make(2), make(3)};
    }
    PerPath(Four a, Four b, Four c, Four d) : fours_{a, b, c, d} {}

public:
    PerPath() = default;
    PerPath(float all) : PerPath(fromFours([all](int) { return Four{all, all, all, all}; })) {}

    float operator[](std::size_t path) const { return fours_[path / 4][path % 4]; }
    void set(std::size_t path, float value) { fours_[path / 4][path % 4] = value; }

    friend PerPath operator+(const PerPath& a, const PerPath& b) {
        return fromFours([&](int i) { return a.fours_[i] + b.fours_[i]; });
    }
    friend PerPath operator-(const PerPath& a, const PerPath& b) {
        return fromFours([&](int i) { return a.fours_[i] - b.fours_[i]; });
    }
    friend PerPath operator*(const PerPath& a, const PerPath& b) {
        return fromFours([&](int i) { return a.fours_[i] * b.fours_[i]; });
    }
    friend PerPath lesser(const PerPath& a, const PerPath& b) {
        return fromFours([&](int i) { return lesser(a.fours_[i], b.fours_[i]); });
    }
    friend PerPath greater(const PerPath& a, const PerPath& b) {
        return fromFours([&](int i) { return greater(a.fours_[i], b.fours_[i]); });
    }
    friend PerPath zeroToOne(const PerPath& a) { return lesser(greater(a, 0), 1); }

    float sum() const {
        const Four sums = (fours_[0] + fours_[1]) + (fours_[2] + fours_[3]);
        return (sums[0] + sums[1]) + (sums[2] + sums[3]);
    }
    float largest() const {
        const Four most = greater(greater(fours_[0], fours_[1]), greater(fours_[2], fours_[3]));
        return std::max(std::max(most[0], most[1]), std::max(most[2], most[3]));
    }

private:
    Four fours_[4];
};

} // namespace antenna::relay
