#pragma once

#include "core/record/file/writer.hpp"
#include "core/record/run_output.hpp"

namespace antenna {

/// Records a run from its first tick.
class Recorder final : public RunOutput {
public:
    /// Throws InputError if the path cannot be written.
    Recorder(const std::filesystem::path& path, const Scenario& scenario, recording::Waiting waiting = {})
        : writer_(path, Provenance::of(scenario), std::move(waiting)) {}

    Detail wants() const override { return Detail::everything(); }
    void observe(const Frame& frame) override { writer_.add(frame); }
    void finish(const Run& run) override;
    std::filesystem::path placeOfTicks() const override { return writer_.placeOfTicks(); }

private:
    recording::Writer writer_;
};

} // namespace antenna
