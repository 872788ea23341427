#pragma once

#include "core/base/types.hpp"

namespace antenna {

/// A present agent's place in the table of bodies, and the number of its mailbox. It changes when agents
/// come or go; an id holds for ever.
using Slot = std::uint32_t;
inline constexpr Slot noSlot = nobody;

} // namespace antenna
