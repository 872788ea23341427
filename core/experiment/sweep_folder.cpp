#include "core/experiment/sweep_folder.hpp"

#include "core/base/shell.hpp"
#include "core/base/text.hpp"
#include "core/base/text_file.hpp"
#include "core/experiment/digest.hpp"
#include "core/experiment/tables.hpp"
#include "core/scenario/pack.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <set>
#include <sstream>

namespace antenna {
namespace {

constexpr std::uint64_t mostTableBytes = 8ULL << 30;

std::string textOrNothingAt(const std::filesystem::path& file) {
    return std::filesystem::exists(file) ? decodeText(readFile(file, mostTableBytes, "a sweep's table")) : "";
}

} // namespace

bool SweepFolder::isAt(const std::filesystem::path& folder) {
    std::error_code ignored;
    return std::filesystem::exists(folder / manifestFile, ignored);
}

SweepFolder::SweepFolder(std::filesystem::path path, Manifest manifest)
    : path_(std::move(path)), manifest_(std::move(manifest)), results_(manifest_.plan) {}

SweepFolder SweepFolder::read(const std::filesystem::path& folder, Checksums checksums) {
    if (!isAt(folder)) {
        throw InputError(
            Problem{.source = folder.string(),
                    .text = fmt::format("is not a sweep's folder: there is no {} in it", manifestFile)});
    }
    const std::filesystem::path file = folder / manifestFile;
    const std::string text = decodeText(readFile(file, limits::scenarioBytes, "a sweep's description"));
    SweepFolder sweep(folder, Manifest::parse(text, file.string()));
    sweep.readRuns(checksums);
    readFailuresTable(textOrNothingAt(folder / failuresFile), (folder / failuresFile).string(),
                      sweep.results_);
    return sweep;
}

void SweepFolder::readRuns(Checksums wanted) {
    const std::string source = path_ / runsFile;
    const std::string table = textOrNothingAt(source);
    if (manifest_.format == 1 || wanted == Checksums::Ignored) {
        readRunsTable(table, source, results_);
        return;
    }
    // Read after the table, since a sweep under way writes a run's checksum before its row.
    std::istringstream lines(textOrNothingAt(path_ / checksumsFile));
    const std::set<std::string> checksums{std::istream_iterator<std::string>(lines), {}};
    if (checksums.empty() && std::ranges::count(table, '\n') > 1) {
        throw InputError(
            Problem{.source = path_ / checksumsFile,
                    .text = fmt::format("is missing or empty, so nothing shows that the rows of {} "
                                        "are this sweep's; copy the whole folder",
                                        runsFile)});
    }
    const auto isOwn = [&](const RunResult& run) { return checksums.contains(checksumOf(manifest_, run)); };
    try {
        readRunsTable(table + "\n", source, results_, isOwn);
    } catch (const InputError&) {
        // A last line without its end may have been torn by a kill, and is then left out.
        results_ = Results(manifest_.plan);
        readRunsTable(table, source, results_, isOwn);
    }
}

std::filesystem::path SweepFolder::fileOf(const std::filesystem::path& folder, std::size_t combination) {
    return folder / combinationsFolder / fmt::format("{}.json", combination + 1);
}

Scenario SweepFolder::scenarioOf(RunKey run, const Catalogue& catalogue) const {
    const std::filesystem::path file = fileOf(path_, run.combination);
    return Scenario::parse(readFile(file, limits::scenarioBytes, "a scenario"), catalogue,
                           {.assignments = {{"seed", std::to_string(run.seed), "--seed"}}},
                           {.name = file.string(), .folder = file.parent_path()});
}

std::string SweepFolder::commandFor(RunKey run) const {
    return rerunCommand(path_, manifest_, run);
}

std::string rerunCommand(const std::filesystem::path& folder, const Manifest& manifest, RunKey run) {
    const auto file = std::filesystem::absolute(SweepFolder::fileOf(folder, run.combination));
    const std::string controller =
        textOrNothingAt(file).find(inQuotes(Pack::classKey)) == std::string::npos
            ? manifest.controller
            : fmt::format("{} {}", Pack::classController,
                          shellWord(std::filesystem::absolute(folder / Pack::codeFolder).string()));
    return fmt::format("antenna run {} --seed {}{}", shellWord(file.string()), run.seed,
                       controller.empty() ? "" : " --controller " + shellWord(controller));
}

} // namespace antenna
