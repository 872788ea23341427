#include "agents/allocation/baselines/auction.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <set>

namespace antenna::baselines {
namespace {

/// A bid's value is a whole number of these, so that everyone compares the same numbers.
constexpr double valueStep = 1.0 / 16383;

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

void readBids(Payload payload, const auto& takeBid, const auto& takeTarget) {
    for (wire::Reader in(payload); !in.done();) {
        const auto place = static_cast<int>(in.whole()) - 1;
        const Tick stamp = in.tick();
        if (place >= 0) {
            takeBid(Bid{in.id(), place, in.id(), stamp, static_cast<double>(in.whole()) * valueStep});
        } else {
            Sighted target = Sighted::read(in);
            target.stamp = stamp;
            takeTarget(target);
        }
    }
}

std::string bidsAsJson(Payload payload, const Names& names) {
    Json json{{"bids", Json::array()}, {"targets", Json::array()}};
    const auto addBid = [&](const Bid& bid) {
        json["bids"].push_back({{"target", names.of(bid.target)},
                                {"place", bid.place},
                                {"bidder", names.of(bid.bidder)},
                                {"value", bid.value},
                                {"tick", bid.stamp}});
    };
    const auto addTarget = [&](const Sighted& target) {
        json["targets"].push_back({{"name", names.of(target.id)},
                                   {"position", {target.position.x, target.position.y}},
                                   {"k", target.k},
                                   {"tick", target.stamp}});
    };
    readBids(payload, addBid, addTarget);
    return json.dump();
}

const MessageType bidsType = wire::messageType("bids", bidsAsJson);

double nearness(const Sighted& target, const Situation& now) {
    const double distance = travelDistance(now, now.self.position, target.position);
    const double value =
        distance > 0 ? now.abilities.senseRadius / (now.abilities.senseRadius + distance) : 1;
    return std::round(value / valueStep) * valueStep;
}

} // namespace

void Auction::merge(const Bid& bid) {
    const auto place = std::ranges::lower_bound(bids_, bid.lot(), {}, &Bid::lot);
    if (place == bids_.end() || place->lot() != bid.lot()) {
        bids_.insert(place, bid);
    } else if (bid.beats(*place)) {
        *place = bid;
    }
}

void Auction::learn(const Settings& settings, const Situation& now) {
    const auto expired = [&](const auto& item) { return now.tick - item.stamp > settings.cadence.lasting(); };
    std::erase_if(bids_, expired);
    for (const Observation& target : now.senses.targets()) {
        keepNewest(targets_, {target.position, target.id, target.k, now.tick, now.self.id});
    }
    const auto takeBid = [&](const Bid& bid) {
        // An echo of its own bid tells it nothing, and may be for a place that it has given up.
        if (!expired(bid) && bid.bidder != now.self.id) {
            merge(bid);
        }
    };
    for (const Message* message : now.inbox) {
        if (message->is(bidsType)) {
            readBids(message->payload, takeBid, [&](const Sighted& target) { keepNewest(targets_, target); });
        }
    }
    std::erase_if(targets_, expired);
}

std::span<const Bid> Auction::bidsFor(AgentId target) const {
    return std::ranges::equal_range(bids_, target, {}, &Bid::target);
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
    const bool winning = std::erase_if(bids_, [&](const Bid& bid) { return bid.bidder == now.self.id; }) > 0;
    const auto kept = winning ? std::ranges::find(targets_, held_->target, &Sighted::id) : targets_.end();
    if (kept != targets_.end()) {
        held_->stamp = now.tick;
        held_->value = nearness(*kept, now);
    } else {
        held_.reset();
        for (const Sighted& target : targets_) {
            if (const auto bid = offer(target, now); bid && (!held_ || bid->value > held_->value)) {
                held_ = bid;
            }
        }
    }
    if (held_) {
        merge(*held_);
    }
}

void Auction::broadcast(Situation& now) const {
    wire::Writer out(now);
    const auto forEach = [&](const auto& visit) {
        std::ranges::for_each(bids_, visit);
        std::ranges::for_each(targets_, visit);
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
    now.radio.broadcast(bidsType, Kind::Follower, out.payload());
}

Decision Auction::decide(const Settings& settings, Situation& now) {
    learn(settings, now);
    renewOrBid(now);
    if (settings.cadence.due(now)) {
        broadcast(now);
    }
    if (!held_) {
        return {idleMove(settings.idle, now), spinningFace(now)};
    }
    const Sighted& target = *std::ranges::find(targets_, held_->target, &Sighted::id);
    return goingRound(
        {keepingStandoff(now, target.position, settings.standoff), now.offsetTo(target.position), target.id},
        now, target.position);
}

void Auction::account(const Settings& /*settings*/, const Telling& telling, Account& account) const {
    const Names& names = telling.names;
    const std::string task = held_ ? names.of(held_->target) : "none";
    Entry table{"Bids", std::to_string(bids_.size())};
    for (const Sighted& target : targets_) {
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

} // namespace antenna::baselines
