#include "agents/allocation/blacklist/messages.hpp"

#include "agents/allocation/blacklist/world_map.hpp"
#include "core/base/json.hpp"
#include "core/base/names.hpp"

#include <nlohmann/json.hpp>

namespace antenna::blacklist {
namespace {

std::string mapAsJson(Payload payload, const Names& names) {
    Json list = Json::array();
    for (const MapEntry& entry : itemsOf<MapEntry>(payload)) {
        Json& item = list.emplace_back(Json::object());
        item.get_ref<Json::object_t&>().reserve(5);
        item["agent"] = names.of(entry.id);
        item["target"] = bool{entry.isTarget};
        item["x"] = entry.position.x;
        item["y"] = entry.position.y;
        item["tick"] = Tick{entry.stamp};
    }
    return list.dump();
}

} // namespace

const MessageType tell{"tell", mapAsJson, nullptr, true};
const MessageType following{"following"};
const MessageType doNotFollow{"doNotFollow"};

} // namespace antenna::blacklist
