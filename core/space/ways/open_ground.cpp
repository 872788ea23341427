#include "core/space/ways/open_ground.hpp"

#include "core/base/stop.hpp"
#include "core/space/clipping.hpp"
#include "core/space/polygon.hpp"

#include <boost/pending/disjoint_sets.hpp>

#include <numeric>
#include <tuple>

namespace antenna {

/// Where a piece of ground meets the border of its tile.
struct Opening {
    bool upright = false;
    double at = 0;
    double low = 0;
    double high = 0;
    std::uint32_t piece = 0;
};

namespace {

/// Nothing unless the side runs along a border that the tile shares with another.
std::optional<Opening> openingAlong(Vec2 from, Vec2 to, const Box& tile, const Box& whole) {
    const double tolerance = 2 * clipping::latticeStep(tile);
    for (const bool upright : {true, false}) {
        const auto across = upright ? &Vec2::x : &Vec2::y;
        const auto along = upright ? &Vec2::y : &Vec2::x;
        for (const double at : {tile.low.*across, tile.high.*across}) {
            if (at != whole.low.*across && at != whole.high.*across && from.*across == to.*across &&
                std::abs(from.*across - at) <= tolerance) {
                return Opening{upright, at, std::min(from.*along, to.*along),
                               std::max(from.*along, to.*along)};
            }
        }
    }
    return std::nullopt;
}

} // namespace

struct OpenGround::Tile {
    struct Side {
        Vec2 from;
        Vec2 to;
        std::uint32_t piece = 0;
    };

    Tile(const Box& box, Rings rings, const Box& whole) : bounds(box), blocked(std::move(rings)) {
        std::vector<Box> boxes;
        for (const Rings& outlines : clipping::uncovered(blocked, box)) {
            const auto number = static_cast<std::uint32_t>(pieces.size());
            Part& piece = pieces.emplace_back(Part{boundsOf(outlines.front())});
            for (const std::vector<Vec2>& ring : outlines) {
                piece.area += signedArea(ring);
                forEachCorner(ring, [&](Vec2 /*before*/, Vec2 from, Vec2 to) {
                    if (const auto opening = openingAlong(from, to, box, whole)) {
                        openings.emplace_back(*opening).piece = number;
                    } else {
                        sides.push_back({from, to, number});
                        boxes.push_back(boxAround(from, to));
                    }
                });
            }
        }
        tree = BoxTree(boxes);
    }

