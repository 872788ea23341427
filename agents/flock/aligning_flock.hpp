#pragma once

#include "agents/flock/flock.hpp"
#include "agents/flock/neighbour_sums.hpp"

namespace antenna {

/// A flock whose birds keep one speed and take a new heading from sums over their neighbours.
/// Its settings have `speed`, `reach()` and `close()`.
template <class Settings>
class AligningFlock : public FlockWith<Settings> {
public:
    using FlockWith<Settings>::FlockWith;

    void admit(std::size_t row, Body& body, Entrance& entrance) final {
        body.velocity = body.heading * entrance.abilities.speed;
        groups_.resize(std::max(groups_.size(), row + 1));
        groups_[row] = body.group;
    }

protected:
    /// `steer(settings, member, heading, sums)` gives a bird's next heading.
    template <class Steer>
    FlockSums flyBy(Turn& turn, const Steer& steer) {
        const std::span<const Member> members = this->members();
        Mates& mates = this->mates();
        mates.gather(turn, members,
                     typicalOf(members.size(), [&](std::size_t i) { return this->settingsOf(i).reach(); }));
        sortHeadings(turn);
        const SortedBirds birds = sorted(turn.state);
        const Group* groups = turn.state.info().groups.data();
        batches_.assign(turn.workers.threads(), {});
        return mates.visit(turn, [&](std::size_t place, std::size_t thread) {
            const Member& member = members[birds.grid.items()[place]];
            const Settings& settings = this->rows()[member.row];
            auto& [batch, row] = batches_[thread];
            if (place < batch.begin || place >= batch.end || member.row != row) {
                // A batch ends with its chunk, so that which thread takes the next makes no difference.
                const std::size_t chunkEnd =
                    std::min((place / Workers::chunkSize + 1) * Workers::chunkSize, members.size());
                sumNeighbours(birds, place, chunkEnd, settings.reach(), settings.close(), batch);
                row = member.row;
            }
            const NeighbourSums sums = batch.of(place);
            const Vec2 heading = steer(settings, member, Vec2{headingXs_[place], headingYs_[place]}, sums);
            turn.intents[member.slot].move = heading * groups[groups_[member.row]].abilities.speed;
            return sums.nearest;
        });
    }

    /// The sums that a member steered by on this tick.
    NeighbourSums sumsOf(std::size_t member, const WorldState& state) const {
        const Grid& grid = this->mates().grid();
        std::size_t place = 0;
        grid.forEachRun(this->mates().positionOf(member), 0, [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) {
                place = grid.items()[i] == member ? i : place;
            }
        });
        const Settings& settings = this->settingsOf(member);
        SumBatch batch;
        sumNeighbours(sorted(state), place, place + 1, settings.reach(), settings.close(), batch);
        return batch.of(place);
    }

private:
    /// The sums that a thread made last, and the row of settings that it made them with.
    struct alignas(64) LastBatch {
        SumBatch batch;
        std::uint32_t row = 0;
    };

    SortedBirds sorted(const WorldState& state) const {
        return {state.world(), this->mates().grid(), headingXs_.data(), headingYs_.data()};
    }

    void sortHeadings(Turn& turn) {
        const Grid& grid = this->mates().grid();
        const std::span<const Member> members = this->members();
        const Bodies& bodies = turn.state.bodies();
        headingXs_.resize(grid.size() + Grid::padding);
        headingYs_.resize(grid.size() + Grid::padding);
        turn.workers.forEachChunk(grid.size(), [&](const Chunk& chunk) {
            for (std::size_t place = chunk.begin; place < chunk.end; ++place) {
                const Vec2 heading = bodies[members[grid.items()[place]].slot].heading;
                headingXs_[place] = heading.x;
                headingYs_[place] = heading.y;
            }
        });
    }

    /// By row. The speed is the group's, since a target's is not among its rule's settings.
    std::vector<GroupId> groups_;
    std::vector<double> headingXs_;
    std::vector<double> headingYs_;
    std::vector<LastBatch> batches_;
};

} // namespace antenna
