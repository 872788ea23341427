#include "agents/allocation/blacklist/world_map.hpp"

#include "core/base/hash.hpp"
#include "core/space/bit_rows.hpp"

#include <algorithm>
#include <cstring>
#include <tuple>

namespace antenna {

const MapEntry* WorldMap::find(AgentId id) const {
    const MapEntries all = entries();
    const auto found = std::ranges::find(all, id, &MapEntry::id);
    return found == all.end() ? nullptr : &*found;
}

void WorldMap::replace(MapEntries entries) {
    kept_.assign(entries.begin(), entries.end());
    told_ = {};
}

void WorldMap::replaceAndTell(MapEntries entries, Radio& radio) {
    MapEntries telling = entries;
    if (const double room = std::max(radio.depth() - Message::headerBytes, 0.0);
        static_cast<double>(entries.size_bytes()) > room) {
        thread_local std::vector<MapEntry> newest;
        newest.resize(static_cast<std::size_t>(room) / sizeof(MapEntry));
        const auto rank = [](const MapEntry& entry) {
            return std::tuple(-entry.stamp, !entry.isTarget, entry.id);
        };
        std::ranges::partial_sort_copy(entries, newest, {}, rank, rank);
        telling = newest;
    }
    kept_.clear();
    told_ = itemsOf<MapEntry>(radio.broadcast(blacklist::tell, Kind::Follower, std::as_bytes(telling)));
    if (told_.size() < entries.size()) {
        replace(entries);
    }
}

void WorldMap::giveAccount(const Telling& telling, Account& account) const {
    std::vector<MapEntry> entries(this->entries().begin(), this->entries().end());
    std::ranges::sort(entries, {}, &MapEntry::id);
    Entry& list = account.entries.emplace_back(Entry{"World map", std::to_string(entries.size())});
    list.children.reserve(entries.size());
    account.shapes.reserve(entries.size());
    for (const MapEntry& entry : entries) {
        const std::string name = telling.names.of(entry.id);
        list.children.push_back({name, "seen at " + std::to_string(entry.stamp)});
        if (entry.id != telling.self.id) {
            account.shapes.push_back({.type = Shape::Type::Ghost,
                                      .points = {entry.position},
                                      .colour = entry.isTarget ? colours::orange : colours::blue,
                                      .label = name,
                                      .agent = entry.id});
        }
    }
}

/// The entries, and a hash table of them. It is sparse, so that nearly every agent is in the row of its id.
struct MapMerger::Table {
    static constexpr std::uint64_t free = ~std::uint64_t{0};

    std::vector<MapEntry> entries;
    /// By entry.
    std::vector<std::uint32_t> rows;
    /// By row.
    std::vector<std::uint64_t> keys = std::vector(1024, free);
    std::vector<std::uint32_t> places = std::vector<std::uint32_t>(1024);

    /// The id above the stamp, so that one subtraction compares both.
    static std::uint64_t keyOf(const MapEntry& entry) {
        std::uint64_t both = 0;
        std::memcpy(&both, std::as_bytes(std::span(&entry, 1)).last<8>().data(), sizeof both);
        return std::rotl(both, 32);
    }
    static bool isNews(const MapEntry& entry, std::uint64_t held) {
        return held - keyOf(entry) > limits::ticks;
    }

    static bool mayBeNews(const MapEntry& entry, std::span<const std::uint64_t> keys) {
        return isNews(entry, keys[entry.id & (keys.size() - 1)]);
    }

    /// The agent's row, or else the free one where it belongs.
    std::size_t rowOf(AgentId id) const {
        std::size_t row = id & (keys.size() - 1);
        while (keys[row] >> 32U != id && keys[row] != free) [[unlikely]] {
            row = (row + 1) & (keys.size() - 1);
        }
        return row;
    }

