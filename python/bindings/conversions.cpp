#include "python/bindings/conversions.hpp"

#include <pybind11/stl.h>

namespace antenna::python {

py::str textOf(std::string_view text) {
    return py::bytes(text).attr("decode")("utf-8", "replace");
}

cli::Arguments argumentsFrom(py::handle options) {
    return {options.cast<decltype(cli::Arguments::given)>()};
}

learning::Sizes sizesFrom(py::handle spaces) {
    const auto size = [&](const char* name) { return spaces.attr(name).cast<int>(); };
    return {size("rays"), size("targets"), size("followers"), size("message_slots"), size("message_size")};
}

learning::Actions actionsFrom(py::handle arrays) {
    const auto parts = arrays.cast<py::tuple>();
    return {numbersOf<const float>(parts[0]), numbersOf<const float>(parts[1]),
            numbersOf<const std::int64_t>(parts[2]), numbersOf<const float>(parts[3]),
            numbersOf<const std::uint8_t>(parts[4])};
}

} // namespace antenna::python
