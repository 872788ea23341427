#include "agents/forager/foragers.hpp"

// The conditions and actions that a forager's tree can name.
namespace antenna {
namespace {

/// The turn toward the strongest of three sniffs, if any is strong enough. Ahead wins a tie.
template <class Settings>
std::optional<double> sniff(const ForagerTick& ant, const std::optional<Pheromone>& scent,
                            const std::optional<Settings>& trail) {
    if (!scent || !trail) {
        return std::nullopt;
    }
    std::optional<double> turn;
    double strongest = trail->threshold;
    for (const double side : sides) {
        const Vec2 ahead = rotated(ant.board.forward, side * trail->sniffAngle) * trail->sniffDistance;
        if (const double strength = scent->at(ant.position + ahead); strength > strongest) {
            strongest = strength;
            turn = side * trail->turn;
        }
    }
    return turn;
}

/// A carrier smells the trail to home, and a searcher the trail to food.
std::optional<double> turnAlongTrail(const ForagerTick& ant) {
    return ant.board.laden ? sniff(ant, ant.trails.toHome, ant.settings.homePheromone)
                           : sniff(ant, ant.trails.toFood, ant.settings.pheromone);
}

bool isColliding(ForagerTick& ant) {
    return ant.board.touching != std::array<bool, 3>{};
}

bool isGoingHome(ForagerTick& ant) {
    return ant.board.laden;
}

bool isNearFood(ForagerTick& ant) {
    return ant.board.pile.found();
}

bool isOnTrail(ForagerTick& ant) {
    return turnAlongTrail(ant).has_value();
}

bool isGoingToFood(ForagerTick& ant) {
    return ant.board.goingToFood;
}

bool isNearHome(ForagerTick& ant) {
    return ant.settings.home && length(ant.toHome()) <= ant.settings.smellRadius;
}

bool isHungry(ForagerTick& ant) {
    return ant.settings.lifetime && ant.board.sinceFed >= *ant.settings.lifetime / 2;
}

bool turnUntilClear(ForagerTick& ant) {
    if (!isColliding(ant)) {
        return false;
    }
    if (ant.board.avoiding == 0) {
        const auto [ahead, left, right] = ant.board.touching;
        const bool toLeft = left == right ? ant.random.chance(0.5) : right;
        ant.board.avoiding = toLeft ? 1 : -1;
    }
    ant.turnBy(ant.board.avoiding * ant.settings.maxTurn);
    return true;
}

bool followTrail(ForagerTick& ant) {
    const std::optional<double> turn = turnAlongTrail(ant);
    ant.turnBy(turn.value_or(0));
    return turn.has_value();
}

bool turnTowardHome(ForagerTick& ant) {
    if (!ant.settings.home) {
        return false;
    }
    const auto& trail = ant.settings.homePheromone;
    const bool byTrail = ant.board.laden && trail && length(ant.toHome()) > trail->homingRadius;
    if (!byTrail || !followTrail(ant)) {
        ant.turnToward(ant.toHome());
    }
    return true;
}

bool turnTowardFood(ForagerTick& ant) {
    ant.board.goingToFood = isNearFood(ant);
    if (ant.board.goingToFood) {
        ant.turnToward(ant.board.pile.offset);
    }
    return ant.board.goingToFood;
}

bool turnAtRandom(ForagerTick& ant) {
    ant.turnBy(ant.random.uniform(-ant.settings.wander, ant.settings.wander));
    return true;
}

bool moveForward(ForagerTick& ant) {
    ant.moves = true;
    return true;
}

} // namespace

void ForagerTick::feel() {
    // Feelers stop short of the ant's goal, or food and homes beside a wall could never be touched.
    const double toGoal = board.laden          ? length(toHome()) - settings.homeRadius
                          : board.pile.found() ? length(board.pile.offset) - settings.touchRadius
                                               : unbounded;
    board.feelerReach = std::clamp(toGoal, 0.0, settings.feelerLength);
    for (std::size_t i = 0; i < sides.size(); ++i) {
        const Vec2 feeler = rotated(board.forward, sides[i] * settings.feelerAngle) * board.feelerReach;
        board.touching[i] = world.firstBarrier(position, feeler).has_value();
    }
    if (!isColliding(*this)) {
        board.avoiding = 0;
    }
}

std::span<const Leaf> foragerLeaves() {
    static constexpr std::array leaves{
        Leaf{"is_colliding", isColliding},        Leaf{"is_going_home", isGoingHome},
        Leaf{"is_going_to_food", isGoingToFood},  Leaf{"is_hungry", isHungry},
        Leaf{"is_near_food", isNearFood},         Leaf{"is_near_home", isNearHome},
        Leaf{"is_on_trail", isOnTrail},           Leaf{"follow_trail", followTrail},
        Leaf{"move_forward", moveForward},        Leaf{"turn_at_random", turnAtRandom},
        Leaf{"turn_toward_food", turnTowardFood}, Leaf{"turn_toward_home", turnTowardHome},
        Leaf{"turn_until_clear", turnUntilClear},
    };
    return leaves;
}

} // namespace antenna
