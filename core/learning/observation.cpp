#include "core/learning/observation.hpp"

#include "core/base/error.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <numeric>

namespace antenna::learning {
namespace {

constexpr std::size_t targetSlotSize = 6;
constexpr std::size_t followerSlotSize = 5;
constexpr std::size_t messageHeadSize = 2;

std::string floatsJson(Payload payload, const Names& /*names*/) {
    return fmt::format("[{}]", fmt::join(itemsOf<float>(payload), ","));
}

/// Keeps the `count` least items, in order.
template <class Item, class Key>
void keepLeast(std::vector<Item>& items, std::size_t count, const Key& key) {
    std::ranges::sort(items, {}, key);
    items.resize(std::min(count, items.size()));
}

} // namespace

const MessageType learnedMessage{.name = "learned",
                                 .toJson = floatsJson,
                                 .fingerprinted = true,
                                 .look = {"The numbers that a learned policy chose to send."}};

std::vector<Part> layoutOf(const Sizes& sizes) {
    const auto times = [](int slots, std::size_t size) { return static_cast<std::size_t>(slots) * size; };
    return {{"position", 2},
            {"velocity", 2},
            {"facing", 2},
            {"radio", 2},
            {"rays", times(sizes.rays, 1)},
            {"targets", times(sizes.targets, targetSlotSize)},
            {"followers", times(sizes.followers, followerSlotSize)},
            {"messages", times(sizes.messages, messageHeadSize + times(sizes.messageSize, 1))}};
}

std::size_t featuresOf(const Sizes& sizes) {
    const std::vector<Part> parts = layoutOf(sizes);
    return std::accumulate(parts.begin(), parts.end(), std::size_t{0},
                           [](std::size_t sum, const Part& part) { return sum + part.size; });
}

class ObservationWriter::Cursor {
public:
    explicit Cursor(float* next) : next_(next) {}

    void put(double number) {
        if (!(std::abs(number) <= std::numeric_limits<float>::max())) {
            throw InputError("an observation is in units of a learner's sense_radius and speed, and one of "
                             "those is too small for that");
        }
        *next_++ = static_cast<float>(number);
    }
    void put(Vec2 vector) {
        put(vector.x);
        put(vector.y);
    }
    /// Passes over some slots, and returns a cursor for filling as many of them as there is need of.
    Cursor slots(int count, std::size_t size) {
        const Cursor first = *this;
        next_ += static_cast<std::size_t>(count) * size;
        return first;
    }

private:
    float* next_;
};

ObservationWriter::ObservationWriter(const Sizes& sizes) : sizes_(sizes) {
    for (int ray = 0; ray < sizes.rays; ++ray) {
        rays_.push_back(direction(360.0 * ray / sizes.rays));
    }
}

void ObservationWriter::write(const Situation& situation, std::span<float> row, std::span<AgentId> targets) {
    const Body& self = situation.self;
    const Abilities& can = situation.abilities;
    // A follower that is blind, or cannot move, still needs units.
    const double lengthUnit = can.senseRadius > 0 ? can.senseRadius : 1;
    const double speedUnit = can.speed > 0 ? can.speed : lengthUnit;
    const double depth = situation.radio.depth();

    Cursor cursor(row.data());
    cursor.put((self.position - situation.world.bounds().centre()) / lengthUnit);
    cursor.put(self.velocity / speedUnit);
    cursor.put(self.facing);
    cursor.put(std::isinf(depth) ? 1 : depth > 0 ? std::min(situation.radio.allowance() / depth, 1.0) : 0);
    cursor.put(situation.radio.channel().load);
    for (const Vec2 ray : rays_) {
        const auto contact = situation.world.firstBarrier(self.position, ray * can.senseRadius);
        cursor.put(contact ? contact->share : 1);
    }

    const auto putNeighbour = [&](Cursor& slot, const Neighbour& neighbour) {
        slot.put(1);
        slot.put(neighbour.offset / lengthUnit);
        slot.put(neighbour.seen->velocity / speedUnit);
    };
    const auto seenTargets = nearest(situation, situation.senses.targets(), targets.size());
    std::ranges::fill(targets, nobody);
    std::ranges::transform(seenTargets, targets.begin(), [](const Neighbour& each) { return each.seen->id; });
    Cursor slot = cursor.slots(sizes_.targets, targetSlotSize);
    for (const Neighbour& target :
         seenTargets.first(std::min<std::size_t>(seenTargets.size(), sizes_.targets))) {
        putNeighbour(slot, target);
        slot.put(target.seen->k);
    }

    slot = cursor.slots(sizes_.followers, followerSlotSize);
    if (sizes_.followers > 0) {
        for (const Neighbour& mate : nearest(situation, situation.senses.followers(), sizes_.followers)) {
            putNeighbour(slot, mate);
        }
    }
    writeMessages(situation, cursor);
}

std::span<const ObservationWriter::Neighbour>
ObservationWriter::nearest(const Situation& situation, std::span<const Observation> seen, std::size_t count) {
    neighbours_.clear();
    for (const Observation& other : seen) {
        const Vec2 offset = situation.offsetTo(other.position);
        neighbours_.push_back({squaredLength(offset), offset, &other});
    }
    keepLeast(neighbours_, count,
              [](const Neighbour& each) { return std::pair(each.squaredDistance, each.seen->id); });
    return neighbours_;
}

void ObservationWriter::writeMessages(const Situation& situation, Cursor& cursor) {
    heard_.clear();
    std::ranges::copy_if(situation.inbox, std::back_inserter(heard_), [&](const Message* message) {
        const auto words = itemsOf<float>(message->payload);
        return message->is(learnedMessage) && std::ssize(words) == sizes_.messageSize &&
               std::ranges::all_of(words, [](float word) { return std::isfinite(word); });
    });
    // Senders are counted on from the listener, so that in a crowd not everyone hears the same few.
    keepLeast(heard_, sizes_.messages, [&](const Message* message) {
        return std::pair(-message->sent, message->from - situation.self.id);
    });
    for (const Message* message : heard_) {
        cursor.put(1);
        cursor.put(situation.tick - message->sent);
        for (const float word : itemsOf<float>(message->payload)) {
            cursor.put(word);
        }
    }
}

} // namespace antenna::learning
