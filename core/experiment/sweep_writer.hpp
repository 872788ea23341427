#pragma once

#include "core/base/output_file.hpp"
#include "core/experiment/experiment.hpp"
#include "core/experiment/sweep_folder.hpp"

namespace antenna {

/// A folder cannot tell that a user's strategy has been edited, a policy trained on, or another commit
/// changed a built-in one. So if it holds this experiment, one of its runs of each is done again. Throws
/// InputError if one differs.
void requireSameStrategies(const std::filesystem::path& folder, const Experiment& experiment,
                           const Manifest& manifest, const Resources& resources,
                           const std::function<bool()>& stop);

/// Fills a sweep's folder. Files are replaced whole or grow by a line, so a kill at any moment leaves
/// a folder that can be read and carried on.
class SweepWriter {
public:
    /// Begins the folder, or takes up the same experiment there, perhaps with more seeds; its failed runs are
    /// then due again. Throws InputError, and changes nothing, if it holds anything else or another sweep is
    /// writing to it.
    SweepWriter(std::filesystem::path folder, Manifest manifest);

    /// Writes what the folder lacks of the base scenario, this shard's combinations, and their files.
    void keepScenarios(const Experiment& experiment) const;
    /// The same from other folders of this experiment, as far as they have them.
    void copyScenarios(std::span<const SweepFolder> sources, const Catalogue& catalogue) const;
    /// It is on disk when this returns.
    void add(const RunResult& result);
    /// Sorts the tables and writes the summary.
    void finish();

    const std::filesystem::path& folder() const { return folder_; }
    const Results& results() const { return results_; }
    /// This shard's runs that have neither finished nor failed, in order.
    std::vector<RunKey> due() const;

private:
    /// Keeps other sweeps out of a folder. The system lets go of it when its holder dies.
    class Lock {
    public:
        explicit Lock(const std::filesystem::path& folder);
        Lock(const Lock&) = delete;
        Lock& operator=(const Lock&) = delete;
        ~Lock();

    private:
        int descriptor_ = -1;
    };

    void requireUnused() const;
    void takeUp();
    void rewriteRuns();
    void appendRun(RunKey run);
    /// Writes nothing if the file has that text, so that a finished sweep needs no room to be run again.
    void save(const std::filesystem::path& name, const std::string& text) const;
    void keepScenario(const std::filesystem::path& name, FunctionRef<std::string()> text) const;

    std::filesystem::path folder_;
    Manifest manifest_;
    Lock lock_;
    Results results_;
    /// Open from the first run that is added.
    std::optional<OutputFile> runs_;
    std::optional<OutputFile> checksums_;
};

} // namespace antenna
