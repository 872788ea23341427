#include "core/record/history/frame_chunk.hpp"

namespace antenna {

MemoryBlock::MemoryBlock(const SharedFrames& frames, std::uint64_t number) {
    serial = number;
    first = frames.front()->tick;
    codec::BlockPacker packer;
    for (const auto& frame : frames) {
        packer.add(*frame, infos_.size(), codec::Payloads::Raw);
        infos_.push_back(frame->info);
        auto& forms = forms_.emplace_back(frame->info->messageTypes.size());
        for (const SentMessage& message : frame->traffic.sent) {
            forms[message.type] = message.toJson;
        }
    }
    traffic_ = packer.packed(codec::Part::Traffic, codec::Effort::Quick);
    states_ = packer.packed(codec::Part::States, codec::Effort::Quick);
}

} // namespace antenna
