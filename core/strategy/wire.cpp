#include "core/strategy/wire.hpp"

#include <array>
#include <bit>
#include <stdexcept>

namespace antenna::wire {
namespace {

constexpr unsigned mostHalvings = 47;
/// In the first byte, beside the halvings.
constexpr unsigned marksTracks = 64;
/// In the header's `to`, this and a kind stand for a broadcast.
constexpr std::uint64_t everyone = addressable;
/// The bytes of the header's type, number, answer, tick, sender and recipient.
constexpr std::array<unsigned, 6> headerWidths{2, 2, 2, 4, 3, 3};

/// FNV-1a of its name, folded to 16 bits.
std::uint64_t codeOf(const MessageType& type) {
    std::uint32_t hash = 2166136261U;
    for (const char letter : type.name) {
        hash = (hash ^ static_cast<unsigned char>(letter)) * 16777619U;
    }
    return (hash ^ hash >> 16U) & 0xFFFFU;
}

double sideOf(const World& world) {
    return std::max(world.size().x, world.size().y);
}

double unitOf(const World& world, unsigned halvings) {
    return sideOf(world) / static_cast<double>(std::uint64_t{1} << halvings);
}

} // namespace

std::vector<std::byte> encode(const Message& message) {
    if (message.from >= everyone || (message.to >= everyone && message.to != nobody)) {
        throw std::out_of_range("a message's header cannot hold so high an agent's id");
    }
    const auto numberOf = [](MessageId id) { return static_cast<std::uint64_t>(id % numbers + 1); };
    const std::array<std::uint64_t, headerWidths.size()> fields{
        codeOf(*message.type),
        numberOf(message.id),
        numberOf(message.answers),
        static_cast<std::uint64_t>(message.sent),
        message.from,
        message.to == nobody ? everyone + static_cast<std::uint64_t>(message.audience) : message.to};
    std::vector<std::byte> bytes;
    for (std::size_t field = 0; field < fields.size(); ++field) {
        for (unsigned place = 0; place < headerWidths[field]; ++place) {
            bytes.push_back(static_cast<std::byte>(fields[field] >> 8 * place));
        }
    }
    bytes.insert(bytes.end(), message.payload.begin(), message.payload.end());
    return bytes;
}

std::optional<Message> decode(Payload bytes, std::span<const MessageType* const> types, Tick now) {
    if (bytes.size() < Message::headerBytes) {
        return std::nullopt;
    }
    std::array<std::uint64_t, headerWidths.size()> fields{};
    for (std::size_t field = 0; field < fields.size(); ++field) {
        for (unsigned place = 0; place < headerWidths[field]; ++place, bytes = bytes.subspan(1)) {
            fields[field] |= static_cast<std::uint64_t>(bytes.front()) << 8 * place;
        }
    }
    const auto [code, number, answers, sent, from, to] = fields;
    const auto type = std::ranges::find(types, code, [](const MessageType* each) { return codeOf(*each); });
    if (type == types.end() || std::cmp_greater(sent, now) || from >= everyone) {
        return std::nullopt;
    }
    return Message{*type,
                   bytes,
                   static_cast<MessageId>(number) - 1,
                   static_cast<MessageId>(answers) - 1,
                   static_cast<Tick>(sent),
                   static_cast<AgentId>(from),
                   to < everyone ? static_cast<AgentId>(to) : nobody,
                   to < everyone ? Kind::Follower : static_cast<Kind>(to - everyone)};
}

Writer::Writer(const Situation& sender, double coarsest)
    : origin_(sender.world.bounds().low), sent_(sender.tick),
      marksTracks_(sender.abilities.sensor.anonymous) {
    thread_local std::vector<std::byte> bytes;
    bytes_ = &bytes;
    bytes.clear();

    constexpr double finest = 1e14;
    const double units = std::clamp(sideOf(sender.world) / coarsest, 1.0, finest);
    const auto halvings = static_cast<unsigned>(std::bit_width(static_cast<std::uint64_t>(units)));
    byte(static_cast<std::uint8_t>(halvings + (marksTracks_ ? marksTracks : 0)));
    unit_ = unitOf(sender.world, halvings);
}

void Writer::whole(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7U) {
        byte(static_cast<std::uint8_t>(value | 0x80U));
    }
    byte(static_cast<std::uint8_t>(value));
}

void Writer::point(Vec2 place) {
    const Vec2 units = (place - origin_) / unit_;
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

Reader::Reader(const Message& message, const World& world)
    : message_(&message), rest_(message.payload), origin_(world.bounds().low) {
    const auto first = static_cast<unsigned>(whole(marksTracks + mostHalvings));
    marksTracks_ = first >= marksTracks;
    unit_ = unitOf(world, require(first % marksTracks <= mostHalvings) ? first % marksTracks : 0);
}

std::uint64_t Reader::whole(std::uint64_t most) {
    std::uint64_t value = 0;
    for (unsigned shift = 0; require(shift < 63); shift += 7) {
        const std::uint8_t part = byte();
        value |= std::uint64_t{part & 0x7FU} << shift;
        if (part < 0x80) {
            return require(value <= most) ? value : 0;
        }
    }
    return 0;
}

Vec2 Reader::point() {
    const Vec2 units = pair() + first_.value_or(Vec2{});
    first_ = first_.value_or(units);
    return modest(origin_ + units * unit_);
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
