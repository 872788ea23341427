#include "agents/flock/mates.hpp"

namespace antenna {

void Mates::gather(Turn& turn, std::span<const Member> members, double radius) {
    const World& world = turn.state.world();
    const Bodies& bodies = turn.state.bodies();
    // A floor under the radius bounds the doublings that a search can take.
    radius_ = std::max(radius, length(world.size()) * 1e-9);
    points_.resize(members.size());
    parts_.resize(Workers::chunksIn(members.size()));
    turn.workers.forEachChunk(members.size(), [&](const Chunk& chunk) {
        Vec2 headings;
        for (std::size_t member = chunk.begin; member < chunk.end; ++member) {
            const Body& body = bodies[members[member].slot];
            points_[member] = {body.position, static_cast<std::uint32_t>(member)};
            headings += body.heading;
        }
        parts_[chunk.index].sums.headings = headings;
    });
    grid_.build(world, points_, radius_, turn.workers);
}

void Mates::collect(FlockSums& total) {
    lonely_.clear();
    for (Part& part : parts_) {
        total.headings += part.sums.headings;
        total.distances += part.sums.distances;
        lonely_.insert(lonely_.end(), part.lonely.begin(), part.lonely.end());
        part.sums = {};
        part.lonely.clear();
    }
}

FlockSums Mates::widen(Turn& turn, Search farther) {
    FlockSums total;
    collect(total);
    const Grid* grid = &grid_;
    double cell = radius_;
    double radius = radius_;
    while (size() > 1 && !lonely_.empty()) {
        radius *= 2;
        // A wide search crosses many fine cells. Once that would cost more than a new grid, build one.
        const auto birds = static_cast<double>(size());
        const double eachSearch = std::min((radius / cell) * (radius / cell), birds / 8);
        if (static_cast<double>(lonely_.size()) * eachSearch > birds) {
            coarse_.build(turn.state.world(), points_, radius, turn.workers);
            grid = &coarse_;
            cell = radius;
        }
        turn.workers.forEachChunk(lonely_.size(), [&](const Chunk& chunk) {
            Part& part = parts_[chunk.index];
            for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
                note(farther(lonely_[i], *grid, radius, chunk.thread), lonely_[i], part.sums.distances,
                     part.lonely);
            }
        });
        collect(total);
    }
    return total;
}

double Mates::nearestWithin(const World& world, std::uint32_t member, const Grid& grid, double radius) const {
    double nearest = unbounded;
    forEachWithin(grid, world, positionOf(member), radius, [&](std::uint32_t mate, Vec2, double squared) {
        nearest = mate == member ? nearest : std::min(nearest, squared);
    });
    return nearest;
}

} // namespace antenna