    [[gnu::noinline]] void index() {
        for (const std::uint32_t row : rows) {
            keys[row] = free;
        }
        if (keys.size() < 8 * entries.size()) {
            keys.resize(std::bit_ceil(16 * entries.size()), free);
            places.resize(keys.size());
        }
        rows.resize(entries.size());
        for (std::uint32_t place = 0; place < entries.size(); ++place) {
            const std::size_t row = rowOf(entries[place].id);
            rows[place] = static_cast<std::uint32_t>(row);
            keys[row] = keyOf(entries[place]);
            places[row] = place;
        }
    }

    void put(const MapEntry& entry, std::size_t row) {
        if (std::exchange(keys[row], keyOf(entry)) != free) {
            entries[places[row]] = entry;
            return;
        }
        places[row] = static_cast<std::uint32_t>(entries.size());
        entries.push_back(entry);
        rows.push_back(static_cast<std::uint32_t>(row));
        if (keys.size() < 8 * rows.size()) {
            index();
        }
    }

    void learn(const MapEntry& entry, Tick sent) {
        if (const std::size_t row = rowOf(entry.id); isNews(entry, keys[row]) && entry.isSound(sent)) {
            put(entry, row);
        }
    }

    [[gnu::noinline, gnu::flatten]] void learnOne(const MapEntry& entry, const Message& tell) {
        if (!blacklist::entriesOf(tell).empty()) {
            learn(entry, tell.sent);
        }
    }

    /// Which entries of a long list are news is as good as random, so they are marked without a branch.
    [[gnu::noinline, gnu::flatten]] void learnMany(const Message& tell) {
        MapEntries rest = blacklist::entriesOf(tell);
        for (std::size_t size = 0; !rest.empty(); rest = rest.subspan(size)) {
            size = std::min<std::size_t>(rest.size(), bitsInRow);
            BitRow news = 0;
#pragma GCC unroll 4
            for (std::size_t i = size; i-- > 0;) {
                news = 2 * news + (mayBeNews(rest[i], keys) ? 1 : 0);
            }
            forEachBit(news, [&](std::size_t place) { learn(rest[place], tell.sent); });
        }
    }

    static Table& ofThisThread() {
        thread_local Table table;
        return table;
    }
};

MapMerger::MapMerger(MapEntries entries) : table_(Table::ofThisThread()) {
    table_.entries.assign(entries.begin(), entries.end());
    table_.index();
}

void MapMerger::take(const MapEntry& entry) {
    table_.put(entry, table_.rowOf(entry.id));
}

void MapMerger::see(std::span<const Observation> observations, Tick tick) {
    for (const Observation& seen : observations) {
        // As one word, since bit fields are stored a byte at a time, which holds up the next load.
        const std::uint64_t rest = seen.id | static_cast<std::uint64_t>(tick) << 32U |
                                   std::uint64_t{seen.kind == Kind::Target} << 63U;
        take(std::bit_cast<MapEntry>(std::array{bitsOf(seen.position.x), bitsOf(seen.position.y), rest}));
    }
}

std::size_t MapMerger::learn(Inbox inbox) {
    std::span<const std::uint64_t> keys = table_.keys;
    std::size_t tells = inbox.size();
    for (const Message* message : inbox) {
        std::size_t bytes = message->payload.size();
        if (!message->is(blacklist::tell)) [[unlikely]] {
            --tells;
        } else if (bytes > 8 * sizeof(MapEntry)) [[unlikely]] {
            table_.learnMany(*message);
            keys = table_.keys;
        } else {
            // A short tell seldom holds news, so whether it is sound is asked only then.
            for (auto* next = itemsOf<MapEntry>(message->payload).data(); bytes >= sizeof *next;
                 bytes -= sizeof *next, ++next) {
                if (Table::mayBeNews(*next, keys)) [[unlikely]] {
                    table_.learnOne(*next, *message);
                    keys = table_.keys;
                }
            }
        }
    }
    return tells;
}

MapEntries MapMerger::finish(Tick oldest, bool othersToo) {
    std::erase_if(table_.entries, [&](const MapEntry& entry) {
        return entry.stamp < oldest || !(entry.isTarget || othersToo);
    });
    return table_.entries;
}

} // namespace antenna
