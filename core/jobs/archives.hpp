#pragma once

#include "core/history/history.hpp"
#include "core/jobs/jobs.hpp"

// Results that travel: recordings and sweep folders hold all that their runs read.
namespace antenna {

struct VerifyRequest : ScenarioRequest {
    /// Gives a catalogue its controller.
    std::function<Catalogue(Catalogue, const std::optional<Controller>&)> withController;
};

struct Verdict {
    bool same = true;
    /// Lines that say what was repeated, and what differs.
    std::string text;
};

/// Repeats the runs of the recording or sweep folder that is the request's source. Stored code runs only if
/// the request's controller starts it; that controller's working folder holds the code.
Verdict verify(const VerifyRequest& request, const Catalogue& catalogue, Monitor& monitor);

struct PackRequest : ScenarioRequest {
    std::filesystem::path folder;
};

/// Writes a scenario, or that of a recording, with its files. Returns the new scenario file.
std::filesystem::path writePack(const PackRequest& request, const Catalogue& catalogue, Monitor& monitor);
/// Throws InputError unless the folder is new or empty.
std::filesystem::path writePack(const Pack& pack, const std::filesystem::path& folder);

/// For a recording of format 1 or 2, which holds no files, it takes them from where they were.
Pack packOf(const Provenance& provenance, const Catalogue& catalogue);

} // namespace antenna
