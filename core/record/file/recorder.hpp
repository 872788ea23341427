#pragma once

#include "core/record/file/writer.hpp"
#include "core/run/run.hpp"

namespace antenna {

/// Records a run from its first tick. A file that is already at the path stays until the run has
/// finished; a run that fails or is killed leaves its ticks so far in draftPath().
class Recorder : public Observer {
public:
    /// Throws InputError if the path cannot be written.
    Recorder(const std::filesystem::path& path, const Scenario& scenario)
        : writer_(path, Provenance::of(scenario)) {}

    Detail wants() const override { return Detail::everything(); }
    void observe(const Frame& frame) override { writer_.add(frame); }
    void finish(const Run& run) override;

    bool holdsTicks() const { return writer_.holdsTicks(); }
    const std::filesystem::path& draftPath() const { return writer_.draftPath(); }

private:
    recording::Writer writer_;
};

} // namespace antenna
