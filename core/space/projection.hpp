#pragma once

#include "core/space/vec2.hpp"

#include <memory>
#include <optional>
#include <string>
#include <variant>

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

/// Longitude and latitude, as GPS gives them.
inline constexpr const char* degreesCrs = "EPSG:4326";
/// What a `crs` key says of numbers that are the world's own, and no place on Earth.
inline constexpr const char* plainCrs = "plain";

/// A coordinate reference system that PROJ knows. x is the easting or longitude. It throws InputError for a
/// name that it does not know, and for a point that it cannot hold.
class CoordinateSystem {
public:
    /// A code such as "EPSG:32632", its URN, a PROJ string or WKT.
    explicit CoordinateSystem(const std::string& name);
    ~CoordinateSystem();

    bool isInAngles() const;
    Vec2 toDegrees(Vec2 point) const;
    /// To a ten-thousandth of a unit, so that the processor's last bits seldom show.
    Vec2 fromDegrees(Vec2 degrees) const;
    /// The length on the ground of one unit there: along the parallel, and along the meridian.
    Vec2 metresInUnit(Vec2 degrees) const;
    /// The angle between its y axis and north there, in degrees.
    double gridTurn(Vec2 degrees) const;

private:
    struct Handles;

    std::string name_;
    std::unique_ptr<Handles> handles_;
};

/// How a world lies on Earth: in metres east and north of a centre in degrees, or in a projected system.
using WorldCrs = std::variant<Vec2, std::string>;

/// Turns degrees into a world's coordinates. It throws InputError where those would not be true lengths.
class Projection {
public:
    explicit Projection(const WorldCrs& world);

    Vec2 operator()(Vec2 degrees) const;

private:
    std::string name_;
    CoordinateSystem system_;
    bool aboutCentre_;
};

} // namespace antenna
