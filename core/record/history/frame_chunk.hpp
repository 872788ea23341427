#pragma once

#include "core/record/codec/block.hpp"

// How a live history keeps its frames.
namespace antenna {

using SharedFrames = std::vector<std::shared_ptr<const Frame>>;

/// A block in memory. Run infos are shared and not packed, and a frame's place in the block is its run info's
/// number.
class MemoryBlock final : public codec::Block {
public:
    MemoryBlock(const SharedFrames& frames, std::uint64_t number);

    std::size_t weight() const {
        return traffic_.size() + states_.size() + infos_.size() * sizeof(infos_[0]);
    }
    const RunInfo& infoAt(Tick tick) const { return *infos_[static_cast<std::size_t>(tick - first)]; }

    std::string bytesOf(codec::Part part) const override {
        return part == codec::Part::Traffic ? traffic_ : states_;
    }
    std::shared_ptr<const RunInfo> infoNumbered(std::uint64_t number) const override {
        return infos_[number];
    }
    MessageType::JsonForm formOf(MessageTypeId type, Tick tick) const override {
        return forms_[static_cast<std::size_t>(tick - first)][type];
    }

private:
    std::string traffic_;
    std::string states_;
    std::vector<std::shared_ptr<const RunInfo>> infos_;
    /// By tick and type, since a tick of a crowd is kept without payloads, and so without their forms.
    std::vector<std::vector<MessageType::JsonForm>> forms_;
};

/// Consecutive ticks, as plain frames at first and then as a block.
struct FrameChunk {
    TickRange ticks;
    SharedFrames frames;
    std::shared_ptr<const MemoryBlock> block;
    std::size_t frameWeight = 0;
    /// Of the run infos that first appeared here.
    std::size_t infoWeight = 0;

    std::size_t weight() const { return frameWeight + infoWeight; }
    bool takesMore() const {
        return !block && ticks.size() < codec::blockTicks && frameWeight < 2 * codec::blockBytes;
    }
};

} // namespace antenna
