#pragma once

#include "core/history/timeline.hpp"

// What observers take for granted in a live run, and so what must be proved of anything read from a
// file. Each throws Damage.
namespace antenna::codec {

/// A run may give out more ids than it ever has agents at once, and tables are indexed by them.
inline constexpr std::uint64_t mostIds = 200'000'000;

void checkRings(const Rings& rings);
void checkWorld(const Box& bounds, std::span<const Obstacle> obstacles);
void checkInfo(const RunInfo& info);
/// The newer must know every name, type and gauge of the older.
void checkDescent(const RunInfo& older, const RunInfo& newer);
void checkBodies(std::span<const Body> bodies, const RunInfo& info);
/// `tick` is the one on which they settled.
void checkSettlements(std::span<const Settlement> rows, Tick tick, const RunInfo& info);
void checkTraffic(const Traffic& traffic, Tick tick, const RunInfo& info);
void checkTimeline(const Timeline& timeline, const RunInfo& info);

/// All but bodies and traffic. Models write scenery and accounts as they please, so a shape or a reason
/// that makes no sense is dropped, and does not cost the frame.
void checkAndTidy(Frame& frame);

} // namespace antenna::codec
