#include "core/experiment/sweep_writer.hpp"

#include "core/base/stop.hpp"
#include "core/base/text.hpp"
#include "core/base/text_file.hpp"
#include "core/experiment/digest.hpp"
#include "core/experiment/tables.hpp"
#include "core/scenario/document.hpp"
#include "core/scenario/reading/parsing.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace antenna {
namespace {

[[noreturn]] void refuseFolder(const std::filesystem::path& folder, const std::string& cause) {
    throw InputError(Problem{.source = folder.string(), .text = cause + "; choose another --out"});
}

} // namespace

void requireSameStrategies(const std::filesystem::path& folder, const Experiment& experiment,
                           const Manifest& manifest, const Resources& resources,
                           const std::function<bool()>& stop) {
    if (!SweepFolder::isAt(folder)) {
        return;
    }
    const SweepFolder earlier = SweepFolder::read(folder);
    Manifest same = Manifest::parse(manifest.json(), "");
    same.plan.seeds = earlier.manifest().plan.seeds;
    if (earlier.manifest().differenceFrom(same)) {
        // The writer refuses it.
        return;
    }
    std::vector<std::string> unchecked;
    for (const Behaviour& behaviour : experiment.base().catalogue().behaviours()) {
        if (!behaviour.builtIn || earlier.manifest().madeBy != manifest.madeBy) {
            unchecked.push_back(behaviour.name);
        }
    }
    std::optional<std::size_t> combination;
    for (const auto& [run, kept] : earlier.results().runs()) {
        if (unchecked.empty() || std::exchange(combination, run.combination) == run.combination) {
            continue;
        }
        const Scenario scenario = experiment.scenarioOf(run.combination);
        const auto isUsed = [&](const std::string& name) { return scenario.hasFollowersOf(name); };
        const auto used = std::ranges::find_if(unchecked, isUsed);
        if (used == unchecked.end()) {
            continue;
        }
        const auto again = experiment.run(run, resources, stop);
        if (!again) {
            throw Stopped();
        }
        if (again->fingerprint != kept.fingerprint) {
            refuseFolder(folder, fmt::format("{} no longer repeats the run with {} that is there{}",
                                             inQuotes(*used), experiment.plan().describe(run),
                                             again->failure ? ": " + *again->failure : ""));
        }
        std::erase_if(unchecked, isUsed);
    }
}

SweepWriter::Lock::Lock(const std::filesystem::path& folder) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) {
        refuseFolder(folder, "cannot be made a folder: " + error.message());
    }
    descriptor_ = ::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    // Some clusters' file systems have no locks; any other failure is therefore let pass.
    if (::flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        ::close(descriptor_);
        refuseFolder(folder, "another sweep is writing to it");
    }
}

SweepWriter::Lock::~Lock() {
    ::close(descriptor_);
}

SweepWriter::SweepWriter(std::filesystem::path folder, Manifest manifest)
    : folder_(std::move(folder)), manifest_(std::move(manifest)), lock_(folder_), results_(manifest_.plan) {
    if (SweepFolder::isAt(folder_)) {
        takeUp();
    } else {
        requireUnused();
    }
    if (!due().empty() && ::access(folder_.c_str(), W_OK) != 0) {
        refuseFolder(folder_, "cannot be written: " + std::generic_category().message(errno));
    }
    save(SweepFolder::manifestFile, manifest_.json());
    rewriteRuns();
}

void SweepWriter::requireUnused() const {
    for (const std::string_view name :
         {SweepFolder::runsFile, SweepFolder::checksumsFile, SweepFolder::summaryFile,
          SweepFolder::scenarioFile, SweepFolder::failuresFile, SweepFolder::combinationsFolder,
          SweepFolder::differencesFile, std::string_view("files"), std::string_view(Pack::codeFolder)}) {
        if (std::filesystem::exists(folder_ / name)) {
            refuseFolder(folder_,
                         fmt::format("is not a sweep's folder, and its {} would be overwritten", name));
        }
    }
}

void SweepWriter::takeUp() {
    const SweepFolder earlier = SweepFolder::read(folder_);
    // Compared as stored, since storing mends text that is not UTF-8.
    Manifest wanted = Manifest::parse(manifest_.json(), "");
    if (const Seeds had = earlier.manifest().plan.seeds;
        wanted.plan.seeds.contains(had.first) && wanted.plan.seeds.contains(had.last())) {
        wanted.plan.seeds = had;
    }
    if (const auto difference = earlier.manifest().differenceFrom(wanted)) {
        refuseFolder(folder_, "holds another experiment: " + *difference);
    }
    if (earlier.manifest().shard != manifest_.shard) {
        refuseFolder(folder_, fmt::format("holds shard {} of this experiment, not {}",
                                          earlier.manifest().shard.text(), manifest_.shard.text()));
    }
    for (const auto& [run, row] : earlier.results().runs()) {
        results_.add(earlier.results().resultOf(run));
    }
}

