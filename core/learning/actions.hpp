#pragma once

#include "core/base/function_ref.hpp"
#include "core/learning/observation.hpp"

#include <cstdint>

namespace antenna::learning {

/// What some learners do on one tick, a row each. Any list but `move` may be empty.
struct Actions {
    /// x and y, in shares of its speed.
    std::span<const float> move;
    std::span<const float> face;
    /// A target's slot, or -1 for none. By default, the nearest target.
    std::span<const std::int64_t> follow;
    std::span<const float> message;
    /// Whether the message goes out. By default it does.
    std::span<const std::uint8_t> send;

    /// Throws InputError unless they are sound for so many learners. `place` names a row, as in "3, 7".
    void check(std::size_t rows, const Sizes& sizes, FunctionRef<std::string(std::size_t)> place) const;
};

} // namespace antenna::learning
