#pragma once

#include "agents/allocation/relay/knowledge.hpp"

namespace antenna::relay {

/// When each square of the ground near a follower was last in anyone's view. Squares a whole `side`
/// apart share a place, so the map has one size in any world.
class SearchMap {
public:
    struct Square {
        std::int64_t column = 0;
        std::int64_t row = 0;
    };

    void mark(const Plan& own, std::span<const Plan> mates, const World& world);
    /// The square whose low corner is nearest.
    Square cornerNear(Vec2 point) const;
    Vec2 centreOf(Square square) const;
    double unseenFor(Square square, Tick tick) const;

private:
    static constexpr std::size_t side = 16;

    struct Visit {
        std::uint32_t key = 0;
        Tick tick = -1;
    };

    Square squareOf(Vec2 point) const;
    static std::size_t placeOf(Square square);
    static std::uint32_t keyOf(Square square);

    double width_ = 1;
    std::array<Visit, side * side> visits_;
};

} // namespace antenna::relay
