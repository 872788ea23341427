#include "core/learning/actions.hpp"

#include "core/base/error.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace antenna::learning {

void Actions::check(std::size_t rows, const Sizes& sizes, FunctionRef<std::string(std::size_t)> place) const {
    const auto require = [&](const char* name, const auto& list, std::size_t width, const auto& isSound,
                             const std::string& rule) {
        if (!list.empty() && list.size() != rows * width) {
            throw InputError(fmt::format("{} has {} numbers, and needs {}", name, list.size(), rows * width));
        }
        if (const auto bad = std::ranges::find_if_not(list, isSound); bad != list.end()) {
            const auto row = static_cast<std::size_t>(bad - list.begin()) / width;
            throw InputError(fmt::format("{}[{}] holds {}, and must be {}", name, place(row), *bad, rule));
        }
    };
    if (move.empty()) {
        throw InputError("move is missing");
    }
    if (message.empty() && !send.empty()) {
        throw InputError("send needs a message to send");
    }
    const auto isFinite = [](float number) { return std::isfinite(number); };
    const auto isSlot = [&](std::int64_t slot) { return slot >= -1 && slot < sizes.targets; };
    const auto isTruth = [](std::uint8_t truth) { return truth <= 1; };
    require("move", move, 2, isFinite, "finite");
    require("face", face, 2, isFinite, "finite");
    require("follow", follow, 1, isSlot, fmt::format("-1, or a target's slot below {}", sizes.targets));
    require("message", message, static_cast<std::size_t>(sizes.messageSize), isFinite, "finite");
    require("send", send, 1, isTruth, "true or false");
}

} // namespace antenna::learning
