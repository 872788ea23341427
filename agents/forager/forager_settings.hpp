#pragma once

#include "agents/forager/gates.hpp"
#include "agents/forager/pheromone.hpp"
#include "agents/forager/tree.hpp"
#include "core/engine/placement.hpp"
#include "core/strategy/behaviour.hpp"

namespace antenna {

struct TrailSettings {
    PheromoneSettings pheromone;
    double deposit = 1;
    double sniffDistance = 40;
    double sniffAngle = 20;
    double threshold = 0.01;
    double turn = 10;

    void declare(Declaration& keys);
};

struct HomeTrailSettings : TrailSettings {
    double homingRadius = 80;
    double fade = 0.005;

    void declare(Declaration& keys);
};

struct ForagerSettings {
    Placement placement;
    double speed = 2.3;
    double smellRadius = 80;
    double maxTurn = 23;
    double wander = 10;
    double feelerLength = 25;
    double feelerAngle = 45;
    double touchRadius = 10;
    double bite = 0.02;
    std::optional<Vec2> home;
    double homeRadius = 20;
    std::optional<TrailSettings> pheromone;
    std::optional<HomeTrailSettings> homePheromone;
    std::optional<int> lifetime;
    Tree tree;
    std::vector<Gate> gates;

    void declare(Declaration& keys);
    void review(const Review& review) const;
};

} // namespace antenna
