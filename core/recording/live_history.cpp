#include "core/recording/live_history.hpp"

#include "core/recording/codec/block.hpp"
#include "core/run/run.hpp"

#include <deque>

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
    JsonForm formOf(MessageTypeId type, Tick tick) const override {
        return forms_[static_cast<std::size_t>(tick - first)][type];
    }

private:
    std::string traffic_;
    std::string states_;
    std::vector<std::shared_ptr<const RunInfo>> infos_;
    /// By tick and type, since a tick of a crowd is kept without payloads, and so without their forms.
    std::vector<std::vector<JsonForm>> forms_;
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

namespace {

/// Packing a frame heavier than this would slow a big world by more than it lengthened its history.
constexpr std::size_t heaviestPacked = 2U << 20;

std::size_t weightOfTimeline(const Timeline& timeline) {
    std::size_t weight =
        timeline.moments.size() * (sizeof(Timeline::Moment) + timeline.readings.size() * sizeof(double));
    for (const auto& [target, row] : timeline.rows) {
        weight += 2 * sizeof(TimelineRow) +
                  (row.present.size() + row.gaps.size() + row.handoffs.size()) * sizeof(TickRange);
    }
    return weight;
}

} // namespace

/// Only the writing thread changes these, so it may read them without the lock.
struct LiveHistory::Store {
    std::uint64_t budget = 0;
    std::recursive_mutex mutex;
    std::deque<FrameChunk> chunks;
    std::uint64_t chunksWeight = 0;
    Timeline timeline;
    std::uint64_t timelineWeight = 0;
    std::shared_ptr<const RunInfo> info = std::make_shared<const RunInfo>();
    Provenance provenance;
    std::shared_ptr<const Ending> ending;
    std::uint64_t revision = 0;
    std::uint64_t blocksMade = 0;
    codec::BlockReader reader;

    TickRange ticks() const {
        return chunks.empty() ? TickRange{} : TickRange{chunks.front().ticks.first, chunks.back().ticks.last};
    }

    /// A tick's plain frame or else its block; neither if it is not held.
    std::pair<std::shared_ptr<const Frame>, std::shared_ptr<const MemoryBlock>> find(Tick tick) {
        const std::scoped_lock lock(mutex);
        if (!ticks().contains(tick)) {
            return {};
        }
        const FrameChunk& chunk = *std::ranges::lower_bound(
            chunks, tick, {}, [](const FrameChunk& each) { return each.ticks.last; });
        return {chunk.block ? nullptr : chunk.frames[static_cast<std::size_t>(tick - chunk.ticks.first)],
                chunk.block};
    }

    void pack(FrameChunk& chunk) {
        if (chunk.block || chunk.frameWeight / chunk.frames.size() > heaviestPacked) {
            return;
        }
        auto block = std::make_shared<const MemoryBlock>(chunk.frames, blocksMade++);
        SharedFrames plain; // Freed once the lock is.
        const std::scoped_lock lock(mutex);
        chunksWeight = chunksWeight - chunk.frameWeight + block->weight();
        chunk.frameWeight = block->weight();
        chunk.block = std::move(block);
        plain.swap(chunk.frames);
    }

    void keepToBudget() {
        timelineWeight = weightOfTimeline(timeline);
        if (timelineWeight > budget / 4) {
            // The older half goes, frames and all, so that this is seldom needed.
            const Tick middle = timeline.first + timeline.ticks().size() / 2;
            while (chunks.size() > 1 && chunks.front().ticks.first < middle) {
                dropOldest();
            }
            timeline.keep({std::min(middle, ticks().first), ticks().last});
            timelineWeight = weightOfTimeline(timeline);
        }
        while (chunks.size() > 1 && chunksWeight + timelineWeight > budget) {
            dropOldest();
        }
    }

    void dropOldest() {
        chunksWeight -= chunks.front().weight();
        chunks.pop_front();
    }
};

LiveHistory::LiveHistory(const Scenario& scenario, std::uint64_t budgetBytes)
    : store_(std::make_unique<Store>()) {
    store_->budget = budgetBytes;
    setScenario(scenario);
}

LiveHistory::~LiveHistory() = default;

