#include "core/learning/environment.hpp"

#include "python/bindings/call.hpp"

#include <pybind11/stl.h>

namespace antenna::python {
namespace {

using learning::Environment;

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

Environment environmentFor(Call& call, learning::EnvironmentOptions options) {
    options.strategy = Controller::strategy;
    options.resources = call.request().resources;
    call.catalogue().add(learning::learnerStrategy(options.strategy, options.sizes));
    std::optional<Scenario> scenario;
    call.work([&] { scenario = openScenario(call.request(), call.catalogue(), call); });
    return {*scenario, std::move(options)};
}

Environment::View viewOf(py::handle observations, py::handle alive) {
    return {numbersOf<float>(observations), numbersOf<std::uint8_t>(alive)};
}

class Worlds {
public:
    Worlds(py::object request, py::handle spaces, std::size_t worlds, bool local, double byteCost)
        : call_(std::move(request)),
          environment_(
              environmentFor(call_, {.sizes = sizesFrom(spaces),
                                     .worlds = worlds,
                                     .reward = local ? learning::Reward::Local : learning::Reward::Team,
                                     .byteCost = byteCost})) {}

    py::tuple roster() const {
        const learning::Roster& roster = environment_.roster();
        return py::make_tuple(roster.targets, roster.followers, roster.learners);
    }
    py::tuple settings() const {
        const ScenarioSettings& settings = environment_.scenario().settings();
        return py::make_tuple(settings.seed, settings.ticks, settings.warmup);
    }
    void reset(std::uint64_t seed, py::handle observations, py::handle alive) {
        const Environment::View view = viewOf(observations, alive);
        call_.work([&] { environment_.reset(seed, view); });
    }
    bool step(py::handle arrays, py::handle rewards, py::handle observations, py::handle alive) {
        const learning::Actions actions = actionsFrom(arrays);
        const std::span<float> paid = numbersOf<float>(rewards);
        const Environment::View view = viewOf(observations, alive);
        call_.work([&] { environment_.step(actions, paid, view); });
        return environment_.done();
    }
    std::string result(std::size_t world) const { return environment_.result(world); }
    void state(py::handle table) const { environment_.state(numbersOf<float>(table)); }

private:
    Call call_;
    Environment environment_;
};

py::dict partsOf(py::handle spaces) {
    py::dict parts;
    for (const auto& [name, size] : learning::layoutOf(sizesFrom(spaces))) {
        parts[textOf(name)] = size;
    }
    return parts;
}

} // namespace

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

void bindEnvironment(py::module_& module) {
    module.def("parts", partsOf);
    py::class_<Worlds>(module, "Worlds")
        .def(py::init<py::object, py::handle, std::size_t, bool, double>())
        .def("roster", &Worlds::roster)
        .def("settings", &Worlds::settings)
        .def("reset", &Worlds::reset)
        .def("step", &Worlds::step)
        .def("result", &Worlds::result)
        .def("state", &Worlds::state);
}

} // namespace antenna::python
