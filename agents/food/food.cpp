#include "agents/food/food.hpp"

#include "agents/swarm/describing.hpp"
#include "agents/swarm/members.hpp"
#include "core/scenario/section.hpp"

#include <nlohmann/json.hpp>

namespace antenna {

void FoodSettings::declare(Declaration& keys) {
    placement.declare(keys);
    keys.add("amount", amount, "The food in each new piece.").atLeast(0);
    keys.add("spawn_rate", spawnRate, "The chance, on each tick, of one more piece.")
        .in(Dimension::Rate)
        .between(0, 1)
        .forWholeGroup();
    keys.add("lifetime", lifetime, "Ticks until a piece spoils. Default: never.")
        .in(Dimension::Time)
        .atLeast(1);
    keys.add("size", size, "The radius at which a piece of the largest amount is drawn.")
        .in(Dimension::Length)
        .above(0)
        .fixed();
}

void addFood(Catalogue& catalogue) {
    const auto build = [](const Json& group, WorldState& state, const Scenario&) -> Section::Retune {
        auto& food = state.population<Food>();
        const GroupId id = food.addGroup(group, state);
        return [&state, &food, id](const Json& changed) { state.assign(id, food, changed); };
    };
    catalogue.add(Section{.name = "food",
                          .help = "Pieces of food, which ants gather and fish swim toward.",
                          .letter = "X",
                          .parameters = tableOf<FoodSettings>(),
                          .build = build,
                          .offspring = {"X"}});
}

GroupId Food::addGroup(const Json& group, WorldState& state) {
    const auto settings = settingsFrom<FoodSettings>(group);
    kind_ = state.kind("food");
    const GroupId id = state.addGroup({.kind = kind_,
                                       .stem = settings.placement.name.value_or("X"),
                                       .look = {Glyph::Crumb, colours::green, settings.size}});
    sources_.push_back({id});
    state.assign(id, *this, group);
    populate(state, id, settings.placement);
    return id;
}

void Food::configure(std::size_t row, const Json& settings) {
    setRow(rows_, row, settings);
}

void Food::admit(std::size_t row, Body& /*body*/, Entrance& entrance) {
    pieces_.push_back({valueAt(rows_[row].amount, entrance.random.uniform())});
    given_ += pieces_.back().amount;
}

void Food::rearrange(std::span<const std::uint32_t> order) {
    reorder(pieces_, order, [&](const Piece& piece) { lost_ += piece.amount; });
}

void Food::prepare(WorldState& state) {
    for (std::size_t member = 0; member < pieces_.size(); ++member) {
        const std::optional<int>& lifetime = rows_[members()[member].row].lifetime;
        if (lifetime && pieces_[member].age >= *lifetime) {
            state.remove(members()[member].id);
        }
    }
    for (std::size_t row = 0; row < rows_.size(); ++row) {
        spawn(row, state);
    }
}

void Food::spawn(std::size_t row, WorldState& state) const {
    const FoodSettings& settings = rows_[row];
    Random random(state.seed(), Purpose::Model, kind_, static_cast<std::uint32_t>(row), state.tick());
    if (settings.spawnRate > 0 && random.chance(settings.spawnRate)) {
        state.spawn(sources_[row].group, startingPoint(settings.placement, state.world(), random));
    }
}

void Food::resolve(WorldState& state) {
    if (rows_.empty() && gatherers_.empty()) {
        return;
    }
    takeReadings(state);
    memberAtSlot_.resize(state.bodies().size());
    for (std::uint32_t member = 0; member < pieces_.size(); ++member) {
        ++pieces_[member].age;
        memberAtSlot_[members()[member].slot] = member;
        sources_[members()[member].row].lastSeen = state.tick();
    }
    meetClaims(state);
}

void Food::takeReadings(WorldState& state) const {
    static const Gauge lying{"food_lying", "Food", colours::green};
    static const Gauge carried{"food_carried", "Food", colours::orange};
    static const Gauge stored{"food_stored", "Food", colours::blue};
    const Ledger now = ledger();
    state.setReading(state.gauge(lying), now.lying);
    if (!gatherers_.empty()) {
        state.setReading(state.gauge(carried), now.carried);
        state.setReading(state.gauge(stored), now.stored);
    }
}

void Food::meetClaims(WorldState& state) {
    // Fifty bites of 0.02 must finish a pile of 1, whatever rounding leaves over.
    constexpr double crumbs = 1 + 1e-6;
    std::ranges::sort(claims_, {}, &Claim::claimant);
    for (const Claim& claim : claims_) {
        Piece& piece = pieces_[memberAtSlot_[state.bodies().slotOf(claim.piece)]];
        if (piece.gone) {
            continue;
        }
        piece.gone = piece.amount <= claim.most * crumbs;
        const double taken = piece.gone ? piece.amount : claim.most;
        piece.amount -= taken;
        claim.gatherer->receive(claim.member, taken);
        if (piece.gone) {
            state.remove(claim.piece);
        }
    }
    claims_.clear();
}

Ledger Food::ledger() const {
    Ledger ledger{.given = given_, .lost = lost_};
    for (const Piece& piece : pieces_) {
        ledger.lying += piece.amount;
    }
    for (const Gatherer* gatherer : gatherers_) {
        gatherer->enter(ledger);
    }
    return ledger;
}

void Food::describe(const WorldState& /*state*/, Scenery& scenery) const {
    constexpr double smallest = 0.25;
    for (std::size_t member = 0; member < pieces_.size(); ++member) {
        const FoodSettings& settings = rows_[members()[member].row];
        const double share = settings.amount.high > 0 ? pieces_[member].amount / settings.amount.high : 0;
        scenery.appearances.push_back({.agent = members()[member].id,
                                       .size = settings.size * std::clamp(std::sqrt(share), smallest, 1.0)});
    }
}

void Food::account(std::size_t member, const WorldState& /*state*/, Account& account) const {
    account.entries.push_back({"amount", figure(pieces_[member].amount)});
    if (const std::optional<int>& lifetime = rows_[members()[member].row].lifetime) {
        account.entries.push_back({"ticks until it spoils", std::to_string(*lifetime - pieces_[member].age)});
    }
}

void Food::report(const WorldState& /*state*/, std::vector<Metric>& metrics, Json& result) const {
    if (rows_.empty() && gatherers_.empty()) {
        return;
    }
    const Ledger now = ledger();
    result["food"] = {{"given", now.given},   {"lying", now.lying}, {"carried", now.carried},
                      {"stored", now.stored}, {"spent", now.spent}, {"lost", now.lost}};
    if (!gatherers_.empty()) {
        metrics.push_back({"food_lying", now.lying});
    }

    std::vector<bool> left(rows_.size());
    for (std::size_t member = 0; member < pieces_.size(); ++member) {
        if (!pieces_[member].gone) {
            left[members()[member].row] = true;
        }
    }
    for (std::size_t row = 0; row < rows_.size(); ++row) {
        if (const auto& name = rows_[row].placement.name) {
            metrics.push_back({"emptied_" + *name, left[row] ? std::nullopt : sources_[row].lastSeen, true});
        }
    }
}

} // namespace antenna
