#include "core/history/log_export.hpp"

#include "core/base/csv.hpp"
#include "core/base/error.hpp"
#include "core/base/json.hpp"
#include "core/base/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace antenna {
namespace {

std::string numberOr(std::int64_t number, const char* missing) {
    return number < 0 ? missing : std::to_string(number);
}

/// As JSON on one line, whatever the file holds.
std::string payloadLine(std::string payload) {
    if (!payload.empty() && !Json::accept(payload)) {
        return jsonText(payload);
    }
    std::ranges::replace_if(payload, [](char letter) { return letter == '\n' || letter == '\r'; }, ' ');
    return payload;
}

std::string textLine(const LogLine& line) {
    const LogRow& row = line.row;
    std::string text =
        fmt::format("{:>7} {:>9}  {:<13} {:>6} -> {:<6} {}", row.sent, fmt::format("#{}", row.message),
                    line.type, line.from, line.to.empty() ? "*" : line.to, nameOf(row.outcome));
    text += row.read < 0 ? "" : fmt::format(" at {}", row.read);
    text += row.collidedWith < 0 ? "" : fmt::format(" with #{}", row.collidedWith);
    text += line.message.answers < 0 ? "" : fmt::format(", answers #{}", line.message.answers);
    return text + (line.payload.empty() ? "" : "  ") + line.payload + '\n';
}

std::string csvLine(const LogLine& line, bool payloads) {
    const LogRow& row = line.row;
    return fmt::format("{},{},{},{},{},{},{}{}{},{}\n", row.message, row.sent, csvText(line.type),
                       csvText(line.from), csvText(line.to), nameOf(row.outcome), numberOr(row.read, ""),
                       payloads ? "," : "", csvText(line.payload), line.message.bytes);
}

std::string jsonLine(const LogLine& line, bool claimed) {
    const LogRow& row = line.row;
    return fmt::format(R"({{"message":{},"sent":{},"type":{},"from":{},"to":{},"outcome":"{}","read":{},)"
                       R"("answers":{},"bytes":{},{}"collided_with":{},"payload":{}}})"
                       "\n",
                       row.message, row.sent, jsonText(line.type), jsonText(line.from),
                       row.to == nobody ? "null" : jsonText(line.to), nameOf(row.outcome),
                       numberOr(row.read, "null"), numberOr(line.message.answers, "null"), line.message.bytes,
                       claimed ? R"("claimed":true,)" : "", numberOr(row.collidedWith, "null"),
                       line.payload.empty() ? "null" : line.payload);
}

std::string headerOf(LogFormat format, bool payloads) {
    if (format == LogFormat::Text) {
        return fmt::format("{:>7} {:>9}  {:<13} {:>6}    {:<6} outcome\n", "sent", "message", "type", "from",
                           "to");
    }
    return format == LogFormat::Csv
               ? fmt::format("message,sent,type,from,to,outcome,read{},bytes\n", payloads ? ",payload" : "")
               : "";
}

/// Looks up the messages of rows that come in order, reading each tick once.
class MessageCursor {
public:
    MessageCursor(const History& history, bool payloads) : history_(history), payloads_(payloads) {}

    SentMessage message;
    std::string payload;

    void moveTo(const LogRow& row, const RunInfo& info) {
        if (row.message == message.id) {
            return;
        }
        if (!traffic_ || row.sent != message.sent) {
            const auto frame = payloads_ ? history_.frame(row.sent) : nullptr;
            traffic_ =
                frame ? std::shared_ptr<const Traffic>(frame, &frame->traffic) : history_.traffic(row.sent);
        }
        message = {.id = row.message, .sent = row.sent};
        if (traffic_) {
            const auto found = std::ranges::lower_bound(traffic_->sent, row.message, {}, &SentMessage::id);
            message = found != traffic_->sent.end() && found->id == row.message ? *found : message;
        }
        payload = payloads_ ? payloadLine(message.payloadJson(info.world, info.names)) : "";
    }

private:
    const History& history_;
    bool payloads_;
    std::shared_ptr<const Traffic> traffic_;
};

} // namespace

void forEachLogLine(const History& history, const LogFilter& filter, bool payloads,
                    FunctionRef<bool(const LogLine&)> visit, FunctionRef<bool()> endPage) {
    MessageCursor cursor(history, payloads);
    forEachLogPage(history, filter, [&](TickRange /*ticks*/, std::span<const LogRow> rows) {
        const auto info = history.info();
        for (const LogRow& row : rows) {
            cursor.moveTo(row, *info);
            if (!visit({row, info->messageTypes[row.type], info->names.of(row.from), info->names.of(row.to),
                        cursor.message, cursor.payload})) {
                return false;
            }
        }
        return endPage();
    });
}

void exportLog(const History& history, const LogFilter& filter, LogFormat format, bool payloads,
               FunctionRef<bool(std::string_view)> write) {
    constexpr std::size_t batchBytes = 1U << 16;
    payloads = payloads || format == LogFormat::JsonLines;
    if (!write(headerOf(format, payloads))) {
        return;
    }
    std::string text;
    const auto info = history.info();
    const auto flush = [&] { return write(std::exchange(text, {})); };
    const auto add = [&](const LogLine& line) {
        text += format == LogFormat::Text  ? textLine(line)
                : format == LogFormat::Csv ? csvLine(line, payloads)
                                           : jsonLine(line, info->claims(std::string(line.type)));
        return text.size() < batchBytes || flush();
    };
    forEachLogLine(history, filter, payloads, add, flush);
}

std::optional<TickRange> parseTickRange(std::string_view text) {
    const auto end = [](std::string_view part, Tick open) -> std::optional<Tick> {
        const auto number =
            trimmed(part).empty() ? static_cast<std::uint64_t>(open) : parseUnsigned(trimmed(part));
        return number
                   ? std::optional(static_cast<Tick>(std::min<std::uint64_t>(*number, TickRange::all().last)))
                   : std::nullopt;
    };
    const std::size_t dash = text.find('-');
    const auto first = end(text.substr(0, dash), TickRange::all().first);
    const auto last =
        end(dash == std::string_view::npos ? text : text.substr(dash + 1), TickRange::all().last);
    return first && last && *first <= *last ? std::optional(TickRange{*first, *last}) : std::nullopt;
}

TickRange tickRangeIn(std::string_view text) {
    if (const auto ticks = parseTickRange(text)) {
        return *ticks;
    }
    throw InputError("--ticks: " + inQuotes(text) + " is not a range of ticks; write 812, 800-820 or 800-");
}

AgentId agentNamed(const Names& names, std::string_view name) {
    if (const AgentId id = names.find(name); id != nobody) {
        return id;
    }
    throw InputError("no agent is called " + inQuotes(name) + namesOnOffer(names));
}

} // namespace antenna
