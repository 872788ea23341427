#pragma once

#include "core/strategy/situation.hpp"

#include <string_view>

namespace antenna::learning {

/// How much a learner observes and says.
struct Sizes {
    int rays = 0;
    /// These three count slots.
    int targets = 0;
    int followers = 0;
    int messages = 0;
    /// The floats in one message.
    int messageSize = 0;
};

/// A stretch of an observation.
struct Part {
    std::string_view name;
    std::size_t size = 0;
};

/// The parts of an observation, in order. docs/python.md says what each holds.
std::vector<Part> layoutOf(const Sizes& sizes);
std::size_t featuresOf(const Sizes& sizes);

/// Its payload is floats.
extern const MessageType learnedMessage;

/// Writes situations as rows of numbers. It has scratch space, so each thread needs its own.
class ObservationWriter {
public:
    explicit ObservationWriter(const Sizes& sizes);

    /// `row` must be zeros. `targets` is given the id behind each target's slot, or `nobody`.
    void write(const Situation& situation, std::span<float> row, std::span<AgentId> targets);

private:
    class Cursor;
    struct Neighbour {
        double squaredDistance;
        Vec2 offset;
        const Observation* seen;
    };

    std::span<const Neighbour> nearest(const Situation& situation, std::span<const Observation> seen,
                                       std::size_t count);
    void writeMessages(const Situation& situation, Cursor& cursor);

    Sizes sizes_;
    std::vector<Vec2> rays_;
    std::vector<Neighbour> neighbours_;
    std::vector<const Message*> heard_;
};

} // namespace antenna::learning
