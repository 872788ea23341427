#include "core/recording/recording.hpp"

#include "core/history/log_export.hpp"
#include "python/bindings/call.hpp"

#include <pybind11/stl.h>

#include <unordered_map>

namespace antenna::python {
namespace {

/// A table as a dict of lists. A text that recurs is held once.
class Columns {
public:
    explicit Columns(std::initializer_list<const char*> names) {
        for (const char* name : names) {
            table_[name] = lists_.emplace_back();
        }
    }

    template <class... Values>
    void add(const Values&... values) {
        auto list = lists_.begin();
        ((list++)->append(values), ...);
    }
    /// None for an empty one.
    py::object text(const std::string& words) {
        py::object& known = texts_[words];
        return known ? known : known = words.empty() ? py::object(py::none()) : py::object(textOf(words));
    }
    py::dict table() const { return table_; }

private:
    std::vector<py::list> lists_;
    std::unordered_map<std::string, py::object> texts_;
    py::dict table_;
};

py::object numberOrNone(std::int64_t number) {
    return number < 0 ? py::object(py::none()) : py::object(py::int_(number));
}

/// Lets other threads and Ctrl-C have their turn.
bool giveWay() {
    {
        const py::gil_scoped_release unlocked;
    }
    if (PyErr_CheckSignals() != 0) {
        throw py::error_already_set();
    }
    return true;
}

class RecordingFile {
public:
    explicit RecordingFile(const std::string& path) : history_(openRecording(path)) {}

    py::tuple facts() const {
        const auto ending = history_->ending();
        return py::make_tuple(history_->ticks().first, history_->ticks().last + 1,
                              textOf(history_->provenance().scenario),
                              textOf(ending ? ending->result : "null"));
    }

    py::dict messages(const LogRequest& request, bool payloads) const {
        const py::object parse = py::module_::import("json").attr("loads");
        Columns columns{"message", "sent",    "type",  "from",          "to",     "outcome",
                        "read",    "answers", "bytes", "collided_with", "payload"};
        MessageId parsed = noMessage;
        py::object payload = py::none();
        const auto add = [&](const LogLine& line) {
            const LogRow& row = line.row;
            if (std::exchange(parsed, row.message) != row.message) {
                payload = line.payload.empty() ? py::none() : parse(textOf(line.payload));
            }
            columns.add(row.message, row.sent, columns.text(line.type), columns.text(line.from),
                        columns.text(line.to), columns.text(std::string(nameOf(row.outcome))),
                        numberOrNone(row.read), numberOrNone(line.message.answers), line.message.bytes,
                        numberOrNone(row.collidedWith), payload);
            return true;
        };
        forEachLogLine(*history_, request.filterFor(*history_->info()), payloads, add,
                       [] { return giveWay(); });
        return columns.table();
    }

    py::dict positions(const LogRequest& request) const {
        const LogFilter filter = request.filterFor(*history_->info());
        const TickRange ticks = filter.ticks.within(history_->ticks());
        Columns columns{"tick", "agent", "kind", "x", "y", "following"};
        for (Tick tick = ticks.first; tick <= ticks.last && giveWay(); ++tick) {
            const auto frame = history_->frame(tick);
            const RunInfo& info = *frame->info;
            for (const Body* body : frame->bodies.inIdOrder()) {
                if (filter.agents.empty() || std::ranges::count(filter.agents, body->id) > 0) {
                    columns.add(tick, columns.text(info.names.of(body->id)),
                                columns.text(info.nameOf(body->kind)), body->position.x, body->position.y,
                                columns.text(info.names.of(body->following)));
                }
            }
        }
        return columns.table();
    }

private:
    std::shared_ptr<const History> history_;
};

} // namespace

void bindRecording(py::module_& module) {
    using Words = std::vector<std::string>;
    py::class_<LogRequest>(module, "LogRequest")
        .def(py::init([](Words agents, Words senders, Words recipients, Words types, Words hidden,
                         Words outcomes, Tick first, Tick last) {
            return LogRequest{std::move(agents), std::move(senders),  std::move(recipients), std::move(types),
                              std::move(hidden), std::move(outcomes), {first, last}};
        }));
    py::class_<RecordingFile>(module, "RecordingFile")
        .def(py::init<const std::string&>())
        .def("facts", &RecordingFile::facts)
        .def("messages", &RecordingFile::messages)
        .def("positions", &RecordingFile::positions);
}

} // namespace antenna::python
