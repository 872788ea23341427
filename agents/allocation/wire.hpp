#pragma once

#include "core/engine/situation.hpp"

// The bytes of the built-in strategies' messages. docs/radio.md states the layouts. A receiver reads only
// what is written here, so it learns nothing that the bytes could not hold.
namespace antenna::wire {

inline constexpr double stepsOfVelocity = 16;

/// What sender and receiver both know without being told: the world's shape, and the message's header. It
/// goes before the bytes, uncharged, so that a log can read them without the world.
struct Context {
    Vec2 origin;
    double side = 0;
    Tick sent = 0;
    AgentId from = nobody;
};

/// A type whose payloads come from a Writer.
MessageType messageType(std::string name, MessageType::JsonForm toJson);

/// Lengths are whole numbers of a unit, which is the world's longer side halved until it is at most
/// `coarsest`. A thread may have only one writer at a time.
class Writer {
public:
    Writer(const Situation& sender, double coarsest);
    explicit Writer(const Situation& sender) : Writer(sender, sender.abilities.senseRadius / 1024) {}

    void byte(std::uint8_t value) { bytes_->push_back(std::byte{value}); }
    /// Seven bits a byte.
    void whole(std::uint64_t value);
    void id(AgentId agent) { whole(agent == nobody ? 0 : std::uint64_t{agent} + 1); }
    /// A tick that is not after the message's own.
    void tick(Tick past) { whole(static_cast<std::uint64_t>(context_.sent - past)); }
    /// The first from the world's low corner, and each later one from the first.
    void point(Vec2 place);
    void length(double value) { whole(wholeUnits(value / unit_)); }
    /// These two are in sixteenths of the unit.
    void speed(double value) { length(value * stepsOfVelocity); }
    void velocity(Vec2 move);

    /// With the header.
    std::size_t size() const { return Message::headerBytes + bytes_->size() - sizeof(Context); }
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
    Context context_;
    double unit_ = 0;
    /// In units.
    std::optional<Vec2> first_;
};

class Reader {
public:
    explicit Reader(Payload payload);

    const Context& context() const { return context_; }
    bool done() const { return next_ == end_; }

    std::uint8_t byte() { return static_cast<std::uint8_t>(*next_++); }
    std::uint64_t whole() {
        std::uint64_t value = 0;
        for (unsigned shift = 0;; shift += 7) {
            const std::uint8_t part = byte();
            value |= std::uint64_t{part & 0x7FU} << shift;
            if (part < 0x80) {
                return value;
            }
        }
    }
    AgentId id() { return static_cast<AgentId>(whole() - 1); }
    Tick tick() { return context_.sent - static_cast<Tick>(whole()); }
    Vec2 point();
    double length() { return static_cast<double>(whole()) * unit_; }
    double speed() { return length() / stepsOfVelocity; }
    Vec2 velocity();

private:
    Vec2 pair();

    const std::byte* next_;
    const std::byte* end_;
    Context context_;
    double unit_;
    std::optional<Vec2> first_;
};

} // namespace antenna::wire
