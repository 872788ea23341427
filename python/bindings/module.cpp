#include "agents/catalogue.hpp"
#include "core/base/error.hpp"
#include "core/base/memory.hpp"
#include "core/base/text.hpp"
#include "core/experiment/summaries.hpp"
#include "core/jobs/pages.hpp"
#include "python/bindings/call.hpp"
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

std::string sweepAll(py::object given, const Axes& axes, std::pair<std::uint64_t, std::uint64_t> seeds,
                     const std::string& shard, const Path& folder, bool compared) {
    Call call(std::move(given));
    SweepRequest request{
        call.request(), {.seeds = Seeds::between(seeds.first, seeds.second)}, Shard::parse(shard), folder};
    const char* source = compared ? "--strategies" : "--vary";
    for (const auto& [path, values] : axes) {
        request.plan.axes.push_back(values.index() == 0 ? Axis::fromList(path, std::get<0>(values), source)
                                                        : Axis::of(path, std::get<1>(values), source));
    }
    std::string answer;
    call.work([&] {
        const Sweep sweep(request, call.catalogue(), call);
        const Results results = sweep.run();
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
