#pragma once

#include "core/base/output_file.hpp"
#include "core/jobs/outputs.hpp"

namespace antenna {

/// Writes rows to a stream, or to a file by way of a Draft, tick by tick. "-" is standard output.
class CsvOutput : public RunOutput {
public:
    explicit CsvOutput(const std::filesystem::path& path);
    CsvOutput(const CsvOutput&) = delete;
    CsvOutput& operator=(const CsvOutput&) = delete;
    ~CsvOutput() override;

    /// Whether these are the first bytes of one of the tables below.
    static bool beginsTable(std::string_view start);

    void observe(const Frame& frame) final;
    void finish(const Run& run) override;
    std::filesystem::path placeOfTicks() const override;

protected:
    void write(std::string_view text) { file_->write(text); }

private:
    virtual void writeTick(const Frame& frame) = 0;

    std::optional<Draft> draft_;
    std::optional<OutputFile> file_;
    bool holdsTicks_ = false;
};

/// A row for each message and recipient, in the order in which their outcomes were settled.
class MessagesCsv final : public CsvOutput {
public:
    explicit MessagesCsv(const std::filesystem::path& path);

    Detail wants() const override { return {.traffic = true}; }
    void finish(const Run& run) override;

private:
    void writeTick(const Frame& frame) override;
    void writeRows(std::span<const Settlement> rows, Tick tick);

    std::shared_ptr<const RunInfo> info_;
};

/// A row for each agent and tick.
class PositionsCsv final : public CsvOutput {
public:
    explicit PositionsCsv(const std::filesystem::path& path);

private:
    void writeTick(const Frame& frame) override;
};

/// A row for each point of an anonymous sensor, or for each estimate that is made of them.
class PointsCsv final : public CsvOutput {
public:
    enum class Of { Detections, Estimates };

    PointsCsv(const std::filesystem::path& path, Of points);
    Detail wants() const override { return {.points = true}; }

private:
    void writeTick(const Frame& frame) override;

    bool estimates_;
};

/// A row for each tick. Its last columns are the gauges that the models have on the first.
class SeriesCsv final : public CsvOutput {
public:
    using CsvOutput::CsvOutput;

    void finish(const Run& run) override;

private:
    void writeTick(const Frame& frame) override;
    void writeHeader(std::span<const Gauge> gauges);

    std::optional<std::size_t> gauges_;
};

} // namespace antenna
