#include "agents/allocation/baselines/reports.hpp"
#include "agents/allocation/steering.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace antenna::baselines {
namespace {

std::string reportAsJson(const Message& message, const World& world, const Names& names) {
    Report report;
    if (!report.read(message, world)) {
        return "null";
    }
    const auto& [stance, sightings] = report;
    Json json{{"position", {stance.position.x, stance.position.y}},
              {"view_centre", {stance.viewCentre.x, stance.viewCentre.y}},
              {"exploring", stance.exploring},
              {"targets", Json::array()}};
    for (const Sighted& target : sightings) {
        json["targets"].push_back({{"name", names.of(target.id)},
                                   {"position", {target.position.x, target.position.y}},
                                   {"k", target.k}});
    }
    return json.dump();
}

} // namespace

const MessageType Report::type{.name = "report",
                               .toJson = reportAsJson,
                               .fingerprinted = true,
                               .look = {"Where a follower is, and what it sees itself."}};

void Report::broadcast(const Stance& stance, std::span<const Sighted> sightings, Situation& now) {
    wire::Writer out(now);
    out.point(stance.position);
    out.point(stance.viewCentre);
    out.byte(stance.exploring ? 1 : 0);
    for (const Sighted& target : sightings) {
        out.ifWithin(now.radio.depth(), [&] { target.write(out); });
    }
    now.radio.broadcast(type, Kind::Follower, out.payload());
}

bool Report::read(const Message& message, const World& world) {
    wire::Reader in(message, world);
    stance = {in.point(), in.point(), in.byte() != 0};
    sightings.clear();
    while (!in.done()) {
        sightings.push_back(Sighted::read(in));
    }
    return in.sound();
}

void Reports::read(const Message& message, const Situation& now) {
    thread_local Report report;
    if (!report.read(message, now.world)) {
        return;
    }
    auto place = std::ranges::lower_bound(neighbours_, message.from, {}, &Neighbour::id);
    if (place == neighbours_.end() || place->id != message.from) {
        place = neighbours_.insert(place, {{}, message.from});
    } else if (place->sent > message.sent) {
        return;
    }
    place->sent = message.sent;
    place->heard = now.tick;
    std::swap(static_cast<Report&>(*place), report);
}

void Reports::update(const Situation& now, int memory, int lead) {
    seen_.clear();
    for (const Observation& target : now.senses.targets()) {
        seen_.push_back({placeAhead(target, lead, now.world), target.id, target.k, now.tick, now.self.id});
    }
    for (const Message* message : now.inbox) {
        if (message->is(Report::type)) {
            read(*message, now);
        }
    }
    std::erase_if(neighbours_,
                  [&](const Neighbour& neighbour) { return now.tick - neighbour.heard > memory; });
    targets_ = seen_;
    for (const Neighbour& neighbour : neighbours_) {
        for (const Sighted& sighting : neighbour.sightings) {
            keepNewest(targets_, sighting);
        }
    }
}

void Reports::giveAccount(const Telling& telling, Account& account) const {
    Entry targets{"Targets", std::to_string(targets_.size())};
    for (const Sighted& target : targets_) {
        const std::string name = telling.names.of(target.id);
        targets.children.push_back(
            {name, fmt::format("seen by {} at {}", telling.names.of(target.by), target.stamp)});
        if (!sees(target.id)) {
            account.shapes.push_back(
                {Shape::Type::Ghost, {target.position}, 0, colours::orange, name, target.id});
        }
    }
    Entry neighbours{"Neighbours", std::to_string(neighbours_.size())};
    for (const Neighbour& neighbour : neighbours_) {
        neighbours.children.push_back(
            {telling.names.of(neighbour.id),
             fmt::format("saw {} at {}", neighbour.sightings.size(), neighbour.sent)});
    }
    account.entries.push_back(std::move(targets));
    account.entries.push_back(std::move(neighbours));
    account.reasons.push_back({nobody, "unknown", "neither sees it nor hears a neighbour that does"});
}

} // namespace antenna::baselines
