#include "core/base/maths.hpp"
#include "core/base/text.hpp"

#include <fmt/core.h>
#include <sleef.h>

// SLEEF's "cinz" functions give the same bits on every processor.
namespace antenna::maths {

double sin(double radians) {
    return Sleef_cinz_sind1_u10purec(radians);
}

double cos(double radians) {
    return Sleef_cinz_cosd1_u10purec(radians);
}

double exp(double x) {
    return Sleef_cinz_expd1_u10purec(x);
}

double exp2(double x) {
    return Sleef_cinz_exp2d1_u10purec(x);
}

double log(double x) {
    return Sleef_cinz_logd1_u10purec(x);
}

float log2(float x) {
    return Sleef_cinz_log2f1_u35purec(x);
}

double pow(double base, double exponent) {
    return Sleef_cinz_powd1_u10purec(base, exponent);
}

double roundFigure(double value) {
    return parseNumber(fmt::format("{:.2g}", value)).value_or(value);
}

} // namespace antenna::maths
