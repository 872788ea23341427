#include "core/recording/codec/codec.hpp"

#include "core/base/error.hpp"
#include "core/recording/codec/archive.hpp"
#include "core/recording/codec/checks.hpp"
#include "core/recording/codec/layout.hpp"

#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <memory>

namespace antenna::codec {
namespace {

template <class Item>
void packChain(Packer& out, const std::vector<Item>& items) {
    const Item start;
    const Item* before = &start;
    out(items.size());
    for (const Item& item : items) {
        layoutAfter(out, const_cast<Item&>(item), *before);
        before = &item;
    }
}

template <class Item>
std::vector<Item> unpackChain(Unpacker& in) {
    const Item start;
    const Item* before = &start;
    std::vector<Item> items(in.length());
    for (Item& item : items) {
        layoutAfter(in, item, *before);
        before = &item;
    }
    return items;
}

Names namesOf(const std::vector<Names::Series>& allSeries, Names names = {}) {
    try {
        for (const Names::Series& series : allSeries) {
            expect(names.size() + series.count <= mostIds, "it names too many agents");
            if (series.numbered) {
                names.addNumbered(series.stem, series.count);
            } else {
                names.addExact(series.stem);
            }
        }
    } catch (const InputError&) {
        throw Damage("two agents have one name");
    }
    return names;
}

void unpackLooks(Unpacker& in, RunInfo& info) {
    if (in.format >= 3) {
        in(info.messageLooks);
    } else {
        // The window of that time gave these.
        info.messageLooks = {{"tell", {"", colours::sky}},
                             {"following", {"", colours::green}},
                             {"doNotFollow", {"", colours::red}}};
    }
}

template <class Item>
std::size_t weightOfList(const std::vector<Item>& items) {
    return items.size() * sizeof(Item);
}

std::size_t weightOfShapes(const std::vector<Shape>& shapes) {
    std::size_t weight = weightOfList(shapes);
    for (const Shape& shape : shapes) {
        weight += weightOfList(shape.points) + shape.label.size();
    }
    return weight;
}

std::size_t weightOfEntries(const std::vector<Entry>& entries) {
    std::size_t weight = weightOfList(entries);
    for (const Entry& entry : entries) {
        weight += entry.label.size() + entry.value.size() + weightOfEntries(entry.children);
    }
    return weight;
}

} // namespace

std::string packInfo(const RunInfo& info) {
    Packer out;
    out(info.world.bounds(), info.world.wraps(), info.world.obstacles(), info.names.series());
    out(info.warmup, info.kinds, info.groups, info.messageTypes, info.gauges, info.messageLooks);
    return out.take();
}

RunInfo unpackInfo(int format, std::string_view bytes) {
    Unpacker in(bytes, format);
    Box bounds;
    bool wraps = false;
    std::vector<Obstacle> obstacles;
    std::vector<Names::Series> series;
    in(bounds, wraps, obstacles, series);
    checkWorld(bounds, obstacles);

    RunInfo info{.world = World(bounds, wraps ? Edges::Wrap : Edges::Wall, std::move(obstacles)),
                 .kinds = {},
                 .names = namesOf(series)};
    in(info.warmup, info.kinds, info.groups, info.messageTypes, info.gauges);
    unpackLooks(in, info);
    checkInfo(info);
    return info;
}

std::string packInfoChange(const RunInfo& info, InfoMark before) {
    std::map<std::size_t, Group> groups;
    for (std::size_t place = 0; place < info.groups.size(); ++place) {
        if (info.groups[place].revision > before.revision) {
            groups.emplace(place, info.groups[place]);
        }
    }
    const auto end = [](const Names::Series& each) { return std::size_t{each.first} + each.count; };
    std::vector series(std::ranges::upper_bound(info.names.series(), before.names, {}, end),
                       info.names.series().end());
    if (!series.empty()) {
        series.front().count = static_cast<std::uint32_t>(end(series.front()) - before.names);
    }
    Packer out;
    out(groups, series, info.kinds, info.messageTypes, info.gauges, info.messageLooks);
    return out.take();
}

void applyInfoChange(int format, std::string_view bytes, RunInfo& info) {
    std::map<std::size_t, Group> groups;
    std::vector<Names::Series> series;
    info.kinds.clear();
    info.messageTypes.clear();
    info.gauges.clear();
    Unpacker in(bytes, format);
    in(groups, series, info.kinds, info.messageTypes, info.gauges);
    unpackLooks(in, info);
    for (auto& [place, group] : groups) {
        expect(place <= info.groups.size(), "a group is missing");
        info.groups.resize(std::max(info.groups.size(), place + 1));
        info.groups[place] = std::move(group);
    }
    info.names = namesOf(series, std::move(info.names));
}

std::string packTimeline(const Timeline& timeline) {
    Packer out;
    out(timeline);
    return out.take();
}

Timeline unpackTimeline(int format, std::string_view bytes, const RunInfo& info) {
    Timeline timeline;
    Unpacker in(bytes, format);
    in(timeline);
    checkTimeline(timeline, info);
    return timeline;
}

std::string packTraffic(const Traffic& traffic) {
    Packer out;
    packChain(out, traffic.sent);
    packChain(out, traffic.settled);
    return out.take();
}

Traffic unpackTraffic(int format, std::string_view bytes, Tick tick, const RunInfo& info) {
    Unpacker in(bytes, format);
    Traffic traffic;
    traffic.sent = unpackChain<SentMessage>(in);
    traffic.settled = unpackChain<Settlement>(in);
    checkTraffic(traffic, tick, info);
    return traffic;
}

std::string packUnsettled(const std::vector<Settlement>& rows) {
    Packer out;
    packChain(out, rows);
    return out.take();
}

std::vector<Settlement> unpackUnsettled(int format, std::string_view bytes, Tick lastTick,
                                        const RunInfo& info) {
    Unpacker in(bytes, format);
    std::vector<Settlement> rows = unpackChain<Settlement>(in);
    checkSettlements(rows, lastTick, info);
    return rows;
}

std::string packState(const Frame& frame, std::uint64_t infoNumber, Payloads payloads) {
    Packer out;
    out(infoNumber, frame.bodies.size());
    for (const Body& body : frame.bodies) {
        out(body);
    }
    layoutRest(out, const_cast<Frame&>(frame));
    for (const SentMessage& message : frame.traffic.sent) {
        out(payloads == Payloads::Json ? message.payloadJson(frame.info->world, frame.info->names)
                                       : message.payload);
    }
    return out.take();
}

Frame unpackFrame(int format, Tick tick, std::string_view state, std::string_view traffic,
                  FunctionRef<std::shared_ptr<const RunInfo>(std::uint64_t)> infoNumbered) {
    Unpacker in(state, format);
    std::uint64_t infoNumber = 0;
    std::vector<Body> bodies;
    in(infoNumber, bodies);

    Frame frame{.tick = tick, .info = infoNumbered(infoNumber)};
    checkBodies(bodies, *frame.info);
    frame.bodies.assign(std::move(bodies));
    layoutRest(in, frame);
    checkAndTidy(frame);

    frame.traffic = unpackTraffic(format, traffic, tick, *frame.info);
    for (SentMessage& message : frame.traffic.sent) {
        in(message.payload);
    }
    return frame;
}

std::size_t weightOf(const Frame& frame) {
    std::size_t weight = sizeof(Frame) + frame.bodies.size() * sizeof(Body) +
                         frame.bodies.slotsById().size_bytes() + weightOfList(frame.covers) +
                         weightOfList(frame.sightings) + weightOfList(frame.traffic.sent) +
                         weightOfList(frame.traffic.settled) + weightOfList(frame.scenery.appearances) +
                         weightOfShapes(frame.scenery.shapes);
    for (const SentMessage& message : frame.traffic.sent) {
        weight += message.payload.size();
    }
    for (const Field& field : frame.scenery.fields) {
        weight += weightOfList(field.values);
    }
    for (const Account& account : frame.accounts) {
        weight += sizeof(Account) + weightOfEntries(account.entries) + weightOfShapes(account.shapes) +
                  2 * weightOfList(account.reasons);
    }
    return weight;
}

std::size_t weightOf(const RunInfo& info) {
    return sizeof(RunInfo) + 2 * (weightOfList(info.groups) + weightOfList(info.names.series())) +
           weightOfList(info.world.obstacles());
}

std::string compressed(std::string_view bytes, Effort effort) {
    thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                                    &ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, effort == Effort::Quick ? 1 : 3);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    std::string result(ZSTD_compressBound(bytes.size()), '\0');
    const std::size_t size =
        ZSTD_compress2(context.get(), result.data(), result.size(), bytes.data(), bytes.size());
    if (ZSTD_isError(size) != 0) {
        throw std::runtime_error(ZSTD_getErrorName(size));
    }
    result.resize(size);
    result.shrink_to_fit();
    return result;
}

std::string expanded(std::string_view bytes) {
    constexpr std::uint64_t largest = 4ULL << 30;
    thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                                    &ZSTD_freeDCtx);
    const std::uint64_t claimed = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
    expect(claimed <= largest, "a block is not compressed data");

    // The claim is not trusted with memory: the buffer grows only while real data fills it.
    for (std::uint64_t room = 8ULL << 20;; room *= 8) {
        std::string result(std::min(room, claimed), '\0');
        const std::size_t size =
            ZSTD_decompressDCtx(context.get(), result.data(), result.size(), bytes.data(), bytes.size());
        if (ZSTD_getErrorCode(size) != ZSTD_error_dstSize_tooSmall || room >= claimed) {
            expect(size == claimed, "a block fails its checksum");
            return result;
        }
    }
}

} // namespace antenna::codec
