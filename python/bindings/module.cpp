#include "core/base/error.hpp"
#include "core/base/memory.hpp"
#include "python/bindings/bindings.hpp"

namespace antenna::python {
namespace {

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
    antenna::python::bindExperiments(module);
    antenna::python::bindEnvironment(module);
    antenna::python::bindRecording(module);
}
