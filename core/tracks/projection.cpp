#include "core/tracks/formats.hpp"

#include "core/base/maths.hpp"

#include <fmt/core.h>

namespace antenna {
namespace {

/// The same meridian, from `west` up to `west` + 360.
double eastOf(double west, double longitude) {
    return longitude < west ? longitude + 360 : longitude >= west + 360 ? longitude - 360 : longitude;
}

Box boundsEastOf(double west, const std::vector<Track>& tracks) {
    std::optional<Box> bounds;
    for (const Track& track : tracks) {
        for (const Track::Sample& sample : track.samples) {
            const auto [lon, lat] = sample.position;
            if (lon < -180 || lon > 360 || std::abs(lat) > 90) {
                throw trackError(
                    sample.line,
                    fmt::format(
                        R"(longitude {}, latitude {} is not on Earth; name plain coordinates as x and y in "columns")",
                        lon, lat));
            }
            const Vec2 place{eastOf(west, lon), lat};
            bounds = bounds ? bounds->including(place) : Box{place, place};
        }
    }
    return bounds.value_or(Box{});
}

} // namespace

void projectToMetres(std::vector<Track>& tracks) {
    constexpr double meanEarthRadius = 6'371'008.8;
    const double metresPerDegree = meanEarthRadius * toRadians(1);
    // Tracks that cross the date line are narrower when the map is cut at Greenwich.
    const double west = boundsEastOf(0, tracks).size().x + 1 < boundsEastOf(-180, tracks).size().x ? 0 : -180;
    const Vec2 centre = boundsEastOf(west, tracks).centre();
    const double shrink = maths::cos(toRadians(centre.y));
    for (Track& track : tracks) {
        for (Track::Sample& sample : track.samples) {
            const auto [lon, lat] = sample.position;
            sample.position = Vec2{(eastOf(west, lon) - centre.x) * shrink, lat - centre.y} * metresPerDegree;
        }
    }
}

} // namespace antenna
