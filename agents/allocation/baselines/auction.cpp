#include "agents/allocation/baselines/auction.hpp"
#include "agents/allocation/strategies.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <set>

namespace antenna::baselines {
namespace {

/// A bid's value is a whole number of steps, so that everyone compares the same numbers.
constexpr int valueSteps = 16383;
constexpr double valueStep = 1.0 / valueSteps;

void writeEntry(wire::Writer& out, const Bid& bid) {
    out.whole(static_cast<std::uint64_t>(bid.place) + 1);
    out.tick(bid.stamp);
    out.id(bid.target);
    out.id(bid.bidder);
    out.whole(static_cast<std::uint64_t>(std::lround(bid.value / valueStep)));
}

void writeEntry(wire::Writer& out, const Sighted& target) {
    out.whole(0);
    out.tick(target.stamp);
    target.write(out);
}

std::string bidsAsJson(const Message& message, const World& world, const Names& names) {
    Bids read;
    if (!read.read(message, world)) {
        return "null";
    }
    Json json{{"bids", Json::array()}, {"targets", Json::array()}};
    for (const Bid& bid : read.bids) {
        json["bids"].push_back({{"target", names.of(bid.target)},
                                {"place", bid.place},
                                {"bidder", names.of(bid.bidder)},
                                {"value", bid.value},
                                {"tick", bid.stamp}});
    }
    for (const Sighted& target : read.targets) {
        json["targets"].push_back({{"name", names.of(target.id)},
                                   {"position", {target.position.x, target.position.y}},
                                   {"k", target.k},
                                   {"tick", target.stamp}});
    }
    return json.dump();
}

double nearness(const Sighted& target, const Situation& now) {
    const double distance = travelDistance(now, now.self.position, target.position);
    const double value =
        distance > 0 ? now.abilities.senseRadius / (now.abilities.senseRadius + distance) : 1;
    return std::round(value / valueStep) * valueStep;
}

/// The consensus-based auction of Choi, Brunet and How, with K places at each target.
class Auction {
public:
    struct Settings {
        Cadence cadence{.memory = 10};
        double standoff = 0;
        int lead = 0;
        Idle idle = Idle::Wander;

        void declare(Declaration& keys) {
            cadence.declare(keys, "Ticks until a bid or a sighting expires, unless it is renewed.");
            declareStandoff(keys, standoff);
            declareLead(keys, lead);
            declareIdle(keys, idle);
        }
    };

    Decision decide(const Settings& settings, Situation& now);
    void account(const Settings& settings, const Telling& telling, Account& account) const;

private:
    void learn(const Settings& settings, const Situation& now);
    void merge(const Bid& bid);
    std::span<const Bid> bidsFor(AgentId target) const;
    /// Its bid for the cheapest of the target's places, if that would win.
    std::optional<Bid> offer(const Sighted& target, const Situation& now) const;
    void renewOrBid(const Situation& now);

