#pragma once

#include "core/strategy/situation.hpp"
#include <utility>

// Messages as bytes. docs/radio.md states the layouts. A receiver reads only what is written here, so it
// learns nothing that the bytes could not hold, and it may be given any bytes at all.
namespace antenna::wire {

inline constexpr double stepsOfVelocity = 16;
/// No coordinate, length or speed that a sound scenario gives is larger.
inline constexpr double farthest = 16 * limits::length;

/// A header can name the agents below this.
inline constexpr AgentId addressable = 0xFFFF00;

/// A header holds a message's id modulo this.
inline constexpr MessageId numbers = 0xFFFF;

/// The header, and then the payload. Of its own id, and of the one that it answers, 16 bits are kept.
std::vector<std::byte> encode(const Message& message);
/// Nothing unless the header is sound, of one of these types, and not of a tick after `now`. The payload
/// points into `bytes`.
std::optional<Message> decode(Payload bytes, std::span<const MessageType* const> types, Tick now);

/// Lengths are whole numbers of a unit, which is the world's longer side halved until it is at most
/// `coarsest`. A thread may have only one writer at a time.
class Writer {
public:
    Writer(const Situation& sender, double coarsest);
    explicit Writer(const Situation& sender) : Writer(sender, sender.abilities.senseRadius / 1024) {}

    void byte(std::uint8_t value) { bytes_->push_back(std::byte{value}); }
    /// Seven bits a byte.
    void whole(std::uint64_t value);
    void id(AgentId agent) {
        const std::uint64_t number = agent == nobody ? 0 : std::uint64_t{agent} + 1;
        whole(!marksTracks_    ? number
              : isTrack(agent) ? 2 * std::uint64_t{agent - firstTrack} + 1
                               : 2 * number);
    }
    /// A tick that is not after the message's own.
    void tick(Tick past) { whole(static_cast<std::uint64_t>(sent_ - past)); }
    /// The first from the world's low corner, and each later one from the first.
    void point(Vec2 place);
    void length(double value) { whole(wholeUnits(value / unit_)); }
    /// These two are in sixteenths of the unit.
    void speed(double value) { length(value * stepsOfVelocity); }
    void velocity(Vec2 move);

    /// With the header.
    std::size_t size() const { return Message::headerBytes + bytes_->size(); }
    /// Calls `write`, and takes back what it wrote if the message has grown past `most` bytes.
    bool ifWithin(double most, const auto& write) {
        const std::size_t before = bytes_->size();
        const std::optional<Vec2> first = first_;
        write();
        const bool fits = static_cast<double>(size()) <= most;
        if (!fits) {
            bytes_->resize(before);
            first_ = first;
        }
        return fits;
    }
    Payload payload() const { return *bytes_; }

private:
    static std::uint64_t wholeUnits(double units) {
        return static_cast<std::uint64_t>(std::llrint(std::min(units, 1e18)));
    }
    void pair(Vec2 units);

    std::vector<std::byte>* bytes_;
    Vec2 origin_;
    Tick sent_;
    /// Whether the lowest bit of an id says that it is a track's, which keeps those short.
    bool marksTracks_;
    double unit_ = 0;
    /// In units.
    std::optional<Vec2> first_;
};

/// Past the end, and after a value that no Writer could have written, it gives zeros and is no longer sound.
class Reader {
public:
    Reader(const Message& message, const World& world);

    const Message& message() const { return *message_; }
    bool done() const { return rest_.empty(); }
    bool sound() const { return sound_; }
    /// Returns `holds`.
    bool require(bool holds) {
        sound_ = sound_ && holds;
        rest_ = holds ? rest_ : Payload();
        return holds;
    }

    std::uint8_t byte() {
        return require(!done()) ? static_cast<std::uint8_t>(std::exchange(rest_, rest_.subspan(1)).front())
                                : 0;
    }
    std::uint64_t whole(std::uint64_t most = ~std::uint64_t{0});
    AgentId idOrNobody() {
        const auto number = static_cast<AgentId>(whole(nobody));
        return !marksTracks_ ? number - 1 : number % 2 == 1 ? firstTrack + number / 2 : number / 2 - 1;
    }
    AgentId id() {
        const AgentId agent = idOrNobody();
        return require(agent != nobody) ? agent : 0;
    }
    Tick tick() {
        return message_->sent - static_cast<Tick>(whole(static_cast<std::uint64_t>(message_->sent)));
    }
    Vec2 point();
    double length() { return modest(static_cast<double>(whole()) * unit_); }
    double speed() { return modest(static_cast<double>(whole()) * unit_ / stepsOfVelocity); }
    Vec2 velocity() { return modest(pair() * (unit_ / stepsOfVelocity)); }

private:
    double modest(double value) { return require(std::abs(value) <= farthest) ? value : 0; }
    Vec2 modest(Vec2 value) { return {modest(value.x), modest(value.y)}; }
    Vec2 pair();

    const Message* message_;
    Payload rest_;
    bool sound_ = true;
    Vec2 origin_;
    double unit_ = 0;
    bool marksTracks_ = false;
    std::optional<Vec2> first_;
};

} // namespace antenna::wire
