#include "core/space/grid.hpp"

#include <numeric>

namespace antenna {

void Grid::Axis::fit(double from, double extent, double cell, std::uint32_t storedCells, bool wraps) {
    constexpr double farCell = 1e15;
    origin = from;
    period = storedCells;
    slack = (std::abs(from) + extent) * 1e-14;
    cellsPerUnit = wraps ? period * std::max(1.0, std::round(extent / (cell * period))) / extent : 1 / cell;
    lowest = wraps ? -farCell : 0;
    last = wraps ? farCell : std::floor(extent * cellsPerUnit);
}

void Grid::layOut(std::span<const Point> points, double radius, Workers& workers) {
    constexpr double cellsPerPoint = 2;
    const Vec2 first = points.front().position;
    chunkBounds_.resize(Workers::chunksIn(points.size()));
    workers.forEachChunk(points.size(), [&](const Chunk& chunk) {
        Box bounds{first, first};
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
            bounds = bounds.including(points[i].position);
        }
        chunkBounds_[chunk.index] = bounds;
    });
    Box occupied{first, first};
    for (const Box& bounds : chunkBounds_) {
        occupied = occupied.joinedWith(bounds);
    }
    const Vec2 extent = occupied.size();
    const double budget = cellsPerPoint * static_cast<double>(points.size());

    // Sparse points get larger cells, but only so far: the sparseness may be one stray far from a crowd.
    const double reach = std::max(radius, (world_->size().x + world_->size().y) * 1e-12);
    const double height = std::clamp(std::sqrt(extent.x * extent.y / budget), reach, 3 * reach);
    const double rows = std::floor(extent.y / height) + 1;
    const double width = std::clamp(extent.x * rows / budget * 1.1, height / 4, height * 1.5);
    const double columns = std::floor(extent.x / width) + 1;

    const double shrink = std::min(1.0, std::sqrt(budget / (rows * columns)));
    const double storedRows = std::clamp(std::round(rows * shrink), 1.0, budget);
    const double storedColumns = std::clamp(std::floor(budget / storedRows), 1.0, columns);

    const Box& spanned = world_->wraps() ? world_->bounds() : occupied;
    columns_.fit(spanned.low.x, spanned.size().x, width, static_cast<std::uint32_t>(storedColumns),
                 world_->wraps());
    rows_.fit(spanned.low.y, spanned.size().y, height, static_cast<std::uint32_t>(storedRows),
              world_->wraps());
}

void Grid::build(const World& world, std::span<const Point> points, double radius, Workers& workers) {
    world_ = &world;
    size_ = points.size();
    xs_.resize(size_ + padding);
    ys_.resize(size_ + padding);
    items_.resize(size_ + padding);
    const auto store = [&](const Point& point, std::size_t place) {
        xs_[place] = point.position.x;
        ys_[place] = point.position.y;
        items_[place] = point.item;
    };
    if (size_ <= fewPoints) {
        columns_ = rows_ = {};
        starts_ = {0, static_cast<std::uint32_t>(size_)};
        for (std::size_t i = 0; i < size_; ++i) {
            store(points[i], i);
        }
        return;
    }

    layOut(points, radius, workers);
    cells_.resize(size_);
    workers.forEachChunk(size_, [&](const Chunk& chunk) {
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
            const Vec2 place = points[i].position;
            cells_[i] = rows_.stored(rows_.cellOf(place.y)) * columns_.period +
                        columns_.stored(columns_.cellOf(place.x));
        }
    });

    // A counting sort, after which cells_ holds each point's place. Counting two ahead leaves each
    // cell's start at its own index once the places have been dealt.
    starts_.assign(std::size_t{rows_.period} * columns_.period + 2, 0);
    for (const std::uint32_t cell : cells_) {
        ++starts_[cell + 2];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (std::uint32_t& cell : cells_) {
        cell = starts_[cell + 1]++;
    }

    workers.forEachChunk(size_, [&](const Chunk& chunk) {
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
            store(points[i], cells_[i]);
        }
    });
}

} // namespace antenna
