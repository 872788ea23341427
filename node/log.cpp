#include "node/log.hpp"

#include "core/base/error.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <sys/file.h>
#include <unistd.h>

#include <cstring>

namespace antenna::node {
namespace {

constexpr std::string_view logMark = R"({"antenna_node_log":)";

LogHead headFrom(const Json& json) try {
    if (json.at("antenna_node_log") != LogHead::format) {
        throw InputError(fmt::format("is a log of format {}, and this Antenna reads up to format {}",
                                     json["antenna_node_log"].dump(), LogHead::format));
    }
    return {json.at("name"), json.at("scenario"), json.at("seed"), json.at("epoch")};
} catch (const Json::exception& error) {
    throw InputError(error.what());
}

} // namespace

LogWriter::LogWriter(const std::filesystem::path& path)
    : path_(path), file_(std::fopen(path.c_str(), "a+e"), std::fclose) {
    const auto refuse = [&](const std::string& text) {
        throw InputError(Problem{.source = path.string(), .text = text});
    };
    if (!file_) {
        refuse(fmt::format("cannot be written: {}", std::strerror(errno)));
    }
    if (flock(fileno(file_.get()), LOCK_EX | LOCK_NB) != 0) {
        refuse("another node is writing it");
    }
    std::string start(logMark.size(), '\0');
    start.resize(static_cast<std::size_t>(
        std::max<ssize_t>(pread(fileno(file_.get()), start.data(), start.size(), 0), 0)));
    if (!logMark.starts_with(start)) {
        refuse("is not a node's log, so it is left as it is");
    }
    // The last line may have been cut short.
    write(start.empty() ? "" : "\n");
}

void LogWriter::add(const LogHead& head) {
    write(jsonText({{"antenna_node_log", LogHead::format},
                    {"name", head.name},
                    {"scenario", head.scenario},
                    {"seed", head.seed},
                    {"epoch", head.epoch}}) +
          '\n');
}

void LogWriter::add(const Inputs& inputs, const Decision& decision) {
    Json line = jsonOf(inputs);
    line["decision"] = jsonOf(decision);
    write(line.dump() + '\n');
}

void LogWriter::write(const std::string& text) {
    if (std::fputs(text.c_str(), file_.get()) < 0 || std::fflush(file_.get()) != 0) {
        throw std::runtime_error(fmt::format("{}: {}", path_.string(), std::strerror(errno)));
    }
}

void LogWriter::sync() const {
    fdatasync(fileno(file_.get()));
}

std::optional<LogReader::Entry> LogReader::next() {
    Entry entry;
    bool cut = false;
    for (std::string line; std::getline(*stream_, line);) {
        if (++line_ == 1 && !logMark.starts_with(line.substr(0, logMark.size()))) {
            refuse("is not a node's log");
        }
        if (line.empty()) {
            continue;
        }
        const Json json = parseLine(line);
        if (json.is_object() && !line.starts_with(logMark) && (cut || !(lastTick_ || entry.head))) {
            refuse("the line before this is damaged");
        }
        cut = !json.is_object();
        try {
            if (line.starts_with(logMark) && !cut) {
                entry.head = headFrom(json);
            } else if (!cut) {
                entry.inputs = inputsFrom(json);
                entry.decision = json.value("decision", Json()).dump();
                if (std::exchange(lastTick_, entry.inputs.tick) >= entry.inputs.tick) {
                    throw InputError("its tick is not after the last; give each run a log of its own");
                }
                return entry;
            }
        } catch (const InputError& error) {
            refuse(error.problems().front().text);
        }
    }
    return std::nullopt;
}

void LogReader::refuse(const std::string& text) const {
    throw InputError(Problem{.source = source_, .line = line_, .text = text});
}

} // namespace antenna::node
