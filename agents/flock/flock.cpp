#include "agents/flock/flock.hpp"

#include "agents/swarm/describing.hpp"

namespace antenna {

void showPulls(std::span<const Pull> pulls, Vec2 position, double longest, Account& account) {
    double strongest = 0;
    for (const Pull& pull : pulls) {
        strongest = std::max(strongest, length(pull.change));
    }
    Entry list{"pulls"};
    for (const Pull& pull : pulls) {
        const bool acts = length(pull.change) > 0;
        const std::string text = "(" + figure(pull.change.x) + ", " + figure(pull.change.y) + ")";
        list.children.push_back({std::string(pull.name), acts ? text : "none", acts});
        if (acts) {
            account.shapes.push_back({.type = Shape::Type::Arrow,
                                      .points = {position, position + pull.change * (longest / strongest)},
                                      .colour = pull.colour,
                                      .label = std::string(pull.name)});
        }
    }
    account.entries.push_back(std::move(list));
}

void Flock::resolve(WorldState& state) {
    if (used()) {
        metrics_->count(state, rule_, members().size(), sums_);
    }
}

} // namespace antenna