void SweepWriter::keepScenarios(const Experiment& experiment) const {
    const Packer& packer = experiment.packer();
    packer.pack().writeTo(folder_);
    keepScenario(SweepFolder::scenarioFile,
                 [&] { return packer.textOf(experiment.base().resolvedDocument()); });
    for (const std::size_t combination : manifest_.plan.combinationsIn(manifest_.shard)) {
        keepScenario(SweepFolder::fileOf({}, combination), [&] {
            return packer.textOf(experiment.scenarioOf(combination).resolvedDocument(), "../");
        });
    }
}

void SweepWriter::copyScenarios(std::span<const SweepFolder> sources, const Catalogue& catalogue) const {
    const auto textOf = [&](const std::filesystem::path& file, const std::filesystem::path& name) {
        std::string text = decodeText(readFile(file, limits::scenarioBytes, "a scenario"));
        if (manifest_.format >= 3) {
            return text;
        }
        // Its files lie outside the folder.
        blankComments(text);
        std::vector<Problem> ignored;
        const ScenarioDocument document{parseDocument(text, file.string(), ignored), &catalogue,
                                        file.parent_path()};
        return prettyJson(document.movedTo((folder_ / name).parent_path()).json);
    };
    std::vector<std::filesystem::path> names{SweepFolder::scenarioFile};
    for (const std::size_t combination : manifest_.plan.combinationsIn(manifest_.shard)) {
        names.push_back(SweepFolder::fileOf({}, combination));
    }
    for (const SweepFolder& source : sources) {
        if (manifest_.format >= 3) {
            Pack::inputsIn(source.path()).writeTo(folder_);
        }
        for (const std::filesystem::path& name : names) {
            if (std::filesystem::exists(source.path() / name)) {
                keepScenario(name, [&] { return textOf(source.path() / name, name); });
            }
        }
    }
}

void SweepWriter::keepScenario(const std::filesystem::path& name, FunctionRef<std::string()> text) const {
    if (!std::filesystem::exists(folder_ / name)) {
        std::filesystem::create_directories((folder_ / name).parent_path());
        save(name, text());
    }
}

void SweepWriter::save(const std::filesystem::path& name, const std::string& text) const {
    const std::filesystem::path file = folder_ / name;
    std::error_code missing;
    if (std::filesystem::file_size(file, missing) != text.size() ||
        readFile(file, text.size(), "a sweep's file") != text) {
        saveFile(file, text);
    }
}

void SweepWriter::add(const RunResult& result) {
    if (results_.runs().contains(result.key) ||
        (result.failure && results_.failures().contains(result.key))) {
        return;
    }
    const std::size_t columns = results_.metrics().size();
    results_.add(result);
    if (result.failure && results_.failures().size() == 1) {
        saveFile(folder_ / SweepFolder::failuresFile, failuresTable(results_));
    } else if (result.failure) {
        OutputFile failures(folder_ / SweepFolder::failuresFile, OutputFile::Mode::Append);
        failures.write(failuresRow(results_, result.key));
        failures.flush();
    } else {
        results_.metrics().size() == columns ? appendRun(result.key) : rewriteRuns();
        // Only now are they out of date.
        std::filesystem::remove(folder_ / SweepFolder::summaryFile);
        std::filesystem::remove(folder_ / SweepFolder::differencesFile);
    }
}

void SweepWriter::finish() {
    // It is what a stopped sweep does last.
    const StopScope unstoppable(nullptr);
    rewriteRuns();
    if (results_.failures().empty()) {
        std::filesystem::remove(folder_ / SweepFolder::failuresFile);
    } else {
        save(SweepFolder::failuresFile, failuresTable(results_));
    }
    for (const auto& [name, table] : derivedTables(results_, manifest_.shard)) {
        save(name, table);
    }
}

std::vector<RunKey> SweepWriter::due() const {
    std::vector<RunKey> runs = manifest_.plan.runs(manifest_.shard);
    std::erase_if(
        runs, [&](RunKey run) { return results_.runs().contains(run) || results_.failures().contains(run); });
    return runs;
}

void SweepWriter::rewriteRuns() {
    runs_.reset();
    checksums_.reset();
    std::string checksums;
    for (const auto& [run, row] : results_.runs()) {
        checksums += checksumOf(manifest_, results_.resultOf(run)) + "\n";
    }
    save(SweepFolder::checksumsFile, checksums);
    save(SweepFolder::runsFile, runsTable(results_));
}

void SweepWriter::appendRun(RunKey run) {
    if (!runs_) {
        checksums_.emplace(folder_ / SweepFolder::checksumsFile, OutputFile::Mode::Append);
        runs_.emplace(folder_ / SweepFolder::runsFile, OutputFile::Mode::Append);
    }
    checksums_->write(checksumOf(manifest_, results_.resultOf(run)) + "\n");
    checksums_->flush();
    runs_->write(runsRow(results_, run));
    runs_->flush();
}

} // namespace antenna
