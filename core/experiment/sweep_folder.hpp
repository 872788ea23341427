#pragma once

#include "core/experiment/manifest.hpp"
#include "core/experiment/results.hpp"
#include "core/scenario/scenario.hpp"

namespace antenna {

/// The folder that `antenna sweep` or `antenna merge` wrote, as it was when read. The sweep may be
/// unfinished, or still running.
///
///     const SweepFolder sweep = SweepFolder::read("results");
///     const SweepPlan& plan = sweep.results().plan();
///     for (std::size_t combination = 0; combination < plan.combinations(); ++combination) {
///         plot(plan.axes[0].label(plan.choicesOf(combination)[0]),
///              sweep.results().summary(combination, "k_coverage"));
///     }
class SweepFolder {
public:
    static constexpr std::string_view manifestFile = "sweep.json";
    static constexpr std::string_view scenarioFile = "scenario.json";
    static constexpr std::string_view runsFile = "runs.csv";
    static constexpr std::string_view checksumsFile = "runs.checksums";
    static constexpr std::string_view summaryFile = "summary.csv";
    static constexpr std::string_view differencesFile = "differences.csv";
    static constexpr std::string_view failuresFile = "failures.csv";
    static constexpr std::string_view combinationsFolder = "combinations";

    /// Whether the path is a sweep's folder, sound or not.
    static bool isAt(const std::filesystem::path& folder);
    enum class Checksums { Required, Ignored };

    /// Throws InputError, with the file and line.
    static SweepFolder read(const std::filesystem::path& folder, Checksums checksums = Checksums::Required);
    /// Where a sweep keeps one combination's resolved scenario.
    static std::filesystem::path fileOf(const std::filesystem::path& folder, std::size_t combination);

    const std::filesystem::path& path() const { return path_; }
    const Manifest& manifest() const { return manifest_; }
    const Results& results() const { return results_; }

    /// The scenario that repeats one run, seed included. It has no file, so saving it cannot alter the
    /// sweep. Throws InputError.
    Scenario scenarioOf(RunKey run, const Catalogue& catalogue) const;
    /// A line for a POSIX shell that repeats one run.
    std::string commandFor(RunKey run) const;

private:
    SweepFolder(std::filesystem::path path, Manifest manifest);
    void readRuns(Checksums wanted);

    std::filesystem::path path_;
    Manifest manifest_;
    Results results_;
};

/// The same line as SweepFolder::commandFor, without reading the folder.
std::string rerunCommand(const std::filesystem::path& folder, const Manifest& manifest, RunKey run);

} // namespace antenna
