#pragma once

#include "cli/parsing/options.hpp"
#include "core/learning/actions.hpp"

#include <pybind11/pybind11.h>

namespace antenna::python {

namespace py = pybind11;

/// Bytes that are not UTF-8 are replaced.
py::str textOf(std::string_view text);
/// From a dict of lists of words, by the option's name.
cli::Arguments argumentsFrom(py::handle options);
/// From an antenna.Spaces.
learning::Sizes sizesFrom(py::handle spaces);
/// From a tuple of five arrays, which must outlive the result.
learning::Actions actionsFrom(py::handle arrays);

/// The numbers of a contiguous array, or none for None. Reading them as a buffer ties the module to no one
/// release of NumPy.
template <class Number>
std::span<Number> numbersOf(py::handle array) {
    if (array.is_none()) {
        return {};
    }
    const py::buffer_info info = array.cast<py::buffer>().request(!std::is_const_v<Number>);
    if (info.itemsize != sizeof(Number) || PyBuffer_IsContiguous(info.view(), 'C') == 0) {
        throw py::type_error("the engine was given an array of the wrong kind");
    }
    return {static_cast<Number*>(info.ptr), static_cast<std::size_t>(info.size)};
}

} // namespace antenna::python
