#pragma once

#include "core/base/types.hpp"
#include "core/import/maps/map.hpp"
#include "core/network/network_settings.hpp"
#include "core/space/forms.hpp"
#include "core/space/world.hpp"

#include <span>

namespace antenna {

struct MapKeys : MapSource {
    void declare(Declaration& keys);
};

struct WorldSettings {
    double width = 1000;
    double height = 1000;
    Vec2 origin;
    Edges edges = Edges::Wall;
    std::shared_ptr<const Json> obstacles;
    std::optional<Vec2> centre;
    std::optional<MapKeys> map;
    std::optional<std::string> crs;
    std::optional<Vec2> start;

    void declare(Declaration& keys);
    Box bounds() const { return {origin, origin + Vec2{width, height}}; }
    World world(std::span<const Obstacle> ofMap) const;
};

/// A scenario's top-level keys, but for its sections of groups and its events.
struct ScenarioSettings {
    static constexpr int newestFormat = 1;

    std::optional<std::string> schema;
    int format = newestFormat;
    std::optional<std::string> name;
    std::optional<std::string> description;
    std::shared_ptr<const Json> captions;
    std::uint64_t seed = 1;
    std::optional<double> tickSeconds;
    Tick ticks = 1000;
    Tick warmup = 0;
    int k = 2;
    WorldSettings world;
    NetworkSettings network;

    void declare(Declaration& keys);
    double secondsPerTick() const {
        return tickSeconds.value_or(
            network.channel.value_or(ChannelSettings()).tickSeconds.value_or(usualTickSeconds));
    }
};

/// The key that every event has.
struct EventTiming {
    Tick tick = 0;

    void declare(Declaration& keys) {
        keys.add("tick", tick, "The tick at whose start it applies.")
            .in(Dimension::Time)
            .between(0, limits::ticks)
            .required();
    }
};

} // namespace antenna
