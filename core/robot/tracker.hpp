#pragma once

#include "core/robot/filter.hpp"
#include "core/strategy/situation.hpp"

#include <optional>
#include <vector>

namespace antenna {

/// Makes targets of nameless points, some of which are of nothing. It knows its sensor's figures, and learns
/// how targets move. docs/perception.md gives the method.
class Tracker {
public:
    struct Track : FilteredFix {
        /// `nobody` until it is confirmed.
        AgentId id = nobody;
        /// The logarithm of the odds that it is a target.
        double score = 0;
        /// When a point last fed it, and how far off that was, in deviations.
        Tick fed = 0;
        Vec2 surprise;
        /// Whether a team-mate has another id for it.
        bool disputed = false;
    };

    /// Of a target that it does not see now: told by a team-mate, or lost by itself.
    struct Rumour : Fix {
        AgentId id = nobody;
        bool told = false;
    };

    /// Call it once on each tick, with all of that tick's points.
    void update(std::span<const Vec2> points, const Situation& now);
    /// In its place, on a tick when the sensor did not look.
    void coast(const Situation& now);
    /// A team-mate's track. It takes effect at the next update.
    void hear(AgentId id, const Fix& fix) { remember({fix, id, true}); }

    /// The confirmed ones that are in view, by rising id.
    std::span<const Track> confirmed() const { return confirmed_; }
    /// These give null if there is none.
    const Track* track(AgentId id) const;
    const Rumour* rumour(AgentId id) const;
    /// The ticks that a usual target takes to cross the sense radius.
    double crossing(const Abilities& abilities) const;

private:
    class Update;

    void remember(const Rumour& rumour);

    std::vector<Track> confirmed_;
    std::vector<Track> tentative_;
    /// By rising id.
    std::vector<Rumour> rumours_;
    /// What it has learned of targets: their squared speed, and the variance that a tick adds to a velocity
    /// as a share of that.
    double squaredSpeed_ = 0;
    double twist_ = 0.01;
    std::uint32_t idsMade_ = 0;
};

} // namespace antenna
