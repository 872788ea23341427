#pragma once

#include "core/base/types.hpp"
#include "core/space/vec2.hpp"

#include <string>
#include <vector>

namespace antenna {

/// 0xRRGGBB.
using Colour = std::uint32_t;

/// Colours that stay apart under colour blindness (Okabe and Ito, 2008).
namespace colours {
inline constexpr Colour blue = 0x0072B2;
inline constexpr Colour orange = 0xE69F00;
inline constexpr Colour green = 0x009E73;
inline constexpr Colour purple = 0xCC79A7;
inline constexpr Colour sky = 0x56B4E9;
inline constexpr Colour red = 0xD55E00;
inline constexpr Colour grey = 0x888888;
} // namespace colours

/// Something to draw in the world. On a torus a shape may run past an edge; it is drawn in pieces.
struct Shape {
    enum class Type : std::uint8_t {
        Path,  ///< a line through the points
        Arrow, ///< from the first point to the second
        Ring,  ///< of `radius`, round the first point
        Disc,  ///< the same, filled
        Cross, ///< a mark on the first point
        Ghost, ///< where `agent` is believed to be
    };

    Type type = Type::Path;
    std::vector<Vec2> points;
    double radius = 0;
    Colour colour = colours::grey;
    std::string label;
    AgentId agent = nobody;
};

/// A labelled value, and a node of a tree of them.
struct Entry {
    std::string label;
    std::string value;
    /// Stands out: a node that ran on this tick, say.
    bool lit = false;
    std::vector<Entry> children;
};

/// Why a follower does what it does about one target, in its strategy's own words.
struct Reason {
    /// `nobody` for every target that no other reason names.
    AgentId target = nobody;
    /// A short fixed word for programs, such as "blacklisted".
    std::string cause;
    /// Reads on from the follower's name: "has T3 blacklisted until 831: refused at 801".
    std::string text;
    /// The tick and the message behind it, or -1.
    Tick tick = -1;
    MessageId message = noMessage;
};

/// An agent's own state after deciding on a tick, as data that any observer can show.
struct Account {
    AgentId agent = nobody;
    std::vector<Entry> entries;
    std::vector<Shape> shapes;
    std::vector<Reason> reasons;
};

} // namespace antenna
