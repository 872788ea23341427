#pragma once

#include "core/history/history.hpp"
#include "gui/world/drawing/scene.hpp"

namespace antenna::gui {

/// Keeps the earlier positions that trails are drawn through, so that each is read from the history once.
class Trails {
public:
    /// Those of up to `length` ticks before `now`, the newest first. Long trails have fewer to a tick.
    std::vector<const Positions*> behind(const Frame& now, const History& history, Tick length);
    void clear() { kept_.clear(); }

private:
    std::map<Tick, Positions> kept_;
};

} // namespace antenna::gui
