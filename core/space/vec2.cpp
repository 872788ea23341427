#include "core/space/vec2.hpp"

#include <sleef.h>

// SLEEF's "cinz" functions give the same bits on every processor. These two are in hot loops, so they take
// the quicker kind, which errs by up to 3.5 in the last place.
namespace antenna {

Vec2 direction(double degrees) {
    const auto [sine, cosine] = Sleef_cinz_sincosd1_u35purec(toRadians(degrees));
    return {cosine, sine};
}

double angleOf(Vec2 a) {
    return Sleef_cinz_atan2d1_u35purec(a.y, a.x) * (180 / std::numbers::pi);
}

} // namespace antenna
