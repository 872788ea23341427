#include "agents/allocation/relay/news.hpp"

#include "agents/allocation/wire.hpp"
#include "core/base/names.hpp"

#include <nlohmann/json.hpp>

namespace antenna::relay {
namespace {

enum EntryKind : std::uint8_t { OfTarget, OfFollower };

void writeNewsEntry(wire::Writer& out, const Track& track) {
    out.byte(OfTarget);
    out.id(track.id);
    out.tick(track.stamp);
    out.point(track.position);
    out.velocity(track.velocity);
    out.whole(static_cast<std::uint64_t>(track.k));
    out.real(track.twist);
    out.whole(track.turnsSeen);
    out.whole(track.ruledOut);
}

Track readTrack(wire::Reader& in) {
    const AgentId id = in.id();
    const Tick stamp = in.tick();
    const auto count = [&] { return static_cast<std::uint32_t>(in.whole()); };
    return {in.point(), in.velocity(), id, stamp, static_cast<int>(count()), in.real(), count(), count()};
}

void writeNewsEntry(wire::Writer& out, const Plan& plan) {
    out.byte(OfFollower);
    out.id(plan.id);
    out.tick(plan.stamp);
    out.tick(plan.planned);
    out.point(plan.position);
    out.velocity(plan.move);
    for (const float value : {plan.speed, plan.radius, plan.span, plan.cone}) {
        out.real(value);
    }
    if (plan.hasCone()) {
        out.real(static_cast<float>(angleOf(plan.facing)));
    }
    out.id(plan.named);
    for (std::size_t moment = 0; moment < moments; ++moment) {
        out.byte(static_cast<std::uint8_t>(plan.legs[moment][0]));
        out.byte(static_cast<std::uint8_t>(plan.legs[moment][1]));
        out.id(plan.serves[moment]);
        out.byte(plan.busy[moment]);
    }
}

void readPlan(wire::Reader& in, Plan& plan) {
    plan.id = in.id();
    plan.stamp = in.tick();
    plan.planned = in.tick();
    plan.position = in.point();
    plan.move = in.velocity();
    for (float* value : {&plan.speed, &plan.radius, &plan.span, &plan.cone}) {
        *value = in.real();
    }
    plan.facing = plan.hasCone() ? direction(in.real()) : Vec2{1, 0};
    plan.named = in.id();
    for (std::size_t moment = 0; moment < moments; ++moment) {
        plan.legs[moment] = {static_cast<std::int8_t>(in.byte()), static_cast<std::int8_t>(in.byte())};
        plan.serves[moment] = in.id();
        plan.busy[moment] = in.byte();
    }
}

std::string newsAsJson(Payload payload, const Names& names) {
    const auto& [tracks, plans] = readNews(payload);
    const auto point = [](Vec2 place) { return Json{place.x, place.y}; };
    const auto nameOrNull = [&](AgentId id) { return id == nobody ? Json() : Json(names.of(id)); };
    Json json{{"plans", Json::array()}, {"targets", Json::array()}};
    for (const Plan& plan : plans) {
        Json serves = Json::array();
        for (const AgentId target : plan.serves) {
            serves.push_back(nameOrNull(target));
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

const MessageType newsType = wire::messageType("news", newsAsJson);

void sendNews(const Plan& own, const Picture& picture, bool withMates, Situation& now) {
    wire::Writer out(now);
    writeNewsEntry(out, own);
    wire::writeNewest(out, now.radio.depth(), picture.tracks,
                      std::span(picture.mates).first(withMates ? picture.mates.size() : 0),
                      [&](const auto& entry) { writeNewsEntry(out, entry); });
    now.radio.broadcast(newsType, Kind::Follower, out.payload());
}

const Picture& readNews(Payload payload) {
    thread_local Picture news;
    news.tracks.clear();
    news.mates.clear();
    for (wire::Reader in(payload); !in.done();) {
        if (in.byte() == OfTarget) {
            news.tracks.push_back(readTrack(in));
        } else {
            readPlan(in, news.mates.emplace_back());
        }
    }
    return news;
}

} // namespace antenna::relay
