#include "core/jobs/csv_outputs.hpp"

#include "core/base/csv.hpp"
#include "core/jobs/replacing.hpp"

#include <fmt/core.h>

namespace antenna {

CsvOutput::CsvOutput(const std::filesystem::path& path) {
    if (path == "-") {
        file_ = OutputFile::standardOutput();
    } else {
        file_.emplace(isStream(path) ? path : draft_.emplace(path).path(), OutputFile::Mode::Append);
    }
}

CsvOutput::~CsvOutput() {
    file_.reset();
    if (draft_ && !holdsTicks_) {
        draft_->discard();
    }
}

bool CsvOutput::beginsTable(std::string_view start) {
    return start.starts_with("message,sent,type,from,to,outcome,") ||
           start.starts_with("tick,agent,kind,x,y,following") ||
           start.starts_with("tick,k_coverage,exact_k,") || start.starts_with("tick,agent,x,y\n") ||
           start.starts_with("tick,agent,x,y,track\n");
}

void CsvOutput::observe(const Frame& frame) {
    holdsTicks_ = true;
    writeTick(frame);
}

void CsvOutput::finish(const Run& run) {
    file_->flush();
    if (draft_ && run.done()) {
        draft_->publish();
    }
}

std::filesystem::path CsvOutput::placeOfTicks() const {
    return draft_ && holdsTicks_ ? draft_->path() : std::filesystem::path();
}

MessagesCsv::MessagesCsv(const std::filesystem::path& path) : CsvOutput(path) {
    write("message,sent,type,from,to,outcome,read,bytes\n");
}

void MessagesCsv::writeTick(const Frame& frame) {
    info_ = frame.info;
    writeRows(frame.traffic.settled, frame.tick);
}

void MessagesCsv::finish(const Run& run) {
    writeRows(run.unsettled(), run.ticks());
    CsvOutput::finish(run);
}

void MessagesCsv::writeRows(std::span<const Settlement> rows, Tick tick) {
    for (const Settlement& row : rows) {
        write(fmt::format("{},{},{},{},{},{},{},{}\n", row.message, row.sent,
                          csvText(info_->messageTypes[row.type]), csvText(info_->names.of(row.from)),
                          csvText(info_->names.of(row.to)), nameOf(row.outcome),
                          row.outcome == Outcome::Delivered ? std::to_string(tick) : "", row.bytes));
    }
}

PositionsCsv::PositionsCsv(const std::filesystem::path& path) : CsvOutput(path) {
    write("tick,agent,kind,x,y,following\n");
}

void PositionsCsv::writeTick(const Frame& frame) {
    const RunInfo& info = *frame.info;
    for (const Body* body : frame.bodies.inIdOrder()) {
        write(fmt::format("{},{},{},{},{},{}\n", frame.tick, csvText(info.names.of(body->id)),
                          csvText(info.nameOf(body->kind)), body->position.x, body->position.y,
                          csvText(info.names.of(body->following))));
    }
}

PointsCsv::PointsCsv(const std::filesystem::path& path, Of points)
    : CsvOutput(path), estimates_(points == Of::Estimates) {
    write(estimates_ ? "tick,agent,x,y,track\n" : "tick,agent,x,y\n");
}

void PointsCsv::writeTick(const Frame& frame) {
    for (const auto& [follower, position, track] : estimates_ ? frame.estimates : frame.detections) {
        write(fmt::format("{},{},{},{}{}{}\n", frame.tick, csvText(frame.info->names.of(follower)),
                          position.x, position.y, estimates_ ? "," : "",
                          track != nobody ? std::to_string(track) : ""));
    }
}

void SeriesCsv::writeHeader(std::span<const Gauge> gauges) {
    std::string header = "tick";
    for (const Metric& share : CoverCounts().shares()) {
        header += "," + share.name;
    }
    header += ",handoffs,follower_distance,targets";
    for (const Gauge& gauge : gauges) {
        header += "," + csvText(gauge.name);
    }
    write(header + ",bytes_per_tick\n");
    gauges_ = gauges.size();
}

void SeriesCsv::writeTick(const Frame& frame) {
    if (!gauges_) {
        writeHeader(frame.info->gauges);
    }
    CoverCounts counts;
    std::ranges::for_each(frame.covers, [&](const Cover& cover) { counts.add(cover); });

    std::string row = std::to_string(frame.tick);
    for (const Metric& share : counts.shares()) {
        row += "," + (share.value ? csvNumber(*share.value) : "");
    }
    row += fmt::format(",{},{},{}", frame.handoffs.size(), frame.followerDistance, frame.covers.size());
    for (const double reading : std::span(frame.readings).first(*gauges_)) {
        row += "," + csvNumber(reading);
    }
    row +=
        frame.followers > 0 ? "," + csvNumber(static_cast<double>(frame.bytesSent) / frame.followers) : ",";
    write(row + '\n');
}

void SeriesCsv::finish(const Run& run) {
    if (!gauges_) {
        writeHeader({});
    }
    CsvOutput::finish(run);
}

} // namespace antenna
