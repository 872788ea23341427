#include "cli/experiments/folder_report.hpp"

#include "cli/experiments/reports.hpp"
#include "cli/text_table.hpp"
#include "core/base/text.hpp"

#include <fmt/core.h>

namespace antenna::cli {

ExitStatus reportFolder(const std::filesystem::path& folder, const Manifest& manifest,
                        const Results& results) {
    const bool whole = manifest.shard.of == 1;
    std::string text =
        fmt::format("{}: {}, {}{}\n\n", printable(manifest.title), counted(results.runs().size(), "run"),
                    manifest.plan.seeds.text(), whole ? "" : ", shard " + manifest.shard.text());
    if (!results.runs().empty()) {
        text += summaryReport(results, manifest.plan.combinationsIn(manifest.shard));
        text += fmt::format("\nEvery metric:   {} and {}\n", (folder / SweepFolder::runsFile).string(),
                            SweepFolder::summaryFile);
        text += whole ? fmt::format("Plots:          antenna-gui {}\n", shellWord(folder.string()))
                      : fmt::format("Join the {} shards with antenna merge.\n", manifest.shard.of);
        text += fmt::format("One run again:  {}\n",
                            rerunCommand(folder, manifest, results.runs().begin()->first));
    }
    print(text);
    fmt::print(stderr, "{}", warningReport(results));
    if (results.failures().empty()) {
        return Done;
    }
    fmt::print(stderr, "{}See {}.\n",
               failureReport(results,
                             [&](RunKey run) {
                                 return "To see it again: " + rerunCommand(folder, manifest, run) + "\n";
                             }),
               (folder / SweepFolder::failuresFile).string());
    return Failed;
}

} // namespace antenna::cli
