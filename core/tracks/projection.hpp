#pragma once

#include "core/space/vec2.hpp"

#include <optional>

// A place in degrees is a Vec2 of longitude and latitude.
namespace antenna {

/// Longitudes may run from -180 to 180, or from 0 to 360.
bool isOnEarth(Vec2 degrees);

/// The bounds of places in degrees, which may lie across the date line.
class DegreeExtent {
public:
    void include(Vec2 degrees);
    void include(const DegreeExtent& other);
    /// Nothing while it is empty. Across the date line, its longitudes pass 180.
    std::optional<Box> bounds() const;

private:
    /// On a map that is cut at the date line, and on one that is cut at Greenwich.
    std::optional<Box> atlantic_;
    Box pacific_;
};

/// Turns degrees into metres east and north of a centre. It is equirectangular.
class Projection {
public:
    explicit Projection(Vec2 centre);

    Vec2 toMetres(Vec2 degrees) const;
    /// The greatest share by which a distance between two corners of the bounds comes out wrong.
    double errorOver(const Box& degrees) const;

private:
    Vec2 centre_;
    double shrink_;
};

} // namespace antenna
