#include "agents/catalogue.hpp"
#include "core/base/error.hpp"
#include "core/base/memory.hpp"
#include "core/base/stop.hpp"
#include "core/base/text.hpp"
#include "core/base/workers.hpp"
#include "core/experiment/summaries.hpp"
#include "core/jobs/pages.hpp"
#include "python/bindings/call.hpp"

#include <sys/prctl.h>

#include <csignal>
#include <variant>

namespace antenna::python {
namespace {

using Path = std::optional<std::string>;
/// Each is a path with its values, or with a text that lists them.
using Axes = std::vector<std::pair<std::string, std::variant<std::string, std::vector<std::string>>>>;

std::string runOne(py::object given, const Path& messages, const Path& positions, const Path& series,
                   const Path& recording, bool force, const Path& detections, const Path& estimates) {
    Call call(std::move(given), recording.has_value());
    std::string result;
    call.work([&] {
        result = jsonText(
            playRun({call.request(), messages, positions, series, recording, force, detections, estimates},
                    call.catalogue(), call)
                .result);
    });
    return result;
}

/// Does the queue's runs in forked processes. One that lacks memory in company is done again here, alone.
void workInProcesses(RunQueue& queue, const Experiment& experiment, unsigned processes, Call& call) {
    const Resources resources{1, call.request().resources.maxMemory};
    const auto stopped = [&call] { return call.stopped(); };
    const auto take = [&] {
        const auto key = queue.take();
        return key ? std::optional(jsonText(jsonOf(*key))) : std::nullopt;
    };
    const auto run = [&](const std::string& key) {
        // A process that outlived a killed sweep would keep its folder locked.
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        std::optional<RunResult> result;
        call.end();
        call.work([&] { result = experiment.run(runKeyFrom(Json::parse(key)), resources, stopped); });
        return jsonText(jsonOf(result.value()));
    };
    std::vector<RunKey> setAside;
    const auto keep = [&](const std::string& text) {
        const RunResult result = runResultFrom(Json::parse(text));
        result.lackedMemory ? setAside.push_back(result.key) : queue.put(result);
    };
    const auto poll = [&] {
        if (stopped()) {
            throw Stopped();
        }
    };
    try {
        call.callPython([&] {
            const py::object keys =
                py::module_::import("builtins").attr("iter")(py::cpp_function(take), py::none());
            py::module_::import("antenna.processes")
                .attr("share")(keys, py::cpp_function(run), py::cpp_function(keep), py::cpp_function(poll),
                               processes);
        });
    } catch (const Stopped&) {
        // The call has the cause, and the sweep must put its folder in order first.
        return;
    }
    for (const RunKey key : setAside) {
        if (const auto result = experiment.run(key, resources, stopped)) {
            queue.put(*result);
        }
    }
}

std::string sweepAll(py::object given, const Axes& axes, std::pair<std::uint64_t, std::uint64_t> seeds,
                     const std::string& shard, const Path& folder, bool compared) {
    const bool hasClasses = given.attr("has_classes").cast<bool>();
    const bool forks = hasClasses && py::module_::import("antenna.processes").attr("can_fork")().cast<bool>();
    Call call(std::move(given));
    SweepRequest request{
        call.request(), {.seeds = Seeds::between(seeds.first, seeds.second)}, Shard::parse(shard), folder};
    const char* source = compared ? "--strategies" : "--vary";
    for (const auto& [path, values] : axes) {
        request.plan.axes.push_back(values.index() == 0 ? Axis::fromList(path, std::get<0>(values), source)
                                                        : Axis::of(path, std::get<1>(values), source));
    }
    const unsigned cores = request.resources.threads > 0 ? request.resources.threads : Workers::cores();
    // Threads would only quarrel over Python's lock.
    request.resources.threads = hasClasses ? 1 : request.resources.threads;
    std::string answer;
    call.work([&] {
        const Sweep sweep(request, call.catalogue(), call);
        const auto processes = static_cast<unsigned>(
            std::min<std::size_t>(cores, sweep.experiment().plan().runs(request.shard).size()));
        const Results results = !forks || processes < 2 ? sweep.run() : sweep.run([&](RunQueue& queue) {
            workInProcesses(queue, sweep.experiment(), processes, call);
        });
        if (!results.failures().empty()) {
            call.warn(failureReport(results));
        }
        answer = compared ? jsonText(comparisonJson(sweep.experiment().base(), results)) : rowsJson(results);
    });
    return answer;
}

void makePage(py::object given, const std::string& out, const Path& other,
              std::vector<std::string> strategies, std::pair<Tick, Tick> ticks,
              std::vector<std::string> hidden, double megabytes) {
    Call call(std::move(given), true);
    PageRequest request{
        call.request(), out, {{ticks.first, ticks.second}, std::move(hidden)}, other, std::move(strategies)};
    request.setMegabytes(megabytes);
    call.work([&] { writePage(request, call.catalogue(), call); });
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 asks for this signature.
void translateException(std::exception_ptr thrown) {
    try {
        std::rethrow_exception(std::move(thrown));
    } catch (const InputError& error) {
        const py::object type = py::module_::import("antenna.errors").attr("InputError");
        PyErr_SetObject(type.ptr(), textOf(error.what()).ptr());
    } catch (const OutOfMemory& error) {
        PyErr_SetObject(PyExc_MemoryError, textOf(error.what()).ptr());
    }
}

} // namespace
} // namespace antenna::python

PYBIND11_MODULE(_engine, module) {
    pybind11::register_local_exception_translator(antenna::python::translateException);
    module.def("run", antenna::python::runOne);
    module.def("sweep", antenna::python::sweepAll);
    module.def("page", antenna::python::makePage);
    module.def("built_in_strategies",
               [] { return antenna::builtInCatalogue().namesIn(antenna::families::followerStrategy); });
    antenna::python::bindEnvironment(module);
    antenna::python::bindRecording(module);
}
