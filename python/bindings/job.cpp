#include "python/bindings/job.hpp"

#include "agents/catalogue.hpp"
#include "agents/external/external.hpp"
#include "cli/controller_options.hpp"
#include "cli/scenario_options.hpp"
#include "core/base/stop.hpp"
#include "core/experiment/experiment.hpp"
#include "python/bindings/strategies.hpp"

#include <future>
#include <utility>

namespace antenna::python {
namespace {

constexpr std::chrono::milliseconds pollInterval(50);

} // namespace

Job::Job(py::object request)
    : request_(std::move(request)), arguments_(argumentsFrom(request_.attr("options"))),
      catalogue_(cli::catalogueForRunning(arguments_, builtInCatalogue(), [this] { return stopped(); })) {
    for (const auto [key, strategy] : request_.attr("strategies").cast<py::dict>()) {
        const std::string& name = ownStrategies_.emplace_back(key.cast<std::string>());
        catalogue_.add(py::hasattr(strategy, "spaces") ? policyBehaviour(name, strategy, *this)
                                                       : classBehaviour(name, strategy, *this));
    }
}

Scenario Job::scenario() {
    Overrides overrides = cli::overridesFrom(arguments_);
    // Only an experiment's axis takes a strategy with its parameters.
    const std::string strategy = overrides.strategy.value_or("");
    const bool hasParameters = strategy.starts_with('{');
    if (hasParameters) {
        overrides.strategy = request_.attr("strategy_type").cast<std::string>();
    }
    const py::object given = request_.attr("document");
    const auto document = given.is_none() ? std::nullopt : std::optional(given.cast<std::string>());
    Scenario opened = made([&] {
        return document ? Scenario::parse(*document, catalogue_, overrides)
                        : Scenario::open(arguments_.text("SCENARIO").value_or(defaultScenario), catalogue_,
                                         overrides);
    });
    if (hasParameters) {
        opened = Experiment(opened, {{{std::string(Axis::strategy), {strategy}}}}).scenarioOf(0);
    }
    for (const std::string& note : opened.notes()) {
        say(note);
    }
    for (const Problem& warning : opened.warnings()) {
        warn(warning.message());
    }
    return opened;
}

void Job::say(std::string_view line) {
    py::print(textOf(line), py::arg("file") = py::module_::import("sys").attr("stderr"));
}

void Job::warn(std::string_view text) const {
    if (!text.empty()) {
        request_.attr("warn")(textOf(text));
    }
}

void Job::warnOfIdleController(std::size_t scenarios, FunctionRef<Scenario(std::size_t)> scenarioAt) const {
    bool idle =
        arguments_.has("--controller") || std::ranges::count(ownStrategies_, externalStrategy().name) > 0;
    for (std::size_t index = 0; idle && index < scenarios; ++index) {
        idle = !needsController(scenarioAt(index));
    }
    if (idle) {
        warn("the controller will not be used, as no follower's strategy is \"external\"");
    }
}

void Job::work(FunctionRef<void()> task) {
    caller_ = std::this_thread::get_id();
    pollDue_ = Clock::now() + pollInterval;
    keepFailure([&] {
        const py::gil_scoped_release unlocked;
        const StopScope scope(&stopWanted_);
        task();
    });
    progress_.reset();
    if (failed_.exchange(false)) {
        std::rethrow_exception(std::exchange(failure_, nullptr));
    }
}

void Job::workAside(FunctionRef<void()> task) {
    work([&] {
        std::future<void> working = std::async(std::launch::async, [&] {
            const StopScope scope(&stopWanted_);
            task();
        });
        while (working.wait_for(pollInterval) == std::future_status::timeout && !stopped()) {
        }
        working.get();
    });
}

void Job::showProgress(const char* unit, std::uint64_t total) {
    done_ = 0;
    progress_.emplace(unit, total,
                      [this](const std::string& text) { keepFailure([&] { request_.attr("show")(text); }); });
}

bool Job::stopped() {
    if (std::this_thread::get_id() == caller_ && !failed_ && Clock::now() >= pollDue_) {
        pollDue_ = Clock::now() + pollInterval;
        const py::gil_scoped_acquire locked;
        if (progress_) {
            progress_->update(done_);
        }
        keepFailure([] {
            if (PyErr_CheckSignals() != 0) {
                throw py::error_already_set();
            }
        });
    }
    return failed_;
}

void Job::callPython(FunctionRef<void()> call) {
    const py::gil_scoped_acquire locked;
    try {
        call();
    } catch (const std::exception&) {
        keepFailure([] { throw; });
        throw Stopped();
    }
}

void Job::keepFailure(FunctionRef<void()> call) {
    try {
        call();
    } catch (const std::exception&) {
        if (!failed_.exchange(true)) {
            failure_ = std::current_exception();
        }
    }
}

} // namespace antenna::python
