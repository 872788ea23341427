#include "python/bindings/call.hpp"

#include "agents/catalogue.hpp"
#include "agents/external/external.hpp"
#include "core/base/stop.hpp"
#include "core/base/text.hpp"

namespace antenna::python {
namespace {

constexpr std::chrono::milliseconds pollInterval(50);

} // namespace

Call::Call(py::object request, bool accounts) : given_(std::move(request)) {
    const auto text = [&](const char* name) { return given_.attr(name).cast<std::optional<std::string>>(); };
    request_ = {text("source").value_or(defaultScenario), text("document"), {text("strategy")}};
    for (const auto [path, value] : given_.attr("changes").cast<py::dict>()) {
        request_.overrides.assignments.push_back({path.cast<std::string>(), value.cast<std::string>()});
    }
    for (const auto& [name, set] : {std::pair("seed", &ScenarioRequest::setSeed),
                                    {"ticks", &ScenarioRequest::setTicks},
                                    {"threads", &ScenarioRequest::setThreads},
                                    {"max_memory", &ScenarioRequest::setMaxMemory}}) {
        if (const py::object value = given_.attr(name); !value.is_none()) {
            (request_.*set)(py::str(value).cast<std::string>());
        }
    }
    if (const auto command = text("command")) {
        request_.controller = {.command = *command, .accounts = accounts, .giveUp = stopWanted_};
    }

    catalogue_ = withController(builtInCatalogue(), request_.controller);
    for (const auto [key, strategy] : given_.attr("strategies").cast<py::dict>()) {
        const auto name = key.cast<std::string>();
        Behaviour behaviour = py::hasattr(strategy, "spaces")
                                  ? policyBehaviour(name, strategy, *this)
                                  : classBehaviour(name, strategy, accounts, *this);
        if (const py::dict sources = given_.attr("sources"); sources.contains(key)) {
            behaviour.code = {{{name + ".py", sources[key].cast<std::string>()}}, true};
        }
        catalogue_.add(std::move(behaviour));
        if (name == Controller::strategy) {
            request_.controller.emplace();
        }
    }
}

void Call::work(FunctionRef<void()> task) {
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

void Call::callPython(FunctionRef<void()> call) {
    const py::gil_scoped_acquire locked;
    try {
        call();
    } catch (const std::exception&) {
        keepFailure([] { throw; });
        throw Stopped();
    }
}

void Call::note(const std::string& line) {
    callPython([&] { py::print(textOf(line), py::arg("file") = py::module_::import("sys").attr("stderr")); });
}

void Call::warn(const std::string& text) {
    callPython([&] { given_.attr("warn")(textOf(text)); });
}

void Call::begin(const char* unit, std::uint64_t total) {
    progress_.emplace(unit, total,
                      [this](const std::string& text) { keepFailure([&] { given_.attr("show")(text); }); });
}

bool Call::stopped() {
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

void Call::end() {
    const py::gil_scoped_acquire locked;
    progress_.reset();
}

void Call::keepFailure(FunctionRef<void()> call) {
    try {
        call();
    } catch (const std::exception&) {
        if (!failed_.exchange(true)) {
            failure_ = std::current_exception();
        }
    }
}

} // namespace antenna::python
