#pragma once

#include "python/bindings/conversions.hpp"

// The parts of antenna._engine, which _engine.pyi describes.
namespace antenna::python {

void bindExperiments(py::module_& module);
void bindEnvironment(py::module_& module);
void bindRecording(py::module_& module);

} // namespace antenna::python
