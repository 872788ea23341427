#include "cli/ranks.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

#ifdef ANTENNA_WITH_MPI
#include <mpi.h>
#endif

#include <cstdlib>
#include <thread>

namespace antenna::cli {
namespace {

std::uint64_t numberIn(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr ? parseUnsigned(value).value_or(0) : 0;
}

bool launchedAsSeveralRanks() {
    const auto several = [](const char* variable) { return numberIn(variable) > 1; };
    return several("OMPI_COMM_WORLD_SIZE") || several("PMI_SIZE") ||
           (std::getenv("PMIX_RANK") != nullptr && several("SLURM_STEP_NUM_TASKS"));
}

} // namespace

// A batch script has SLURM_NTASKS too, but is one process and no step.
bool Cluster::isOneOfSeveralTasks() {
    return numberIn("SLURM_STEP_NUM_TASKS") > 1 || numberIn("SLURM_PROCID") > 0;
}

#ifdef ANTENNA_WITH_MPI

std::optional<Cluster> Cluster::join() {
    if (!launchedAsSeveralRanks()) {
        return std::nullopt;
    }
    int threading = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &threading);
    if (threading < MPI_THREAD_SERIALIZED) {
        throw std::runtime_error("this MPI library cannot be used from threads; use --shard instead");
    }
    Cluster cluster;
    MPI_Comm_rank(MPI_COMM_WORLD, &cluster.rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &cluster.size_);
    return cluster;
}

void Cluster::leave() const {
    MPI_Finalize();
}

void Cluster::send(int rank, std::string_view text) const {
    MPI_Send(text.data(), static_cast<int>(text.size()), MPI_CHAR, rank, 0, MPI_COMM_WORLD);
}

std::optional<Cluster::Letter> Cluster::receive() const {
    int waiting = 0;
    MPI_Status status;
    MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &waiting, &status);
    if (waiting == 0) {
        std::this_thread::sleep_for(std::chrono::microseconds(300));
        return std::nullopt;
    }
    int length = 0;
    MPI_Get_count(&status, MPI_CHAR, &length);
    Letter letter{status.MPI_SOURCE, std::string(static_cast<std::size_t>(length), '\0')};
    MPI_Recv(letter.text.data(), length, MPI_CHAR, letter.from, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return letter;
}

#else

std::optional<Cluster> Cluster::join() {
    if (launchedAsSeveralRanks()) {
        throw InputError("this antenna was built without MPI, so its ranks cannot share a sweep; "
                         "build it where Open MPI is installed, or use --shard I/N");
    }
    return std::nullopt;
}

// Without MPI there is never a cluster to call these on.
void Cluster::leave() const {}
void Cluster::send(int /*rank*/, std::string_view /*text*/) const {}
std::optional<Cluster::Letter> Cluster::receive() const {
    return std::nullopt;
}

#endif

} // namespace antenna::cli
