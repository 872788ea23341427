#pragma once

#include "core/engine/population.hpp"
#include "core/tracks/tracks.hpp"

namespace antenna {

/// Puts targets where their recorded tracks say, and brings them in and out as those begin and end.
/// A tick costs only the tracks under way.
class TrackReplay final : public Population {
public:
    /// Creates a target of the group for each track.
    void add(std::shared_ptr<const TrackSet> tracks, GroupId group, const std::string& stem,
             WorldState& state);

    void configure(std::size_t /*row*/, const Json& /*settings*/) override {}
    void prepare(WorldState& state) override;
    void decide(Turn& turn) override;

private:
    struct Walker {
        const Track* track;
        Body body;
    };

    std::vector<std::shared_ptr<const TrackSet>> sets_;
    /// The last begins soonest.
    std::vector<Walker> waiting_;
    std::vector<Walker> underWay_;
};

} // namespace antenna
