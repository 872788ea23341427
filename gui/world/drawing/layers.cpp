#include "gui/world/drawing/layers.hpp"

#include <algorithm>

namespace antenna::gui {

const std::vector<Layer>& commonLayers() {
    static const std::vector<Layer> all{{"cover", "Cover marks", ""},
                                        {"links", "Who follows whom", ""},
                                        {"messages", "Messages to one agent", "M"},
                                        {"broadcasts", "Broadcasts", "B"},
                                        {"trails", "Trails", "T"},
                                        {"fields", "Fields", ""},
                                        {"scenery", "Scenery", ""},
                                        {"accounts", "What the selected agent knows", ""},
                                        {"names", "Names", ""},
                                        {"heaps", "Counts of followers on one spot", ""},
                                        {"legend", "Legend", "L"},
                                        {"caption", "Caption, on pictures and the full screen", ""}};
    return all;
}

bool canDraw(const Layer& layer, const RunInfo& info) {
    const bool ofTalkers = layer.key == "cover" || layer.key == "links" || layer.key == "messages" ||
                           layer.key == "broadcasts" || layer.key == "heaps";
    return !ofTalkers || !info.messageTypes.empty() ||
           std::ranges::any_of(info.groups, [](const Group& group) { return group.kind <= Kind::Follower; });
}

std::string radiusKey(const RunInfo& info, const Group& group, const Radius& radius) {
    return info.nameOf(group.kind) + "." + radius.name;
}

std::vector<Layer> radiusLayers(const RunInfo& info) {
    std::vector<Layer> layers;
    std::set<std::string> known;
    for (const Group& group : info.groups) {
        for (const Radius& radius : group.look.radii) {
            const std::string key = radiusKey(info, group, radius);
            if (known.insert(key).second) {
                const char* shortcut = key == "follower.sense" ? "S" : key == "follower.radio" ? "C" : "";
                layers.push_back({key, "Each " + nounFor(info, group) + "'s " + wordsFor(radius), shortcut});
            }
        }
    }
    return layers;
}

void Layers::set(const std::string& key, bool on) {
    if (on) {
        shown.insert(key);
    } else {
        shown.erase(key);
    }
}

} // namespace antenna::gui
