#include "agents/forager/pheromone.hpp"

namespace antenna {
namespace {

double cellsAcross(double extent, double cell) {
    return std::max(1.0, std::round(extent / cell));
}

} // namespace

bool Pheromone::fits(const World& world, double cell) {
    return cellsAcross(world.size().x, cell) * cellsAcross(world.size().y, cell) <= mostCells;
}

Pheromone::Pheromone(const World& world, double cell)
    : world_(&world), columns_(static_cast<std::size_t>(cellsAcross(world.size().x, cell))),
      rows_(static_cast<std::size_t>(cellsAcross(world.size().y, cell))),
      cellSize_{world.size().x / static_cast<double>(columns_), world.size().y / static_cast<double>(rows_)},
      ways_(columns_ * rows_), values_(ways_.size()), next_(ways_.size()) {
    findWays();
}

void Pheromone::findWays() {
    obstacles_ = world_->obstacles().size();
    for (std::size_t row = 0; row < rows_; ++row) {
        for (std::size_t column = 0; column < columns_; ++column) {
            const Vec2 centre = world_->bounds().low + Vec2{(static_cast<double>(column) + 0.5) * cellSize_.x,
                                                            (static_cast<double>(row) + 0.5) * cellSize_.y};
            const auto leads = [&](Vec2 step) {
                return !world_->firstBarrier(centre, step) &&
                       !world_->inObstacle(world_->inside(centre + step));
            };
            if (world_->inObstacle(centre)) {
                ways_[row * columns_ + column] = 0;
                values_[row * columns_ + column] = 0;
            } else {
                ways_[row * columns_ + column] = static_cast<std::uint8_t>(
                    Open | (leads({cellSize_.x, 0}) ? East : 0) | (leads({0, cellSize_.y}) ? North : 0));
            }
        }
    }
}

std::size_t Pheromone::cellOf(Vec2 point) const {
    const Vec2 offset = world_->inside(point) - world_->bounds().low;
    return std::min(static_cast<std::size_t>(offset.y / cellSize_.y), rows_ - 1) * columns_ +
           std::min(static_cast<std::size_t>(offset.x / cellSize_.x), columns_ - 1);
}

double Pheromone::at(Vec2 point) const {
    return world_->wraps() || world_->bounds().contains(point) ? values_[cellOf(point)] : 0;
}

void Pheromone::deposit(Vec2 point, double amount) {
    const std::size_t cell = cellOf(point);
    values_[cell] += ways_[cell] == 0 ? 0 : amount;
}

void Pheromone::spread(const PheromoneSettings& settings) {
    if (world_->obstacles().size() != obstacles_) {
        findWays();
    }
    // Fainter than this is none. That keeps most of a field empty, and empty cells are quick.
    constexpr double faintest = 1e-9;
    const double rate = settings.diffusion / 4;
    const double kept = 1 - settings.evaporation;
    const std::size_t last = columns_ - 1;
    for (std::size_t row = 0; row < rows_; ++row) {
        const std::size_t first = row * columns_;
        const std::size_t firstBelow = (row + rows_ - 1) % rows_ * columns_;
        const double* here = &values_[first];
        const double* below = &values_[firstBelow];
        const double* above = &values_[(row + 1) % rows_ * columns_];
        const std::uint8_t* ways = &ways_[first];
        const std::uint8_t* waysBelow = &ways_[firstBelow];
        double* next = &next_[first];
        for (std::size_t column = 0, west = last; column <= last; west = column++) {
            const std::size_t east = column == last ? 0 : column + 1;
            const double own = here[column];
            if (own + here[east] + here[west] + above[column] + below[column] == 0) {
                next[column] = 0;
                continue;
            }
            // What one cell gains across an open side, the other loses, so the total holds.
            const auto inflow = [&](int way, double other) { return way == 0 ? 0 : other - own; };
            const double gained = inflow(ways[column] & East, here[east]) +
                                  inflow(ways[west] & East, here[west]) +
                                  inflow(ways[column] & North, above[column]) +
                                  inflow(waysBelow[column] & North, below[column]);
            const double value = (own + rate * gained) * kept;
            next[column] = value < faintest ? 0 : value;
        }
    }
    values_.swap(next_);
}

Field Pheromone::field(std::string name, Colour colour) const {
    Field field{std::move(name),
                colour,
                world_->bounds(),
                static_cast<std::uint32_t>(columns_),
                static_cast<std::uint32_t>(rows_),
                std::vector<float>(values_.size())};
    // Cells that no ant could smell are shown empty, which also lets a recording pack them.
    std::ranges::transform(values_, field.values.begin(),
                           [](double value) { return value < 1e-4 ? 0 : static_cast<float>(value); });
    return field;
}

} // namespace antenna
