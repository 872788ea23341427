#pragma once

#include "agents/allocation/baselines/reports.hpp"
#include "core/base/function_ref.hpp"

namespace antenna::baselines {

using Distance = FunctionRef<double(Vec2, Vec2)>;

/// For each follower, the index of its target or -1, at the least total distance. As many places are
/// filled as can be, at most K a target, and every target gets one if there are followers enough.
void assign(std::span<const Vec2> followers, std::span<const Sighted> targets, Distance distance,
            std::vector<int>& targetOf);

} // namespace antenna::baselines
