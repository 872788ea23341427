#pragma once

#include "core/base/output_file.hpp"
#include "node/inputs.hpp"

#include <fstream>

// A node's log: a line of JSON each time that it starts, and one for each tick on which it decides.
namespace antenna::node {

struct LogHead {
    static constexpr int format = 1;

    std::string name;
    /// See digestOf().
    std::string scenario;
    std::uint64_t seed = 0;
    /// What to add to a tick to count it from 1970, or from the body's own tick 0.
    std::int64_t epoch = 0;
};

class LogWriter {
public:
    /// It adds to an earlier log. Throws InputError for any other file that is not empty.
    explicit LogWriter(const std::filesystem::path& path);
    LogWriter(const LogWriter&) = delete;
    LogWriter& operator=(const LogWriter&) = delete;
    ~LogWriter() { sync(); }

    void add(const LogHead& head);
    void add(const Inputs& inputs, const Decision& decision);
    /// Waits until the disk has it all. Any thread may call this.
    void sync() const;

private:
    void write(const std::string& text);

    std::filesystem::path path_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
};

class LogReader {
public:
    struct Entry {
        /// Given if the node started afresh just before.
        std::optional<LogHead> head;
        Inputs inputs;
        /// As JSON text.
        std::string decision;
    };

    /// `source` is what errors call it.
    LogReader(std::unique_ptr<std::istream> stream, std::string source)
        : stream_(std::move(stream)), source_(std::move(source)) {}

    /// Nothing at the end. What a pulled plug left of a line is passed over. Throws InputError.
    std::optional<Entry> next();
    /// An error at the last line read.
    [[noreturn]] void refuse(const std::string& text) const;

private:
    std::unique_ptr<std::istream> stream_;
    std::string source_;
    std::size_t line_ = 0;
    std::optional<Tick> lastTick_;
};

} // namespace antenna::node
