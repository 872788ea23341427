#pragma once

#include "core/scenario/document.hpp"
#include "core/scenario/section.hpp"
#include "core/scenario/settings.hpp"

#include <filesystem>

namespace antenna {

struct TrackSet;

/// Where a scenario's text came from.
struct ScenarioSource {
    /// What errors call it: the path as given, or a built-in scenario's name.
    std::string name;
    /// The file, if it is one.
    std::filesystem::path file;
    /// Paths in the scenario are relative to this.
    std::filesystem::path folder;
};

/// A scenario that has passed every check. It never changes, is cheap to copy, and can be shared
/// between threads. Whatever makes one throws an InputError that lists all of its mistakes.
class Scenario {
public:
    /// Opens a file, or else the built-in scenario of that name. A track or map file gives a first scenario
    /// for it.
    static Scenario open(const std::string& pathOrName, const Catalogue& catalogue,
                         const Overrides& overrides = {});
    static Scenario parse(std::string text, const Catalogue& catalogue, const Overrides& overrides = {},
                          ScenarioSource source = {"scenario"});

    /// These reuse the map and tracks already read.
    Scenario with(const Overrides& overrides) const;
    Scenario withDocument(Json written) const;
    /// This checks nothing again.
    Scenario withSeed(std::uint64_t seed) const;

    /// The document as its author wrote it, with the overrides applied and without comments.
    const ScenarioDocument& writtenDocument() const;
    const Json& written() const { return writtenDocument().json; }
    /// The same with every default filled in, bare type names expanded and events sorted by tick.
    /// Its files have absolute paths, so it runs from any folder. It keeps its units.
    const ScenarioDocument& resolvedDocument() const;
    /// The same with bare numbers.
    const Json& resolved() const;
    /// Whether any value has a unit, or it says how long a tick is.
    bool hasUnits() const;

    /// A resolved group, and its agents' places in names().
    struct Group : ScenarioDocument::Group {
        AgentId first = 0;
        std::uint32_t count = 0;

        bool has(std::uint64_t agent) const { return agent - first < count; }
    };
    /// In order of creation.
    std::vector<Group> groups() const;
    /// Of its groups' agents. A run gives the same ids until one is born in mid-run.
    const Names& names() const;
    bool hasFollowersOf(std::string_view strategy) const;

    const ScenarioSettings& settings() const;
    const World& world() const;
    const ScenarioSource& source() const;
    const Catalogue& catalogue() const;
    /// Its `name`, or else its source's.
    std::string title() const;
    bool hasComments() const;

    /// Settings that are legal but surely slips.
    const std::vector<Problem>& warnings() const;
    /// One line for the map and each track file, saying what was read.
    std::vector<std::string> notes() const;
    /// Its own file, and every one that it reads.
    std::vector<std::filesystem::path> files() const;
    /// What a resolved group's `tracks` value names.
    std::shared_ptr<const TrackSet> tracks(const Json& source) const;

    struct Data;

private:
    explicit Scenario(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

    std::shared_ptr<const Data> data_;
};

/// The JSON Schema of a scenario, with which editors complete and check keys.
Json scenarioSchema(const Catalogue& catalogue);

} // namespace antenna
