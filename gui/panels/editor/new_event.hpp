#pragma once

#include "core/base/parameter.hpp"

namespace antenna::gui {

class Document;

/// An event on the shown tick that does `action`, with a likely value for the user to change.
Json newEvent(const Parameter& action, const Document& document);

} // namespace antenna::gui
