#pragma once

#include "core/base/memory.hpp"
#include "core/scenario/reading/checker.hpp"
#include "core/scenario/reading/map_library.hpp"
#include "core/scenario/reading/name_checker.hpp"
#include "core/scenario/reading/track_library.hpp"
#include "core/scenario/reading/world_resolver.hpp"
#include "core/scenario/settings.hpp"

#include <nlohmann/json.hpp>

#include <map>

namespace antenna {

/// All that follows from a scenario as written. It is whole only if there are no errors.
struct Resolution {
    Json resolved = Json::object();
    /// The same with its units as they were written. Null if it has none.
    Json withUnits;
    ScenarioSettings settings;
    World world;
    Names names;
    TrackLibrary tracks;
    /// It may start as an earlier scenario's.
    MapLibrary map;
    std::vector<Problem> errors;
    std::vector<Problem> warnings;
};

/// Checks a whole scenario: first each value alone, then how they fit together.
class Resolver {
public:
    Resolver(const Catalogue& catalogue, std::filesystem::path folder, const TrackLibrary& earlier,
             Resolution& result);

    void resolve(const Json& written, const MemoryLimit& memory);

private:
    struct Assignments;

    struct CheckedGroup {
        const Section* section;
        std::string path;
        Json keys;
        const TrackSet* tracks = nullptr;
        /// Free of mistakes, and so fit to review.
        bool sound = true;
        /// Its track file has been read, but `tracks` waits for the origin.
        bool loaded = false;
    };

    struct CheckedEvent {
        Tick tick;
        std::string path;
        std::string action;
        Json value;
        std::vector<CheckedGroup> added;
        const Json* written = nullptr;
    };

    std::vector<CheckedGroup> checkSections(const Json& parent, const std::string& path);
    CheckedGroup checkGroup(const Section& section, const Json& written, const std::string& path);
    void loadTracks(CheckedGroup& group, const Json& written);
    void placeTracks(std::vector<CheckedGroup>& groups);
    void admit(std::vector<CheckedGroup>& groups);
    void review(const CheckedGroup& group, const std::string& path);
    Review reviewAt(std::string path) const {
        return {result_->world, latency_, std::move(path), result_->errors, result_->warnings};
    }
    void reviewNameless();
    void reviewNetwork(const std::string& path);
    static void writeSections(std::vector<CheckedGroup>& groups, Json& parent);

    void settleTick(const Json& written, const ParameterTable& table);
    void keepUnits(const Json& written, std::span<const CheckedEvent> events);

    std::vector<CheckedEvent> checkEvents(const Json& written);
    std::optional<CheckedEvent> checkEvent(const Json& written, const std::string& path);
    void playThrough(CheckedEvent& event);
    void playSet(const std::string& target, const Json& value, const std::string& path, Assignments& checked);
    std::optional<Json> setLive(Json& keys, const ParameterTable& table, std::span<const std::string> steps,
                                const Json& value, const std::string& path);

    const Catalogue* catalogue_;
    std::filesystem::path folder_;
    const TrackLibrary* earlier_;
    Resolution* result_;
    Checker checker_;
    NameChecker nameChecker_;
    WorldResolver world_;
    /// The path of some tracks that have no `time_per_tick`.
    std::optional<std::string> untimedTracks_;
    /// A bad count or track file leaves names unknown.
    bool namesAreKnown_ = true;

    /// What `set` events act on, as the events so far have left it.
    Json network_;
    int latency_ = 1;
    std::map<std::string, std::vector<const CheckedGroup*>> groups_;
    /// The groups that events have changed, by path.
    std::map<std::string, CheckedGroup> changed_;
};

} // namespace antenna
