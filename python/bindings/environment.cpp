#include "core/learning/environment.hpp"

#include "agents/external/external.hpp"
#include "cli/scenario_options.hpp"
#include "python/bindings/bindings.hpp"
#include "python/bindings/job.hpp"

#include <pybind11/stl.h>

namespace antenna::python {
namespace {

using learning::Environment;

Environment environmentFor(Job& job, learning::EnvironmentOptions options) {
    options.strategy = externalStrategy().name;
    options.resources = cli::resourcesFrom(job.arguments());
    job.catalogue().add(learning::learnerStrategy(options.strategy, options.sizes));
    return {job.scenario(), std::move(options)};
}

Environment::View viewOf(py::handle observations, py::handle alive) {
    return {numbersOf<float>(observations), numbersOf<std::uint8_t>(alive)};
}

class Worlds {
public:
    Worlds(py::object request, py::handle spaces, std::size_t worlds, bool local, double byteCost)
        : job_(std::move(request)),
          environment_(
              environmentFor(job_, {.sizes = sizesFrom(spaces),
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
        job_.work([&] { environment_.reset(seed, view); });
    }
    bool step(py::handle arrays, py::handle rewards, py::handle observations, py::handle alive) {
        const learning::Actions actions = actionsFrom(arrays);
        const std::span<float> paid = numbersOf<float>(rewards);
        const Environment::View view = viewOf(observations, alive);
        job_.work([&] { environment_.step(actions, paid, view); });
        return environment_.done();
    }
    std::string result(std::size_t world) const { return environment_.result(world); }
    void state(py::handle table) const { environment_.state(numbersOf<float>(table)); }

private:
    Job job_;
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
