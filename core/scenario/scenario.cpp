#include "core/scenario/scenario.hpp"

#include "core/base/json.hpp"
#include "core/base/text.hpp"
#include "core/base/text_file.hpp"
#include "core/scenario/document.hpp"
#include "core/scenario/fitting.hpp"
#include "core/scenario/reading/parsing.hpp"
#include "core/scenario/reading/resolver.hpp"

namespace antenna {

struct Scenario::Data {
    const Catalogue* catalogue = nullptr;
    ScenarioSource source;
    /// Without comments, and kept to find lines in. Empty once the document has been replaced.
    std::shared_ptr<const std::string> text = std::make_shared<const std::string>();
    bool hasComments = false;
    ScenarioDocument written{Json::object(), catalogue, source.folder};
    /// The paths that flags have set, and the flags.
    std::vector<std::pair<std::string, std::string>> overridden;
    Resolution resolution;
    ScenarioDocument resolved;
    std::optional<ScenarioDocument> withUnits;
};

namespace {

/// Says of each problem whether the file or a flag is at fault, and on which line.
void attribute(std::vector<Problem>& problems, const Scenario::Data& data) {
    findLines(*data.text, problems);
    for (Problem& problem : problems) {
        problem.source = data.source.name;
        for (const auto& [path, flag] : data.overridden) {
            const bool madeByFlag = isWithin(path, problem.path) && problem.text.starts_with("unknown key");
            if (isWithin(problem.path, path) || madeByFlag) {
                problem.source = flag;
                problem.line = 0;
            }
        }
    }
    std::ranges::stable_sort(problems, {}, &Problem::line);
}

std::shared_ptr<const Scenario::Data> resolve(Scenario::Data data, const Overrides& overrides,
                                              const TrackLibrary& earlier) {
    const auto changed = data.written.apply(overrides);
    data.overridden.insert(data.overridden.end(), changed.begin(), changed.end());
    try {
        Resolver(*data.catalogue, data.source.folder, earlier, data.resolution)
            .resolve(data.written.json, MemoryLimit(overrides.maxMemory));
    } catch (const InputError& stop) {
        data.resolution.errors.push_back(stop.problems().front());
    }
    if (!data.resolution.errors.empty()) {
        attribute(data.resolution.errors, data);
        throw InputError(std::move(data.resolution.errors));
    }
    attribute(data.resolution.warnings, data);
    const auto documentOf = [&](Json& json) {
        ScenarioDocument document{std::move(json), data.catalogue, data.source.folder};
        document.replaceFiles(
            [&](const auto& path) { return std::filesystem::absolute(data.source.folder / path).string(); });
        return document;
    };
    data.resolved = documentOf(data.resolution.resolved);
    if (!data.resolution.withUnits.is_null()) {
        data.withUnits = documentOf(data.resolution.withUnits);
    }
    return std::make_shared<const Scenario::Data>(std::move(data));
}

/// The world comes first, as the flags leave it, since the groups are fitted to it.
std::shared_ptr<const Scenario::Data> resolveMapFile(Scenario::Data data, const Overrides& overrides) {
    data.written.json = scenarioOfMapAlone(data.source.name);
    Overrides ofWorld;
    std::ranges::copy_if(overrides.assignments, std::back_inserter(ofWorld.assignments),
                         [](const Assignment& assignment) { return isWithin(assignment.path, "world"); });
    auto alone = resolve(data, ofWorld, {});
    if (const auto centre = centreForNorthUp(alone->resolution.map.raw())) {
        data.written.json["world"]["centre"] = {jsonNumber(centre->x), jsonNumber(centre->y)};
        data.resolution.map = alone->resolution.map;
        alone = resolve(data, ofWorld, {});
    }
    addGroupsThatFit(data.written.json, alone->resolution.world, *data.catalogue);
    data.resolution.map = alone->resolution.map;
    return resolve(std::move(data), overrides, {});
}

} // namespace

Scenario Scenario::open(const std::string& pathOrName, const Catalogue& catalogue,
                        const Overrides& overrides) {
    const std::filesystem::path path = pathOrName;
    std::error_code ignored;
    const bool exists = std::filesystem::exists(path, ignored);
    if (const BuiltInScenario* builtIn = catalogue.scenario(pathOrName);
        builtIn != nullptr && (!exists || std::filesystem::is_directory(path, ignored))) {
        return parse(builtIn->text, catalogue, overrides, {builtIn->name});
    }
    if (!exists && !path.has_extension() && !path.has_parent_path()) {
        std::vector<std::string> names(catalogue.scenarios().size());
        std::ranges::transform(catalogue.scenarios(), names.begin(), &BuiltInScenario::name);
        throw InputError("no file or built-in scenario is named " + inQuotes(pathOrName) +
                         suggestion(pathOrName, names));
    }
    if (isMapFile(path)) {
        return Scenario(
            resolveMapFile({&catalogue, {.name = pathOrName, .folder = path.parent_path()}}, overrides));
    }
    if (isTrackFile(path)) {
        // The source has no file, so that saving the scenario cannot overwrite the tracks.
        Data data{&catalogue, {.name = pathOrName, .folder = path.parent_path()}};
        data.written.json = scenarioForTracks(path, overrides, catalogue);
        return Scenario(resolve(std::move(data), overrides, {}));
    }
    return parse(readFile(path, limits::scenarioBytes, "a scenario"), catalogue, overrides,
                 {pathOrName, path, path.parent_path()});
}

Scenario Scenario::parse(std::string text, const Catalogue& catalogue, const Overrides& overrides,
                         ScenarioSource source) {
    Data data{&catalogue, std::move(source)};
    text = decodeText(std::move(text));
    data.hasComments = blankComments(text);
    data.written.json = parseDocument(text, data.source.name, data.resolution.errors);
    data.text = std::make_shared<const std::string>(std::move(text));
    return Scenario(resolve(std::move(data), overrides, {}));
}

Scenario Scenario::with(const Overrides& overrides) const {
    Data data{data_->catalogue, source(), data_->text, hasComments(), data_->written, data_->overridden};
    data.resolution.map = data_->resolution.map;
    return Scenario(resolve(std::move(data), overrides, data_->resolution.tracks));
}

Scenario Scenario::withDocument(Json written) const {
    Data data{.catalogue = data_->catalogue, .source = source(), .hasComments = hasComments()};
    data.written.json = std::move(written);
    data.resolution.map = data_->resolution.map;
    return Scenario(resolve(std::move(data), {}, data_->resolution.tracks));
}

Scenario Scenario::withSeed(std::uint64_t seed) const {
    auto data = std::make_shared<Data>(*data_);
    data->written.json["seed"] = data->resolved.json["seed"] = data->resolution.settings.seed = seed;
    if (data->withUnits) {
        data->withUnits->json["seed"] = seed;
    }
    return Scenario(std::move(data));
}

const ScenarioDocument& Scenario::writtenDocument() const {
    return data_->written;
}

const ScenarioDocument& Scenario::resolvedDocument() const {
    return data_->withUnits ? *data_->withUnits : data_->resolved;
}

const Json& Scenario::resolved() const {
    return data_->resolved.json;
}

bool Scenario::hasUnits() const {
    return data_->withUnits || settings().tickSeconds;
}

std::vector<Scenario::Group> Scenario::groups() const {
    std::vector<Group> all;
    for (const ScenarioDocument::Group& group : data_->resolved.groups()) {
        const Json& keys = *group.keys;
        const std::size_t count = keys.contains("tracks") ? tracks(keys["tracks"])->tracks.size()
                                                          : keys["count"].get<std::size_t>();
        all.push_back({group, all.empty() ? 0 : all.back().first + all.back().count,
                       static_cast<std::uint32_t>(count)});
    }
    return all;
}

const Names& Scenario::names() const {
    return data_->resolution.names;
}

bool Scenario::hasFollowersOf(std::string_view strategy) const {
    return std::ranges::any_of(data_->resolved.groups(), [&](const ScenarioDocument::Group& group) {
        return group.section->name == "followers" && (*group.keys)["strategy"]["type"] == strategy;
    });
}

const ScenarioSettings& Scenario::settings() const {
    return data_->resolution.settings;
}

const World& Scenario::world() const {
    return data_->resolution.world;
}

const ScenarioSource& Scenario::source() const {
    return data_->source;
}

const Catalogue& Scenario::catalogue() const {
    return *data_->catalogue;
}

std::string Scenario::title() const {
    return settings().name.value_or(source().file.empty() ? source().name
                                                          : source().file.filename().string());
}

bool Scenario::hasComments() const {
    return data_->hasComments;
}

const std::vector<Problem>& Scenario::warnings() const {
    return data_->resolution.warnings;
}

std::vector<std::string> Scenario::notes() const {
    std::vector<std::string> lines = data_->resolution.tracks.summaries();
    if (data_->resolution.map.loaded()) {
        lines.insert(lines.begin(), data_->resolution.map.summary());
    }
    return lines;
}

std::vector<std::filesystem::path> Scenario::files() const {
    std::vector<std::filesystem::path> all = data_->resolved.files();
    if (!source().file.empty()) {
        all.push_back(source().file);
    }
    return all;
}

std::shared_ptr<const TrackSet> Scenario::tracks(const Json& source) const {
    return data_->resolution.tracks.find(source);
}

} // namespace antenna
