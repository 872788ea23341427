#include "agents/allocation/relay/news.hpp"

#include "agents/allocation/relay/forecast.hpp"
#include "core/base/json.hpp"
#include "core/base/maths.hpp"
#include "core/base/names.hpp"
#include "core/space/bit_rows.hpp"

#include <nlohmann/json.hpp>

#include <bit>

namespace antenna::relay {
namespace {

/// The lowest bits of an entry's first number. A track's goes on with how well its twist is founded, and K.
constexpr unsigned isPlan = 1;
constexpr unsigned hasMore = 2;

/// A twist is stored as its logarithm, in eighths of a doubling.
constexpr double leastTwist = 1e-5;
/// A leg's velocity is stored in sevenths of the speed, and a chance in thirds.
constexpr int legStep = 18;
constexpr int chanceStep = 85;

Track readTrack(wire::Reader& in, std::uint64_t tag) {
    static const auto twists = [] {
        std::array<float, 256> all{};
        for (std::size_t step = 0; step < all.size(); ++step) {
            all[step] = static_cast<float>(leastTwist * maths::exp2(static_cast<double>(step) / 8));
        }
        return all;
    }();
    Track track;
    track.turnsSeen = (1U << (tag >> 2U & 7U)) - 1;
    track.k = in.require(tag >> 5U < limits::agents) ? static_cast<int>(tag >> 5U) + 1 : 1;
    track.id = in.id();
    track.stamp = in.tick();
    track.position = in.point();
    track.velocity = in.velocity();
    track.twist = twists[in.byte()];
    track.ruledOut = (tag & hasMore) != 0 ? static_cast<std::uint32_t>(in.whole(everyPath)) : 0;
    return track;
}

/// Each leg makes up for the rounding of those before it.
void writeLegs(wire::Writer& out, const Plan& plan) {
    std::array<double, 2> behind{};
#pragma GCC unroll 8
    for (std::size_t leg = 0; leg < moments; ++leg) {
        const double lasts = momentShares[leg] - (leg > 0 ? momentShares[leg - 1] : 0);
        unsigned both = 0;
        for (std::size_t axis = 0; axis < 2; ++axis) {
            const double wanted = plan.legs[leg][axis] + behind[axis] * (1 / lasts);
            const double steps = std::clamp(std::rint(wanted * (1.0 / legStep)), -7.0, 7.0);
            behind[axis] = (wanted - steps * legStep) * lasts;
            both = both << 4U | static_cast<unsigned>(steps + 7);
        }
        out.byte(static_cast<std::uint8_t>(both));
    }
}

/// A bit for each moment at which the target changes, those targets, and two bits for each chance.
void writeService(wire::Writer& out, const Plan& plan) {
    unsigned changes = 0;
    unsigned chances = 0;
    AgentId target = plan.named;
    for (std::size_t moment = 0; moment < moments; ++moment) {
        const auto chance = static_cast<unsigned>((plan.busy[moment] + chanceStep / 2) / chanceStep);
        chances |= chance << 2 * moment;
        if (chance > 0 && plan.serves[moment] != target) {
            changes |= 1U << moment;
            target = plan.serves[moment];
        }
    }
    for (const unsigned part : {changes, chances, chances >> 8U}) {
        out.byte(static_cast<std::uint8_t>(part));
    }
    forEachBit(changes, [&](std::size_t moment) { out.id(plan.serves[moment]); });
}

/// All but whose it is, and when.
void writePlan(wire::Writer& out, const Plan& plan) {
    out.whole(static_cast<std::uint64_t>(plan.stamp - plan.planned) * 2 + (plan.hasCone() ? 1 : 0));
    out.point(plan.position);
    out.speed(plan.speed);
    out.length(plan.radius);
    out.whole(static_cast<std::uint64_t>(std::ceil(plan.span)));
    if (plan.hasCone()) {
        out.byte(static_cast<std::uint8_t>(std::ceil((plan.cone + 1) * 127)));
        out.byte(static_cast<std::uint8_t>(std::lround(angleOf(plan.facing) * 256 / 360)));
    }
    out.id(plan.named);
    writeLegs(out, plan);
    writeService(out, plan);
}

void readPlan(wire::Reader& in, AgentId id, Tick stamp, Plan& plan) {
    const std::uint64_t tag = in.whole(2 * static_cast<std::uint64_t>(stamp) + 1);
    plan.id = id;
    plan.stamp = stamp;
    plan.planned = stamp - static_cast<Tick>(tag / 2);
    plan.position = in.point();
    plan.speed = static_cast<float>(in.speed());
    plan.radius = static_cast<float>(in.length());
    plan.span = static_cast<float>(in.whole(limits::ticks));
    in.require(plan.span > 0);
    if (tag % 2 == 1) {
        plan.cone = static_cast<float>(in.byte()) / 127 - 1;
        plan.facing = direction(in.byte() * 360.0 / 256);
    }
    plan.named = in.idOrNobody();
    for (auto& leg : plan.legs) {
        const int both = in.byte();
        in.require(both / 16 < 15 && both % 16 < 15);
        leg = {static_cast<std::int8_t>((both / 16 - 7) * legStep),
               static_cast<std::int8_t>((both % 16 - 7) * legStep)};
    }
    const auto [changes, early, late] = std::array<unsigned, 3>{in.byte(), in.byte(), in.byte()};
    AgentId target = plan.named;
    for (std::size_t moment = 0; moment < moments; ++moment) {
        target = (changes >> moment & 1U) != 0 ? in.idOrNobody() : target;
        plan.busy[moment] = static_cast<std::uint8_t>(((early | late << 8U) >> 2 * moment & 3U) * chanceStep);
        plan.serves[moment] = plan.busy[moment] > 0 ? target : nobody;
    }
}

std::string newsAsJson(const Message& message, const World& world, const Names& names) {
    const Knowledge* news = readNews(message, world);
    if (news == nullptr) {
        return "null";
    }
    const auto& [tracks, plans] = *news;
    const auto point = [](Vec2 place) { return Json{place.x, place.y}; };
    const auto nameOrNull = [&](AgentId id) { return id == nobody ? Json() : Json(names.of(id)); };
    Json json{{"plans", Json::array()}, {"targets", Json::array()}};
    for (const Plan& plan : plans) {
        Json serves = Json::array();
        for (std::size_t moment = 0; moment < moments; ++moment) {
            serves.push_back(nameOrNull(plan.serves[moment]));
        }
        json["plans"].push_back({{"name", names.of(plan.id)},
                                 {"tick", plan.stamp},
                                 {"position", point(plan.position)},
                                 {"goal", point(plan.position + plan.travel(plan.stamp, plan.span).back())},
                                 {"follows", nameOrNull(plan.named)},
                                 {"serves", std::move(serves)}});
    }
    for (const Track& track : tracks) {
        json["targets"].push_back({{"name", names.of(track.id)},
                                   {"tick", track.stamp},
                                   {"position", point(track.position)},
                                   {"velocity", point(track.velocity)},
                                   {"k", track.k},
                                   {"twist", track.twist}});
    }
    return json.dump();
}

} // namespace

const MessageType newsType{
    .name = "news",
    .toJson = newsAsJson,
    .fingerprinted = true,
    .look = {"A follower's plan, and the targets and plans that are worth passing on."}};

wire::Writer beginNews(const Plan& own, const Situation& now) {
    // Fine enough for its place beside its view, and for a velocity beside its own speed.
    wire::Writer out(now, std::min(now.abilities.senseRadius / 64, own.radius / own.crossing() * 0.75));
    writePlan(out, own);
    return out;
}

void addToNews(wire::Writer& out, const Track& track) {
    // Each follower charts its own paths through a map, so which it has ruled out means nothing to another.
    const std::uint32_t ruledOut = track.ways ? 0 : track.ruledOut;
    const auto founded = std::min<std::uint64_t>(std::bit_width(track.turnsSeen + 1) - 1, 7);
    out.whole(static_cast<std::uint64_t>(track.k - 1) << 5U | founded << 2U | (ruledOut != 0 ? hasMore : 0));
    out.id(track.id);
    out.tick(track.stamp);
    out.point(track.position);
    out.velocity(track.velocity);
    out.byte(static_cast<std::uint8_t>(
        std::lrint(8 * maths::log2(static_cast<float>(std::max(track.twist / leastTwist, 1.0))))));
    if (ruledOut != 0) {
        out.whole(ruledOut);
    }
}

void addToNews(wire::Writer& out, const Plan& plan) {
    out.whole(std::uint64_t{plan.id} << 1U | isPlan);
    out.tick(plan.stamp);
    writePlan(out, plan);
}

const Knowledge* readNews(const Message& message, const World& world) {
    // All the sender's neighbours read the same bytes, so what these say is kept for the next reader.
    using Key = std::tuple<AgentId, Tick, Box, std::string>;
    thread_local std::array<std::pair<std::optional<Key>, Knowledge>, 64> kept;
    auto& [key, news] = kept[message.from % kept.size()];
    const std::string_view bytes(itemsOf<char>(message.payload).data(), message.payload.size());
    if (key == std::tie(message.from, message.sent, world.bounds(), bytes)) {
        return &news;
    }
    key.reset();
    news.tracks.clear();
    news.mates.clear();
    wire::Reader in(message, world);
    readPlan(in, message.from, message.sent, news.mates.emplace_back());
    news.mates.front().firstHand = true;
    while (!in.done()) {
        if (const std::uint64_t tag = in.whole(2 * std::uint64_t{nobody} - 1); (tag & isPlan) != 0) {
            const Tick stamp = in.tick();
            readPlan(in, static_cast<AgentId>(tag >> 1U), stamp, news.mates.emplace_back());
        } else {
            news.tracks.push_back(readTrack(in, tag));
        }
    }
    if (!in.sound()) {
        return nullptr;
    }
    key.emplace(message.from, message.sent, world.bounds(), bytes);
    return &news;
}

} // namespace antenna::relay
