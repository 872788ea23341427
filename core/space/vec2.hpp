#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

namespace antenna {

struct Vec2 {
    double x = 0;
    double y = 0;

    friend bool operator==(Vec2, Vec2) = default;
    friend Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
    friend Vec2 operator*(Vec2 a, double factor) { return {a.x * factor, a.y * factor}; }
    friend Vec2 operator*(double factor, Vec2 a) { return a * factor; }
    friend Vec2 operator/(Vec2 a, double divisor) { return {a.x / divisor, a.y / divisor}; }
    Vec2& operator+=(Vec2 other) { return *this = *this + other; }
    Vec2& operator-=(Vec2 other) { return *this = *this - other; }
};

inline double dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}

/// Positive if b lies counter-clockwise of a.
inline double cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

inline double squaredLength(Vec2 a) {
    return dot(a, a);
}

inline double length(Vec2 a) {
    return std::sqrt(dot(a, a));
}

/// The direction of a, or `fallback` if it has none.
inline Vec2 unit(Vec2 a, Vec2 fallback = {}) {
    const double size = length(a);
    return size > 0 ? a / size : fallback;
}

inline Vec2 capped(Vec2 a, double longest) {
    const double size = length(a);
    return size > longest ? a * (longest / size) : a;
}

inline double toRadians(double degrees) {
    return degrees * (std::numbers::pi / 180);
}

/// The unit vector at an angle in degrees, counter-clockwise from +x. It is the same on every machine, as
/// std::cos is not.
Vec2 direction(double degrees);

/// In degrees, from -180 to 180.
double angleOf(Vec2 a);

/// The short turn from a to b in degrees, counter-clockwise positive.
inline double angleBetween(Vec2 a, Vec2 b) {
    return angleOf({dot(a, b), cross(a, b)});
}

inline Vec2 rotated(Vec2 a, double degrees) {
    const Vec2 turn = direction(degrees);
    return {a.x * turn.x - a.y * turn.y, a.x * turn.y + a.y * turn.x};
}

/// Turns the unit vector `from` toward `to`, the short way round, by at most `most` degrees.
inline Vec2 turnedToward(Vec2 from, Vec2 to, double most) {
    if (most >= 180 || to == Vec2{}) {
        return unit(to, from);
    }
    const double turn = angleBetween(from, to);
    return unit(std::abs(turn) <= most ? to : rotated(from, std::copysign(most, turn)), from);
}

/// An upright rectangle, edges included.
struct Box {
    Vec2 low;
    Vec2 high;

    friend bool operator==(const Box&, const Box&) = default;
    Vec2 size() const { return high - low; }
    Vec2 centre() const { return (low + high) / 2; }
    bool contains(Vec2 p) const { return p.x >= low.x && p.x <= high.x && p.y >= low.y && p.y <= high.y; }
    bool overlaps(const Box& other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y &&
               other.low.y <= high.y;
    }
    Box grown(Vec2 margin) const { return {low - margin, high + margin}; }
    Box including(Vec2 p) const {
        return {{std::min(low.x, p.x), std::min(low.y, p.y)}, {std::max(high.x, p.x), std::max(high.y, p.y)}};
    }
    Box joinedWith(const Box& other) const { return including(other.low).including(other.high); }
};

} // namespace antenna
