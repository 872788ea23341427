#include "core/tracks/projection.hpp"

#include "core/base/maths.hpp"

namespace antenna {
namespace {

constexpr double meanEarthRadius = 6'371'008.8;

/// The same place, with a longitude from `west` up to `west` + 360.
Vec2 eastOf(double west, Vec2 place) {
    return {place.x < west ? place.x + 360 : place.x >= west + 360 ? place.x - 360 : place.x, place.y};
}

double greatCircleMetres(Vec2 a, Vec2 b) {
    const Vec2 half{maths::sin(toRadians(b.x - a.x) / 2), maths::sin(toRadians(b.y - a.y) / 2)};
    const double haversine =
        half.y * half.y + maths::cos(toRadians(a.y)) * maths::cos(toRadians(b.y)) * half.x * half.x;
    return 2 * meanEarthRadius * std::asin(std::sqrt(std::clamp(haversine, 0.0, 1.0)));
}

} // namespace

bool isOnEarth(Vec2 degrees) {
    return Box{{-180, -90}, {360, 90}}.contains(degrees);
}

void DegreeExtent::include(Vec2 degrees) {
    DegreeExtent point;
    point.atlantic_ = Box{eastOf(-180, degrees), eastOf(-180, degrees)};
    point.pacific_ = Box{eastOf(0, degrees), eastOf(0, degrees)};
    include(point);
}

void DegreeExtent::include(const DegreeExtent& other) {
    if (!atlantic_) {
        *this = other;
    } else if (other.atlantic_) {
        atlantic_ = atlantic_->including(other.atlantic_->low).including(other.atlantic_->high);
        pacific_ = pacific_.including(other.pacific_.low).including(other.pacific_.high);
    }
}

std::optional<Box> DegreeExtent::bounds() const {
    return atlantic_ && pacific_.size().x + 1 < atlantic_->size().x ? pacific_ : atlantic_;
}

Projection::Projection(Vec2 centre) : centre_(centre), shrink_(maths::cos(toRadians(centre.y))) {}

Vec2 Projection::toMetres(Vec2 degrees) const {
    const Vec2 offset = eastOf(centre_.x - 180, degrees) - centre_;
    return Vec2{offset.x * shrink_, offset.y} * (meanEarthRadius * toRadians(1));
}

double Projection::errorOver(const Box& degrees) const {
    double worst = 0;
    for (const double from : {degrees.low.y, degrees.high.y}) {
        for (const double to : {degrees.low.y, degrees.high.y}) {
            const Vec2 west{degrees.low.x, from};
            const Vec2 east{degrees.high.x, to};
            if (const double real = greatCircleMetres(west, east); real > 1) {
                worst = std::max(worst, std::abs(length(toMetres(east) - toMetres(west)) / real - 1));
            }
        }
    }
    return worst;
}

} // namespace antenna
