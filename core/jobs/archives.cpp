#include "core/jobs/archives.hpp"

#include "core/base/output_file.hpp"
#include "core/base/shell.hpp"
#include "core/base/stop.hpp"
#include "core/base/text.hpp"
#include "core/base/text_file.hpp"
#include "core/base/workers.hpp"
#include "core/experiment/sweep_folder.hpp"
#include "core/experiment/tables.hpp"
#include "core/jobs/outputs.hpp"
#include "core/recording/recording.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <atomic>

namespace antenna {
namespace {

/// Empty if the run gave what was stored.
std::string differenceOf(const std::string& fingerprint, std::span<const Metric> metrics, const Run& run) {
    const std::vector<Metric> found = run.metrics();
    for (const Metric& stored : metrics) {
        const auto own = std::ranges::find(found, stored.name, &Metric::name);
        const Json value = jsonOrNull(own != found.end() ? own->value : std::nullopt);
        if (value.dump() != jsonOrNull(stored.value).dump()) {
            return fmt::format("{} is stored as {}, and comes out as {}", stored.name,
                               jsonOrNull(stored.value).dump(), value.dump());
        }
    }
    return fingerprint == run.fingerprint()
               ? ""
               : fmt::format("the figures agree, but the fingerprint is stored as {}, and comes out as {}",
                             inQuotes(fingerprint), inQuotes(run.fingerprint()));
}

Verdict verdictOn(std::vector<std::string> differences, const std::string& repeated, const Version& madeBy) {
    constexpr std::size_t mostShown = 10;
    std::erase(differences, "");
    if (differences.empty()) {
        return {true,
                fmt::format("Verified: {} came out as stored by Antenna {}.\n", repeated, madeBy.text())};
    }
    Verdict verdict{false};
    for (const std::string& line : std::span(differences).first(std::min(mostShown, differences.size()))) {
        verdict.text += line + "\n";
    }
    verdict.text +=
        fmt::format("Not verified: {} in {}.\n", counted(differences.size(), "difference"), repeated);
    if (madeBy != Version::current()) {
        verdict.text += fmt::format("Antenna {} made it, and this is {}. That can explain a difference: a "
                                    "seed gives one run only within a release.\n",
                                    madeBy.text(), Version::current().text());
    }
    return verdict;
}

/// For an archive whose files lie in a folder.
Catalogue catalogueFor(const VerifyRequest& request, Catalogue catalogue,
                       const std::filesystem::path& folder) {
    std::vector<std::string> stored;
    for (const auto& [name, content] : Pack::inputsIn(folder).files) {
        if (std::filesystem::path(name).parent_path() == Pack::codeFolder) {
            stored.push_back(inQuotes(std::filesystem::path(name).filename().string()));
        }
    }
    if (auto controller = request.controller) {
        const std::string code = std::filesystem::absolute(folder / Pack::codeFolder).string();
        controller->command = (stored.empty() ? "" : "cd " + shellWord(code) + " && ") + controller->command;
        return request.withController(std::move(catalogue), controller);
    }
    Behaviour refusal = *catalogue.behaviour(families::followerStrategy, Controller::strategy);
    refusal.review = [stored](const Json& keys, const Review& review) {
        review.error("", stored.empty()
                             ? "a controller decided, and its code is not stored; name it with --controller"
                             : fmt::format("stored code decided, which is run only if you ask. If you trust "
                                           "{}, add --controller {}",
                                           fmt::join(stored, " and "),
                                           keys.contains(Pack::classKey) ? shellWord(Pack::classController)
                                                                         : "'python3 FILE'"));
    };
    catalogue.add(std::move(refusal));
    return catalogue;
}

Verdict verifyRecording(const VerifyRequest& request, const Catalogue& given, Monitor& monitor) {
    const auto stored = openRecording(request.source);
    const Provenance provenance = stored->provenance();
    const auto ending = stored->ending();
    if (!ending || ending->fingerprint.empty()) {
        throw InputError(Problem{.source = request.source,
                                 .text = ending ? "is of a real run, which cannot be repeated"
                                                : "has no fingerprint, since its run failed or was killed"});
    }
    const TemporaryFolder folder;
    packOf(provenance, given).writeTo(folder.path());
    const Catalogue catalogue = catalogueFor(request, given, folder.path());
    const auto file = folder.path() / Pack::scenarioFile;
    Run run(Scenario::parse(readFile(file, limits::scenarioBytes, "a scenario"), catalogue, {},
                            {.name = request.source, .folder = folder.path()}),
            request.resources);
    const Tick ticks = stored->ticks().last + 1;
    Recorder again(folder.path() / "again.antenna", run.scenario());
    monitor.begin("tick", static_cast<std::uint64_t>(ticks));
    play(run, std::array<Observer*, 1>{&again}, [&] {
        monitor.advance(static_cast<std::uint64_t>(run.ticks()));
        return run.ticks() == ticks || monitor.stopped();
    });
    monitor.end();
    if (monitor.stopped()) {
        throw Stopped();
    }

    std::vector<Metric> metrics;
    const Json result = Json::parse(ending->result, nullptr, false);
    for (const Json figures = result.contains("metrics") ? result["metrics"] : Json();
         const auto& [name, value] : figures.items()) {
        metrics.push_back({name, value.is_number() ? std::optional(value.get<double>()) : std::nullopt});
    }
    std::string difference = differenceOf(ending->fingerprint, metrics, run);
    // Earlier formats' tables have other columns.
    if (difference.empty() && provenance.pack) {
        const auto table = tableWithForeignRow(request.source, again.placeOfTicks());
        difference = table ? fmt::format("the table {} has a row that the run does not give", *table) : "";
    }
    return verdictOn({difference}, counted(static_cast<std::uint64_t>(ticks), "tick"), provenance.madeBy);
}

Verdict verifySweep(const VerifyRequest& request, const Catalogue& given, Monitor& monitor) {
    const SweepFolder sweep = SweepFolder::read(request.source, SweepFolder::Checksums::Ignored);
    const Results& results = sweep.results();
    const Catalogue catalogue = catalogueFor(request, given, sweep.path());
    std::vector<RunKey> runs;
    std::ranges::transform(results.runs(), std::back_inserter(runs),
                           [](const auto& run) { return run.first; });
    if (runs.empty()) {
        throw InputError(Problem{.source = request.source, .text = "holds no finished run"});
    }
    std::vector<std::string> differences(runs.size());
    std::atomic<std::uint64_t> ended = 0;
    monitor.begin("run", runs.size());
    Workers(request.resources.threads).forEach(runs.size(), [&](std::size_t index, std::size_t /*thread*/) {
        Run run(sweep.scenarioOf(runs[index], catalogue), {1, request.resources.maxMemory});
        play(run, {}, [&] { return monitor.stopped(); });
        if (!run.done()) {
            throw Stopped();
        }
        const RunResult stored = results.resultOf(runs[index]);
        if (const std::string text = differenceOf(stored.fingerprint, stored.metrics, run); !text.empty()) {
            differences[index] = fmt::format("{}: {}", results.plan().describe(runs[index]), text);
        }
        monitor.advance(++ended);
    });
    monitor.end();

    const Manifest& manifest = sweep.manifest();
    for (const auto& [name, table] : derivedTables(results, manifest.shard)) {
        if (const auto file = sweep.path() / name;
            manifest.madeBy.release == Version::current().release && std::filesystem::exists(file) &&
            decodeText(readFile(file, limits::scenarioBytes, "a sweep's table")) != table) {
            differences.push_back(
                fmt::format("{} is not what the rows of {} give", name, SweepFolder::runsFile));
        }
    }
    const std::size_t planned = manifest.plan.runs(manifest.shard).size();
    return verdictOn(std::move(differences),
                     (runs.size() < planned ? withCommas(runs.size()) + " of " : "") +
                         counted(planned, "run"),
                     manifest.madeBy);
}

} // namespace

Verdict verify(const VerifyRequest& request, const Catalogue& catalogue, Monitor& monitor) {
    return std::filesystem::is_directory(request.source) ? verifySweep(request, catalogue, monitor)
                                                         : verifyRecording(request, catalogue, monitor);
}

Pack packOf(const Provenance& provenance, const Catalogue& catalogue) {
    return provenance.pack ? provenance.pack() : Pack::of(provenance.document(catalogue));
}

std::filesystem::path writePack(const PackRequest& request, const Catalogue& catalogue, Monitor& monitor) {
    if (!looksLikeRecording(request.source)) {
        return writePack(Pack::of(openScenario(request, catalogue, monitor).writtenDocument()),
                         request.folder);
    }
    requireUnchanged(request);
    return writePack(packOf(openRecording(request.source)->provenance(), catalogue), request.folder);
}

std::filesystem::path writePack(const Pack& pack, const std::filesystem::path& folder) {
    if (std::filesystem::exists(folder) &&
        !(std::filesystem::is_directory(folder) && std::filesystem::is_empty(folder))) {
        throw InputError(
            Problem{.source = folder.string(), .text = "is there already; name a new or empty folder"});
    }
    pack.writeTo(folder);
    return folder / Pack::scenarioFile;
}

} // namespace antenna
