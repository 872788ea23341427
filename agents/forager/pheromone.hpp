#pragma once

#include "core/engine/frame.hpp"

namespace antenna {

struct PheromoneSettings {
    double cell = 10;
    double evaporation = 0.02;
    double diffusion = 0.02;
};

/// A scent on a grid of cells that tile the world. Obstacles hold none, and pass none on.
class Pheromone {
public:
    static constexpr std::uint64_t mostCells = 25'000'000;
    static bool fits(const World& world, double cell);

    /// The world must outlive it.
    Pheromone(const World& world, double cell);

    /// Nothing beyond a wall.
    double at(Vec2 point) const;
    void deposit(Vec2 point, double amount);
    /// One tick of diffusion and evaporation.
    void spread(const PheromoneSettings& settings);
    Field field(std::string name, Colour colour) const;

private:
    /// Bits of `ways_`.
    enum Way : std::uint8_t { Open = 1, East = 2, North = 4 };

    std::size_t cellOf(Vec2 point) const;
    void findWays();

    const World* world_;
    std::size_t columns_;
    std::size_t rows_;
    Vec2 cellSize_;
    std::vector<std::uint8_t> ways_;
    std::vector<double> values_;
    std::vector<double> next_;
    /// How many the world had when the ways were found.
    std::size_t obstacles_ = 0;
};

} // namespace antenna
