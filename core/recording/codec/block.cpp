#include "core/recording/codec/block.hpp"

#include "core/recording/codec/archive.hpp"

namespace antenna::codec {

void BlockPacker::add(const Frame& frame, std::uint64_t infoNumber, Payloads payloads) {
    std::string state = packState(frame, infoNumber, payloads);
    traffic_.push_back(packTraffic(frame.traffic));
    states_.push_back(std::move(state));
    bytes_ += traffic_.back().size() + states_.back().size();
}

std::string BlockPacker::packed(Part part, Effort effort) const {
    Packer out;
    out(part == Part::Traffic ? traffic_ : states_);
    return compressed(out.bytes(), effort);
}

std::shared_ptr<const Frame> BlockReader::frame(const Block& block, Tick tick) {
    return frames_.get({block.serial, tick}, [&] {
        Frame unpacked = unpackFrame(block.format, tick, *item(block, Part::States, tick),
                                     *item(block, Part::Traffic, tick),
                                     [&](std::uint64_t number) { return block.infoNumbered(number); });
        for (SentMessage& message : unpacked.traffic.sent) {
            message.toJson = block.formOf(message.type, tick);
        }
        return unpacked;
    });
}

std::shared_ptr<const Traffic> BlockReader::traffic(const Block& block, Tick tick, const RunInfo& info) {
    return std::make_shared<const Traffic>(
        unpackTraffic(block.format, *item(block, Part::Traffic, tick), tick, info));
}

std::size_t BlockReader::weightOfItems(const Items& items) {
    std::size_t weight = 0;
    for (const std::string& item : items) {
        weight += sizeof(std::string) + item.size();
    }
    return weight;
}

std::shared_ptr<const std::string> BlockReader::item(const Block& block, Part part, Tick tick) {
    const auto items = parts_.get({block.serial, part}, [&] {
        const std::string bytes = expanded(block.bytesOf(part));
        Items unpacked;
        Unpacker in(bytes);
        in(unpacked);
        return unpacked;
    });
    const auto place = static_cast<std::size_t>(tick - block.first);
    expect(place < items->size(), "a block lacks a tick");
    return {items, &(*items)[place]};
}

} // namespace antenna::codec
