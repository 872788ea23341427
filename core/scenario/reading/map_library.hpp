#pragma once

#include "core/base/json.hpp"
#include "core/maps/map.hpp"
#include "core/scenario/settings.hpp"

namespace antenna {

/// A scenario's map, and the world that it makes. A copy keeps all that it has worked out, so scenarios that
/// differ in other keys share one world. load() and place() throw InputError.
class MapLibrary {
public:
    /// Reads what a checked `map` value names, and makes its path absolute.
    void load(Json& keys, const std::filesystem::path& folder);
    void unload();
    bool loaded() const { return raw_ != nullptr; }
    DegreeExtent degrees() const { return loaded() ? raw_->degrees : DegreeExtent(); }
    const Map& place(std::optional<Vec2> centre);

    /// With the map's obstacles, if one has been placed, after the scenario's own. `keys` are those of
    /// `settings`.
    const World& world(const WorldSettings& settings, const Json& keys);

    /// What was read, in one line.
    std::string summary() const;
    std::vector<std::filesystem::path> paths() const {
        return loaded() ? raw_->files : std::vector<std::filesystem::path>();
    }

private:
    MapSource source_;
    std::shared_ptr<const RawMap> raw_;
    std::optional<Vec2> centre_;
    std::shared_ptr<const Map> map_;
    std::string worldKeys_;
    World world_;
};

} // namespace antenna