void LiveHistory::append(const Frame& frame) {
    Store& store = *store_;
    if (!store.chunks.empty() && frame.tick != store.ticks().last + 1) {
        throw std::logic_error("a history takes its ticks in order");
    }
    auto copy = std::make_shared<const Frame>(frame);
    const std::size_t frameWeight = codec::weightOf(frame);
    const std::size_t infoWeight = frame.info == store.info ? 0 : codec::weightOf(*frame.info);
    const bool freshChunk = store.chunks.empty() || !store.chunks.back().takesMore();
    if (freshChunk && !store.chunks.empty()) {
        store.pack(store.chunks.back());
    }

    const std::scoped_lock lock(store.mutex);
    if (store.chunks.empty() && frame.tick != store.timeline.ticks().last + 1) {
        store.timeline = {};
    }
    FrameChunk& chunk =
        freshChunk ? store.chunks.emplace_back(FrameChunk{.ticks = {frame.tick}}) : store.chunks.back();
    chunk.ticks.last = frame.tick;
    chunk.frames.push_back(std::move(copy));
    chunk.frameWeight += frameWeight;
    chunk.infoWeight += infoWeight;
    store.chunksWeight += frameWeight + infoWeight;
    store.timeline.add(frame);
    store.info = frame.info;
    store.ending = nullptr;
    if (freshChunk) {
        store.keepToBudget();
    }
}

void LiveHistory::truncate(Tick tick) {
    Store& store = *store_;
    const std::scoped_lock lock(store.mutex);
    if (tick > store.timeline.ticks().last) {
        return;
    }
    while (!store.chunks.empty() && store.chunks.back().ticks.first >= tick) {
        store.chunksWeight -= store.chunks.back().weight();
        store.chunks.pop_back();
    }
    if (!store.chunks.empty()) {
        // A block keeps its later ticks, which are never asked for again.
        FrameChunk& chunk = store.chunks.back();
        chunk.ticks.last = tick - 1;
        chunk.frames.resize(chunk.block ? 0 : static_cast<std::size_t>(chunk.ticks.size()));
        store.info = frame(tick - 1)->info;
    }
    store.timeline.keep({0, tick - 1});
    if (!store.chunks.empty()) {
        store.timeline.readings.resize(store.info->gauges.size());
        store.timeline.broadcast.resize(store.info->messageTypes.size());
    }
    store.ending = nullptr;
    ++store.revision;
}

void LiveHistory::setScenario(const Scenario& scenario) {
    Provenance described = Provenance::of(scenario);
    const std::scoped_lock lock(store_->mutex);
    store_->provenance = std::move(described);
}

void LiveHistory::conclude(const Run& run) {
    auto reached = std::make_shared<const Ending>(Ending::of(run));
    const std::scoped_lock lock(store_->mutex);
    // A run that is being stepped up to a rewound tick says nothing of this history's end.
    if (run.ticks() == store_->ticks().last + 1) {
        store_->ending = std::move(reached);
    }
}

TickRange LiveHistory::ticks() const {
    const std::scoped_lock lock(store_->mutex);
    return store_->ticks();
}

std::shared_ptr<const Frame> LiveHistory::frame(Tick tick) const {
    const auto [plain, block] = store_->find(tick);
    return block ? store_->reader.frame(*block, tick) : plain;
}

std::shared_ptr<const Traffic> LiveHistory::traffic(Tick tick) const {
    const auto [plain, block] = store_->find(tick);
    if (block) {
        return store_->reader.traffic(*block, tick, block->infoAt(tick));
    }
    return plain ? std::shared_ptr<const Traffic>(plain, &plain->traffic) : nullptr;
}

std::shared_ptr<const RunInfo> LiveHistory::info() const {
    const std::scoped_lock lock(store_->mutex);
    return store_->info;
}

TimelineView LiveHistory::timeline() const {
    return {store_->timeline, store_->mutex};
}

Provenance LiveHistory::provenance() const {
    const std::scoped_lock lock(store_->mutex);
    return store_->provenance;
}

std::shared_ptr<const Ending> LiveHistory::ending() const {
    const std::scoped_lock lock(store_->mutex);
    return store_->ending;
}

std::uint64_t LiveHistory::revision() const {
    const std::scoped_lock lock(store_->mutex);
    return store_->revision;
}

std::uint64_t LiveHistory::bytes() const {
    const std::scoped_lock lock(store_->mutex);
    return store_->chunksWeight + store_->timelineWeight;
}

} // namespace antenna
