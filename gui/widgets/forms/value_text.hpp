#pragma once

#include "core/base/declaration.hpp"

namespace antenna::gui {

/// A value as its field shows it, the same in every locale. Null gives no text.
std::string fieldText(Parameter::Type type, const Json& value);

/// The value that a field's text stands for; null for no text. Text that is no value of the type is kept as
/// a string, so that nothing typed is lost and the scenario's own check says what is wrong with it.
Json fieldValue(Parameter::Type type, std::string_view text);

/// The number without the decimals that are finer than `precision`, such as the size of a pixel.
double rounded(double number, double precision);

} // namespace antenna::gui
