#pragma once

#include "core/base/error.hpp"
#include "core/base/json.hpp"

#include <span>
#include <string_view>

namespace antenna {

/// Overwrites comments, trailing commas and the no-break spaces of copied text with spaces, so that lines
/// keep their numbers.
/// Returns whether there was a comment.
bool blankComments(std::string& text);

/// Parses strict JSON. A syntax error is thrown. A repeated key is added to `problems`, and so is a
/// number too large to hold, which is overwritten with 1 so that the rest can be checked.
Json parseDocument(std::string& text, const std::string& source, std::vector<Problem>& problems);

/// Gives each problem that has no line the line of its path, or of the nearest ancestor that was written.
void findLines(std::string_view text, std::span<Problem> problems);

} // namespace antenna
