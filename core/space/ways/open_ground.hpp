#pragma once

#include "core/base/function_ref.hpp"
#include "core/space/box_tree.hpp"
#include "core/space/obstacle.hpp"

namespace antenna {

/// What obstacles leave of a box, as connected parts. It is worked out in tiles of a few hundred corners, so
/// its cost grows as they do, and a new obstacle changes only the tiles that it touches. Copies share those.
class OpenGround {
public:
    struct Part {
        Box bounds;
        double area = 0;
    };

    struct Spot {
        Vec2 position;
        std::uint32_t part = 0;
    };

    explicit OpenGround(const Box& bounds);

    /// Takes away what the rings wind round. They must be those of obstacles grown by margin().
    void block(const Rings& rings);

    /// The hair's breadth that it keeps from obstacles. That closes it where they touch, and keeps ways along
    /// its outline clear of them whatever the rounding.
    double margin() const { return margin_; }
    /// The largest first.
    const std::vector<Part>& parts() const { return parts_; }

    /// The nearest point on the outline of one part, or of any. From open ground, that is its own part's.
    Spot nearestOutline(Vec2 point, std::optional<std::uint32_t> part = {}) const;
    /// The nearest of the sides' nearest points that passes a test.
    std::optional<Spot> nearestOutlineThat(FunctionRef<bool(const Spot&)> passes, Vec2 point) const {
        return outlineWithin(HUGE_VAL, bounds_, point, passes);
    }
    bool isByOutline(Vec2 point) const;

private:
    struct Tile;
    using Tiles = std::vector<std::shared_ptr<const Tile>>;

    void addTiles(const Box& box, Rings rings, Tiles& tiles) const;
    /// Joins the tiles' pieces into parts.
    void connect();
    std::optional<Spot> outlineWithin(double reach, const Box& region, Vec2 point,
                                      FunctionRef<bool(const Spot&)> passes) const;

    Box bounds_;
    double margin_;
    Tiles tiles_;
    BoxTree tree_;
    /// By tile, the number of its first piece.
    std::vector<std::uint32_t> firstPieces_;
    /// By piece.
    std::vector<std::uint32_t> partOf_;
    std::vector<Part> parts_;
};

} // namespace antenna
