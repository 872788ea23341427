#pragma once

#include "agents/swarm/members.hpp"
#include "core/engine/neighbourhood.hpp"

namespace antenna {

/// What one tick adds to a flock's metrics.
struct FlockSums {
    Vec2 headings;
    /// From each bird to its nearest mate.
    double distances = 0;
};

/// The birds of one rule at the tick's start, in a grid of their own. Its order, and so that of every
/// sum, depends on those birds alone. Its items are places in the list of members.
class Mates {
public:
    /// Looks for a bird's mates within a radius. Returns the squared distance to the nearest, or
    /// `unbounded` to be asked again with a larger radius.
    using Search = FunctionRef<double(std::uint32_t member, const Grid&, double radius, std::size_t thread)>;

    /// `radius` is the reach of a typical bird.
    void gather(Turn& turn, std::span<const Member> members, double radius);

    std::size_t size() const { return points_.size(); }
    const Grid& grid() const { return grid_; }
    double radius() const { return radius_; }
    Vec2 positionOf(std::size_t member) const { return points_[member].position; }

    /// Calls look(place in the grid, thread) once for each bird, on any thread. It answers as a Search does,
    /// and `farther` takes over the birds that found too few mates.
    template <class Look>
    FlockSums visit(Turn& turn, const Look& look, Search farther) {
        turn.workers.forEachChunk(size(), [&](const Chunk& chunk) {
            Part& part = parts_[chunk.index];
            double distances = 0;
            for (std::size_t place = chunk.begin; place < chunk.end; ++place) {
                note(look(place, chunk.thread), grid_.items()[place], distances, part.lonely);
            }
            part.sums.distances = distances;
        });
        return widen(turn, farther);
    }

    /// The same for a rule that ignores far mates: the search goes on only to measure.
    template <class Look>
    FlockSums visit(Turn& turn, const Look& look) {
        return visit(turn, look, [&](std::uint32_t member, const Grid& grid, double radius, std::size_t) {
            return nearestWithin(turn.state.world(), member, grid, radius);
        });
    }

private:
    struct Part {
        FlockSums sums;
        std::vector<std::uint32_t> lonely;
    };

    static void note(double squared, std::uint32_t member, double& distances,
                     std::vector<std::uint32_t>& lonely) {
        if (squared < unbounded) {
            distances += std::sqrt(squared);
        } else {
            lonely.push_back(member);
        }
    }

    void collect(FlockSums& total);
    FlockSums widen(Turn& turn, Search farther);
    double nearestWithin(const World& world, std::uint32_t member, const Grid& grid, double radius) const;

    std::vector<Grid::Point> points_;
    Grid grid_;
    Grid coarse_;
    double radius_ = 0;
    std::vector<Part> parts_;
    std::vector<std::uint32_t> lonely_;
};

} // namespace antenna
