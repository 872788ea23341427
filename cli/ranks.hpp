#pragma once

#include "core/experiment/run_queue.hpp"

#include <optional>
#include <string>
#include <string_view>

// Shares one queue of runs between ranks. Rank 0 holds it, and alone touches the sweep's folder; the
// others ask for a run whenever they are free, so slow runs and slow machines hold nobody up.

namespace antenna::cli {

/// This process as one of the ranks that mpirun started. Use it from one thread at a time.
class Cluster {
public:
    struct Letter {
        int from = 0;
        std::string text;
    };

    /// Nothing unless a launcher started several ranks, so an ordinary sweep never starts MPI.
    /// Throws InputError if one did, and this build has no MPI.
    static std::optional<Cluster> join();
    /// Whether Slurm started several copies of this command, with MPI or without.
    static bool isOneOfSeveralTasks();
    /// Waits for every rank to leave. A rank that ends without leaving makes the launcher end the others.
    void leave() const;

    int rank() const { return rank_; }
    int size() const { return size_; }
    void send(int rank, std::string_view text) const;
    /// Waits a moment at most, and sleeps meanwhile: MPI's own wait would take a whole core from the runs.
    std::optional<Letter> receive() const;

private:
    int rank_ = 0;
    int size_ = 1;
};

/// One rank's part in a sweep.
struct Rank {
    const Cluster& cluster;
    const Experiment& experiment;
    /// Every rank opens the scenario for itself, so they must be checked to agree.
    const Manifest& manifest;
    Resources resources;
    std::function<bool()> stop;

    /// As rank 0: works through the queue, and serves it to the others until they are done.
    void lead(RunQueue& queue) const;
    /// As any other.
    void assist() const;
};

} // namespace antenna::cli
