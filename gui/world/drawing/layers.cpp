#include "gui/world/drawing/layers.hpp"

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
                                        {"legend", "Legend", "L"}};
    return all;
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
                layers.push_back({key, "Radius: " + info.nameOf(group.kind) + " " + radius.name, shortcut});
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
