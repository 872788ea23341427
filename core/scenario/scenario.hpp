#pragma once

#include "core/scenario/overrides.hpp"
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

    /// The document as its author wrote it, with the overrides applied and without comments.
    const Json& written() const;
    /// The same with every default filled in, bare type names expanded and events sorted by tick.
    /// Track and map files have absolute paths, so it runs from any folder.
    const Json& resolved() const;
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

/// A document laid out for people: indented, with short lists and objects on one line.
std::string prettyJson(const Json& document);

} // namespace antenna
