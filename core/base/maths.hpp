#pragma once

/// Use these, and direction() and angleOf(), wherever a run's result depends on the answer. The standard
/// library's pick their routine by the processor, and so differ in the last bit from machine to machine.
namespace antenna::maths {

double sin(double radians);
double cos(double radians);
double exp(double x);
double exp2(double x);
double log(double x);
float log2(float x);
double pow(double base, double exponent);

/// To two significant figures.
double roundFigure(double value);

} // namespace antenna::maths
