#pragma once

#include "core/base/json.hpp"
#include "core/import/maps/map.hpp"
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
    /// These need a map that is loaded.
    const RawMap& raw() const { return *raw_; }
    const Map& place(const std::optional<WorldCrs>& crs);
    /// With the map's obstacles, if one has been placed, after the scenario's own. `keys` are those of
    /// `settings`.
    const World& world(const WorldSettings& settings, const Json& keys);

    /// A point in each part of that world in which agents may be meant to start. Several are a question.
    const std::vector<Vec2>& starts() const { return starts_; }

    /// What was read, in one line.
    std::string summary() const;

private:
    MapSource source_;
    std::shared_ptr<const RawMap> raw_;
    std::optional<WorldCrs> crs_;
    std::shared_ptr<const Map> map_;
    std::string worldKeys_;
    World world_;
    std::vector<Vec2> starts_;
};

} // namespace antenna