    Bids known_;
    std::optional<Bid> held_;
};

void Auction::merge(const Bid& bid) {
    const auto place = std::ranges::lower_bound(known_.bids, bid.lot(), {}, &Bid::lot);
    if (place == known_.bids.end() || place->lot() != bid.lot()) {
        known_.bids.insert(place, bid);
    } else if (bid.beats(*place)) {
        *place = bid;
    }
}

void Auction::learn(const Settings& settings, const Situation& now) {
    const auto expired = [&](const auto& item) { return now.tick - item.stamp > settings.cadence.lasting(); };
    std::erase_if(known_.bids, expired);
    for (const Observation& target : now.senses.targets()) {
        keepNewest(known_.targets, {placeAhead(target, settings.lead, now.world), target.id, target.k,
                                    now.tick, now.self.id});
    }
    thread_local Bids heard;
    for (const Message* message : now.inbox) {
        if (!message->is(Bids::type) || !heard.read(*message, now.world)) {
            continue;
        }
        for (const Bid& bid : heard.bids) {
            // An echo of its own bid tells it nothing, and may be for a place that it has given up.
            if (!expired(bid) && bid.bidder != now.self.id) {
                merge(bid);
            }
        }
        for (const Sighted& target : heard.targets) {
            keepNewest(known_.targets, target);
        }
    }
    std::erase_if(known_.targets, expired);
}

std::span<const Bid> Auction::bidsFor(AgentId target) const {
    return std::ranges::equal_range(known_.bids, target, {}, &Bid::target);
}

std::optional<Bid> Auction::offer(const Sighted& target, const Situation& now) const {
    Bid bid{target.id, 0, now.self.id, now.tick, nearness(target, now)};
    const std::span<const Bid> standing = bidsFor(target.id);
    while (bid.place < std::ssize(standing) && standing[bid.place].place == bid.place) {
        ++bid.place;
    }
    if (bid.place < target.k) {
        return bid;
    }
    const Bid& lowest = *std::ranges::min_element(standing, {}, &Bid::value);
    bid.place = lowest.place;
    return bid.beats(lowest) ? std::optional(bid) : std::nullopt;
}

void Auction::renewOrBid(const Situation& now) {
    // Its own bid is in the table unless it was outbid.
    const bool winning =
        std::erase_if(known_.bids, [&](const Bid& bid) { return bid.bidder == now.self.id; }) > 0;
    const auto kept =
        winning ? std::ranges::find(known_.targets, held_->target, &Sighted::id) : known_.targets.end();
    if (kept != known_.targets.end()) {
        held_->stamp = now.tick;
        held_->value = nearness(*kept, now);
    } else {
        held_.reset();
        for (const Sighted& target : known_.targets) {
            if (const auto bid = offer(target, now); bid && (!held_ || bid->value > held_->value)) {
                held_ = bid;
            }
        }
    }
    if (held_) {
        merge(*held_);
    }
}

Decision Auction::decide(const Settings& settings, Situation& now) {
    learn(settings, now);
    renewOrBid(now);
    if (settings.cadence.due(now)) {
        known_.broadcast(now);
    }
    if (!held_) {
        return {idleMove(settings.idle, now), spinningFace(now)};
    }
    const Sighted& target = *std::ranges::find(known_.targets, held_->target, &Sighted::id);
    return goingRound(
        {keepingStandoff(now, target.position, settings.standoff), now.offsetTo(target.position), target.id},
        now, target.position);
}

void Auction::account(const Settings& /*settings*/, const Telling& telling, Account& account) const {
    const Names& names = telling.names;
    const std::string task = held_ ? names.of(held_->target) : "none";
    Entry table{"Bids", std::to_string(known_.bids.size())};
    for (const Sighted& target : known_.targets) {
        const std::string name = names.of(target.id);
        std::string winners;
        for (const Bid& bid : bidsFor(target.id)) {
            winners +=
                fmt::format("{}{} ({:.2f})", winners.empty() ? "" : ", ", names.of(bid.bidder), bid.value);
        }
        const bool own = held_ && held_->target == target.id;
        table.children.push_back({name, winners.empty() ? "none" : winners, own});
        account.reasons.push_back(
            own     ? Reason{target.id, "following", fmt::format("holds a place at {}", name), target.stamp}
            : held_ ? Reason{target.id, "follows_another", fmt::format("holds a place at {} instead", task),
                             target.stamp}
                    : Reason{target.id, "outbid", fmt::format("is outbid for {} by {}", name, winners),
                             target.stamp});
        if (target.stamp < telling.tick) {
            account.shapes.push_back(
                {Shape::Type::Ghost, {target.position}, 0, colours::orange, name, target.id});
        }
        if (own) {
            account.shapes.push_back({Shape::Type::Cross, {target.position}, 0, colours::sky, "goal"});
        }
    }
    account.entries.push_back({"Follows", task});
    account.entries.push_back(std::move(table));
    account.reasons.push_back({nobody, "unknown", "has neither seen nor heard of it lately"});
}

} // namespace

const MessageType Bids::type{.name = "bids",
                             .toJson = bidsAsJson,
                             .fingerprinted = true,
                             .look = {"The best bids and the sightings that a follower knows of."}};

void Bids::broadcast(Situation& now) const {
    wire::Writer out(now);
    const auto forEach = [&](const auto& visit) {
        std::ranges::for_each(bids, visit);
        std::ranges::for_each(targets, visit);
    };
    if (!out.ifWithin(now.radio.depth(),
                      [&] { forEach([&](const auto& entry) { writeEntry(out, entry); }); })) {
        std::set<Tick, std::greater<>> stamps;
        forEach([&](const auto& entry) { stamps.insert(entry.stamp); });
        for (const Tick stamp : stamps) {
            forEach([&](const auto& entry) {
                if (entry.stamp == stamp) {
                    out.ifWithin(now.radio.depth(), [&] { writeEntry(out, entry); });
                }
            });
        }
    }
    now.radio.broadcast(type, Kind::Follower, out.payload());
}

bool Bids::read(const Message& message, const World& world) {
    bids.clear();
    targets.clear();
    wire::Reader in(message, world);
    while (!in.done()) {
        const auto place = static_cast<int>(in.whole(limits::agents)) - 1;
        const Tick stamp = in.tick();
        if (place >= 0) {
            bids.push_back(
                {in.id(), place, in.id(), stamp, static_cast<double>(in.whole(valueSteps)) * valueStep});
        } else {
            targets.emplace_back(Sighted::read(in)).stamp = stamp;
        }
    }
    return in.sound();
}

Behaviour auction() {
    return followerStrategy<Auction>(
        "auction", "A consensus-based auction of each target's K places, in which the nearest bid highest.");
}

} // namespace antenna::baselines
