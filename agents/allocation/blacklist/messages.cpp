#include "agents/allocation/blacklist/messages.hpp"

#include "core/base/json.hpp"
#include "core/base/names.hpp"

#include <fmt/compile.h>
#include <nlohmann/json.hpp>

namespace antenna::blacklist {
namespace {

/// What makes a whole number read as a real one.
std::string_view pointAfter(double number) {
    return number == std::floor(number) ? ".0" : "";
}

/// A recording asks this for every tell, where a tree of Json values would take a fifth of its time.
std::string mapAsJson(const Message& message, const World& /*world*/, const Names& names) {
    fmt::memory_buffer list;
    for (const MapEntry& entry : entriesOf(message)) {
        if (!entry.isSound(message.sent)) {
            continue;
        }
        fmt::format_to(
            fmt::appender(list), FMT_COMPILE(R"({}{{"agent":{},"target":{},"x":{}{},"y":{}{},"tick":{}}})"),
            list.size() > 0 ? "," : "", jsonText(names.of(entry.id)), bool{entry.isTarget}, entry.position.x,
            pointAfter(entry.position.x), entry.position.y, pointAfter(entry.position.y), Tick{entry.stamp});
    }
    return fmt::format("[{}]", std::string_view(list.data(), list.size()));
}

} // namespace

const MessageType tell{.name = "tell",
                       .toJson = mapAsJson,
                       .fingerprinted = true,
                       .look = {"A follower's map of what has been seen.", colours::sky}};
const MessageType following{.name = "following",
                            .look = {"A follower asks a target for a place.", colours::green}};
const MessageType doNotFollow{.name = "doNotFollow",
                              .look = {"A target has no place for a follower.", colours::red}};

} // namespace antenna::blacklist