    Box bounds;
    Rings blocked;
    std::vector<Part> pieces;
    std::vector<Opening> openings;
    std::vector<Side> sides;
    BoxTree tree;
};

OpenGround::OpenGround(const Box& bounds) : bounds_(bounds), margin_(8 * clipping::latticeStep(bounds)) {
    addTiles(bounds, {}, tiles_);
    connect();
}

void OpenGround::block(const Rings& rings) {
    Tiles tiles;
    for (const auto& tile : tiles_) {
        Rings added = clipping::cutTo(tile->bounds.grown({margin_, margin_}), rings);
        if (added.empty()) {
            tiles.push_back(tile);
        } else {
            added.insert(added.begin(), tile->blocked.begin(), tile->blocked.end());
            addTiles(tile->bounds, std::move(added), tiles);
        }
    }
    tiles_ = std::move(tiles);
    connect();
}

void OpenGround::addTiles(const Box& box, Rings rings, Tiles& tiles) const {
    constexpr std::ptrdiff_t mostCorners = 400;
    stopIfAsked();
    std::ptrdiff_t corners = 0;
    for (const std::vector<Vec2>& ring : rings) {
        corners += std::ranges::count_if(ring, [&](Vec2 corner) { return box.contains(corner); });
    }
    const auto axis = box.size().x > box.size().y ? &Vec2::x : &Vec2::y;
    if (corners <= mostCorners || box.size().*axis < 1000 * margin_) {
        tiles.push_back(std::make_shared<const Tile>(box, std::move(rings), bounds_));
        return;
    }
    for (const auto end : {&Box::high, &Box::low}) {
        Box half = box;
        half.*end.*axis = box.centre().*axis;
        addTiles(half, clipping::cutTo(half.grown({margin_, margin_}), rings), tiles);
    }
}

void OpenGround::connect() {
    std::vector<Part> pieces;
    std::vector<Opening> openings;
    std::vector<Box> boxes;
    firstPieces_.clear();
    for (const auto& tile : tiles_) {
        const std::uint32_t first = firstPieces_.emplace_back(pieces.size());
        pieces.insert(pieces.end(), tile->pieces.begin(), tile->pieces.end());
        for (const Opening& opening : tile->openings) {
            openings.emplace_back(opening).piece += first;
        }
        boxes.push_back(tile->bounds);
    }
    tree_ = BoxTree(boxes);

    // Obstacles are two margins thick at least, so openings that all but meet are joined.
    boost::disjoint_sets_with_storage<> joined(pieces.size());
    std::ranges::sort(openings, {}, [](const Opening& it) { return std::tie(it.upright, it.at, it.low); });
    for (std::size_t i = 1; i < openings.size(); ++i) {
        const Opening& last = openings[i - 1];
        if (Opening& next = openings[i];
            next.upright == last.upright && next.at == last.at && next.low <= last.high + margin_ / 2) {
            joined.union_set(last.piece, next.piece);
            next.high = std::max(next.high, last.high);
        }
    }

    std::vector<Part> wholes(pieces.size());
    std::vector<std::size_t> roots;
    for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
        const auto& [box, area] = pieces[piece];
        Part& whole = wholes[joined.find_set(piece)];
        if (whole.bounds == Box{}) {
            roots.push_back(joined.find_set(piece));
            whole.bounds = box;
        }
        whole = {whole.bounds.joinedWith(box), whole.area + area};
    }
    std::ranges::stable_sort(roots, std::greater(), [&](std::size_t root) { return wholes[root].area; });
    parts_.clear();
    partOf_.resize(pieces.size());
    for (const std::size_t root : roots) {
        partOf_[root] = static_cast<std::uint32_t>(parts_.size());
        parts_.push_back(wholes[root]);
    }
    for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
        partOf_[piece] = partOf_[joined.find_set(piece)];
    }
}

OpenGround::Spot OpenGround::nearestOutline(Vec2 point, std::optional<std::uint32_t> part) const {
    const auto isOfPart = [&](const Spot& spot) { return spot.part == part.value_or(spot.part); };
    return outlineWithin(HUGE_VAL, part ? parts_[*part].bounds : bounds_, point, isOfPart)
        .value_or(Spot{point});
}

bool OpenGround::isByOutline(Vec2 point) const {
    return outlineWithin(2 * margin_, bounds_, point, [](const Spot& /*spot*/) { return true; }).has_value();
}

std::optional<OpenGround::Spot> OpenGround::outlineWithin(double reach, const Box& region, Vec2 point,
                                                          FunctionRef<bool(const Spot&)> passes) const {
    std::optional<Spot> nearest;
    double least = reach * reach;
    const auto wanted = [&](const Box& box) {
        return squaredLength(nearestIn(box, point) - point) < least && box.overlaps(region);
    };
    tree_.search(point, wanted, [&](std::uint32_t tile) {
        tiles_[tile]->tree.search(point, wanted, [&](std::uint32_t index) {
            const Tile::Side& side = tiles_[tile]->sides[index];
            const Vec2 place = nearestOnSegment(side.from, side.to, point);
            if (squaredLength(place - point) >= least) {
                return;
            }
            if (const Spot spot{place, partOf_[firstPieces_[tile] + side.piece]}; passes(spot)) {
                least = squaredLength(place - point);
                nearest = spot;
            }
        });
    });
    return nearest;
}

} // namespace antenna
