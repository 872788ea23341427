#include "agents/allocation/wire.hpp"

#include <bit>
#include <cstring>

namespace antenna::wire {
namespace {

double unitOf(const Context& context, unsigned halvings) {
    return context.side / static_cast<double>(std::uint64_t{1} << halvings);
}

} // namespace

MessageType messageType(std::string name, MessageType::JsonForm toJson) {
    return {std::move(name), toJson, [](Payload payload) { return payload.size() - sizeof(Context); }, true};
}

Writer::Writer(const Situation& sender, double coarsest)
    : context_{sender.world.bounds().low, std::max(sender.world.size().x, sender.world.size().y), sender.tick,
               sender.self.id} {
    thread_local std::vector<std::byte> bytes;
    bytes_ = &bytes;
    bytes.resize(sizeof context_);
    std::memcpy(bytes.data(), &context_, sizeof context_);
    constexpr double finest = 1e14;
    const double units = std::clamp(context_.side / coarsest, 1.0, finest);
    const auto halvings = static_cast<unsigned>(std::bit_width(static_cast<std::uint64_t>(units)));
    byte(static_cast<std::uint8_t>(halvings));
    unit_ = unitOf(context_, halvings);
}

void Writer::whole(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7U) {
        byte(static_cast<std::uint8_t>(value | 0x80U));
    }
    byte(static_cast<std::uint8_t>(value));
}

void Writer::point(Vec2 place) {
    const Vec2 units = (place - context_.origin) / unit_;
    const Vec2 rounded{std::rint(units.x), std::rint(units.y)};
    pair(rounded - first_.value_or(Vec2{}));
    first_ = first_.value_or(rounded);
}

void Writer::velocity(Vec2 move) {
    pair(move * (stepsOfVelocity / unit_));
}

/// The lowest bit is the sign.
void Writer::pair(Vec2 units) {
    for (const double part : {units.x, units.y}) {
        whole(wholeUnits(std::abs(part)) << 1U | (part < 0 ? 1U : 0U));
    }
}

Reader::Reader(Payload payload)
    : next_(payload.data() + sizeof(Context)), end_(payload.data() + payload.size()),
      context_(itemsOf<Context>(payload).front()), unit_(unitOf(context_, byte())) {}

Vec2 Reader::point() {
    const Vec2 units = pair() + first_.value_or(Vec2{});
    first_ = first_.value_or(units);
    return context_.origin + units * unit_;
}

Vec2 Reader::velocity() {
    return pair() * (unit_ / stepsOfVelocity);
}

Vec2 Reader::pair() {
    const auto part = [this] {
        const std::uint64_t value = whole();
        const auto size = static_cast<double>(static_cast<std::int64_t>(value >> 1U));
        return (value & 1U) != 0 ? -size : size;
    };
    return {part(), part()};
}

} // namespace antenna::wire
