#pragma once

#include "core/recording/codec/cache.hpp"
#include "core/recording/codec/codec.hpp"

// Neighbouring ticks are much alike, so they are compressed together, a block at a time. A block has two
// parts, each a list with an item for each tick, so that the log can be read without the frames.
namespace antenna::codec {

enum class Part : std::uint8_t { Traffic, States };

/// A block ends at whichever of these it reaches first: more would compress little better and seek slower.
inline constexpr Tick blockTicks = 64;
inline constexpr std::size_t blockBytes = 2U << 20;

class BlockPacker {
public:
    void add(const Frame& frame, std::uint64_t infoNumber, Payloads payloads);
    bool full() const { return std::ssize(states_) >= blockTicks || bytes_ >= blockBytes; }
    std::string packed(Part part, Effort effort) const;

private:
    std::vector<std::string> traffic_;
    std::vector<std::string> states_;
    std::size_t bytes_ = 0;
};

/// A block, wherever it is kept.
class Block {
public:
    /// No other block that is given to the same reader has this.
    std::uint64_t serial = 0;
    Tick first = 0;
    int format = newestFormat;

    virtual ~Block() = default;
    /// Compressed.
    virtual std::string bytesOf(Part part) const = 0;
    virtual std::shared_ptr<const RunInfo> infoNumbered(std::uint64_t number) const = 0;
    /// How to read a type's payloads on a tick.
    virtual JsonForm formOf(MessageTypeId /*type*/, Tick /*tick*/) const { return {}; }
};

/// Unpacks ticks of blocks, and remembers the recent ones. It throws Damage, and is safe on any thread.
class BlockReader {
public:
    std::shared_ptr<const Frame> frame(const Block& block, Tick tick);
    std::shared_ptr<const Traffic> traffic(const Block& block, Tick tick, const RunInfo& info);

private:
    using Items = std::vector<std::string>;

    static std::size_t weightOfItems(const Items& items);
    std::shared_ptr<const std::string> item(const Block& block, Part part, Tick tick);

    Cache<std::pair<std::uint64_t, Part>, Items> parts_{16U << 20, &weightOfItems};
    Cache<std::pair<std::uint64_t, Tick>, Frame> frames_{48U << 20, &weightOf};
};

} // namespace antenna::codec
