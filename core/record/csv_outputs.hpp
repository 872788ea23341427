#pragma once

#include "core/base/output_file.hpp"
#include "core/run/run.hpp"

namespace antenna {

/// Writes rows to a file, tick by tick.
class CsvOutput : public Observer {
public:
    explicit CsvOutput(const std::filesystem::path& path) : file_(path) {}

    void finish(const Run& /*run*/) override { file_.flush(); }

protected:
    void write(std::string_view text) { file_.write(text); }

private:
    OutputFile file_;
};

/// A row for each message and recipient, in the order in which their outcomes were settled.
class MessagesCsv final : public CsvOutput {
public:
    explicit MessagesCsv(const std::filesystem::path& path);

    Detail wants() const override { return {.traffic = true}; }
    void observe(const Frame& frame) override;
    void finish(const Run& run) override;

private:
    void writeRows(std::span<const Settlement> rows, Tick tick);

    std::shared_ptr<const RunInfo> info_;
};

/// A row for each agent and tick.
class PositionsCsv final : public CsvOutput {
public:
    explicit PositionsCsv(const std::filesystem::path& path);

    void observe(const Frame& frame) override;
};

/// A row for each tick. Its last columns are the gauges that the models have on the first.
class SeriesCsv final : public CsvOutput {
public:
    using CsvOutput::CsvOutput;

    void observe(const Frame& frame) override;
    void finish(const Run& run) override;

private:
    void writeHeader(std::span<const Gauge> gauges);

    std::optional<std::size_t> gauges_;
};

} // namespace antenna
