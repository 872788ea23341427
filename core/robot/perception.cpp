#include "core/robot/perception.hpp"

#include "core/base/json.hpp"
#include "core/base/names.hpp"
#include "core/strategy/wire.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace antenna {
namespace {

/// Nothing for bytes that are no such message. It holds until this thread reads another.
std::span<const Tracker::Rumour> tracksIn(const Message& message, const World& world) {
    thread_local std::vector<Tracker::Rumour> tracks;
    tracks.clear();
    wire::Reader in(message, world);
    while (!in.done()) {
        const AgentId id = in.id();
        tracks.push_back({{in.point(), in.velocity(), message.sent}, id});
    }
    return in.sound() ? tracks : std::span<const Tracker::Rumour>();
}

std::string tracksAsJson(const Message& message, const World& world, const Names& names) {
    Json list = Json::array();
    for (const Tracker::Rumour& track : tracksIn(message, world)) {
        list.push_back({{"name", names.of(track.id)},
                        {"position", {track.position.x, track.position.y}},
                        {"velocity", {track.velocity.x, track.velocity.y}}});
    }
    return list.dump();
}

} // namespace

const MessageType Perception::talk{
    .name = "tracks",
    .toJson = tracksAsJson,
    .fingerprinted = true,
    .look = {"The targets that a follower tracks, so that team-mates give them the same ids."}};

void Perception::sense(std::optional<std::span<const Vec2>> points, Situation& now) {
    detections_.clear();
    std::ranges::copy(points.value_or(std::span<const Vec2>()), std::back_inserter(detections_));
    std::ranges::sort(detections_, {}, [](Vec2 point) { return std::pair(point.x, point.y); });
    targets_.clear();
    estimates_.clear();
    named_.reset();
    const Tracking tracking = now.abilities.sensor.tracking;
    if (tracking == Tracking::None || tracking == Tracking::Elsewhere) {
        return;
    }
    for (const Message* message : tracking == Tracking::Local ? Inbox() : now.inbox) {
        for (const Tracker::Rumour& track :
             message->is(talk) ? tracksIn(*message, now.world) : std::span<const Tracker::Rumour>()) {
            tracker_.hear(track.id, track);
        }
    }
    if (points) {
        tracker_.update(detections_, now);
    } else {
        tracker_.coast(now);
    }
    for (const Tracker::Track& track : tracker_.confirmed()) {
        targets_.push_back({track.id, Kind::Target, track.position, track.velocity, now.k});
    }
    if (tracking == Tracking::Shared) {
        speak(now);
    }
}

// It keeps quiet about a target that someone has told of lately, under the same id.
void Perception::speak(Situation& now) {
    const double interval = tracker_.crossing(now.abilities) / 3;
    const auto isDue = [&](const Tracker::Track& track) {
        const Tracker::Rumour* last = tracker_.rumour(track.id);
        return last == nullptr || !last->told ||
               now.tick - last->stamp >= (track.disputed ? interval / 3 : interval);
    };
    if (now.radio.channel().queued > 0 || std::ranges::none_of(tracker_.confirmed(), isDue)) {
        return;
    }
    wire::Writer out(now, now.abilities.senseRadius / 128);
    const std::size_t empty = out.size();
    for (const Tracker::Track& track : tracker_.confirmed()) {
        const auto write = [&] {
            out.id(track.id);
            out.point(track.position);
            out.velocity(track.velocity);
        };
        if (isDue(track) && out.ifWithin(std::min(now.radio.allowance(), now.radio.depth()), write)) {
            tracker_.hear(track.id, track);
        }
    }
    if (out.size() > empty) {
        now.radio.broadcast(talk, Kind::Follower, out.payload());
    }
}

Inbox Perception::withoutTalk(Inbox inbox) {
    inbox_.clear();
    std::ranges::copy_if(inbox, std::back_inserter(inbox_),
                         [](const Message* message) { return !message->is(talk); });
    return inbox_;
}

std::optional<Vec2> Perception::placeNamed(AgentId followed, Tick tick, const World& world) const {
    if (const Tracker::Track* track = tracker_.track(followed)) {
        return track->position;
    }
    const Tracker::Rumour* rumour = tracker_.rumour(followed);
    return rumour != nullptr ? rumour->positionAt(tick, world) : named_;
}

void Perception::draw(Account& account) const {
    for (const Vec2 point : detections_) {
        account.shapes.push_back({Shape::Type::Cross, {point}, 0, colours::purple});
    }
    for (const Tracker::Track& track : tracker_.confirmed()) {
        account.shapes.push_back({Shape::Type::Ring,
                                  {track.position},
                                  2 * std::sqrt(track.placeDoubt),
                                  colours::purple,
                                  Names().of(track.id)});
    }
    for (const Observation& estimate : estimates_) {
        account.shapes.push_back({Shape::Type::Cross, {estimate.position}, 0, colours::orange, "estimate"});
    }
}

} // namespace antenna
