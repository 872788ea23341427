#pragma once

#include "core/base/types.hpp"
#include "core/engine/run_info.hpp"
#include "core/history/presentation.hpp"

#include <set>

namespace antenna::gui {

/// Something that the world view can draw or leave out.
struct Layer {
    /// For `--show` and `--hide`, and the remembered settings.
    std::string key;
    std::string title;
    std::string shortcut;

    friend bool operator==(const Layer&, const Layer&) = default;
};

/// Those that every world has.
const std::vector<Layer>& commonLayers();
/// Whether a common layer has anything to draw in such a run.
bool canDraw(const Layer& layer, const RunInfo& info);
/// One for each kind of agent and each of its radii.
std::vector<Layer> radiusLayers(const RunInfo& info);
/// As in "follower.sense".
std::string radiusKey(const RunInfo& info, const Group& group, const Radius& radius);

/// The keys of the layers that are drawn.
struct Layers {
    std::set<std::string, std::less<>> shown{"follower.sense", "cover",  "links",   "messages", "broadcasts",
                                             "trails",         "fields", "scenery", "accounts", "names",
                                             "heaps",          "legend", "caption"};
    /// How far back trails go.
    Tick trailTicks = shortTrail;

    static constexpr Tick shortTrail = 36;
    static constexpr Tick permanentTrail = limits::ticks;

    bool has(std::string_view key) const { return shown.contains(key); }
    void set(const std::string& key, bool on);
};

} // namespace antenna::gui
