#pragma once

#include "core/jobs/jobs.hpp"
#include "core/learning/learners.hpp"

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <atomic>
#include <thread>

// What the parts of antenna._engine share. _engine.pyi describes the module.
namespace antenna::python {

namespace py = pybind11;

/// One call from Python: what an antenna.request.Request asks for, and the way back to Python while the
/// engine works on it.
class Call final : public Monitor {
public:
    explicit Call(py::object request, bool accounts = false);
    Call(const Call&) = delete;
    Call& operator=(const Call&) = delete;

    const ScenarioRequest& request() const { return request_; }
    /// The built-in one, with the request's own strategies. Add any more before opening the scenario.
    Catalogue& catalogue() { return catalogue_; }

    /// Does the task without the interpreter's lock. If Python raises an exception meanwhile, that is what
    /// this throws.
    void work(FunctionRef<void()> task);
    /// For the task, on any thread: does the call with the lock. Any exception stops the work.
    void callPython(FunctionRef<void()> call);

    void note(const std::string& line) override;
    void warn(const std::string& text) override;
    void begin(const char* unit, std::uint64_t total) override;
    void advance(std::uint64_t done) override { done_ = done; }
    bool stopped() override;
    void end() override;

private:
    using Clock = std::chrono::steady_clock;

    void keepFailure(FunctionRef<void()> call);

    py::object given_;
    ScenarioRequest request_;
    Catalogue catalogue_;
    const std::function<bool()> stopWanted_ = [this] { return stopped(); };

    /// The thread that called work(), which alone can hear Ctrl-C.
    std::thread::id caller_;
    Clock::time_point pollDue_;
    std::optional<ProgressLine> progress_;
    std::atomic<std::uint64_t> done_ = 0;
    std::atomic<bool> failed_ = false;
    /// The first. The interpreter's lock guards it.
    std::exception_ptr failure_;
};

/// Bytes that are not UTF-8 are replaced.
inline py::str textOf(std::string_view text) {
    return py::bytes(text).attr("decode")("utf-8", "replace");
}

/// From an antenna.Spaces.
learning::Sizes sizesFrom(py::handle spaces);
/// From a tuple of five arrays, which must outlive the result.
learning::Actions actionsFrom(py::handle arrays);

/// Follower strategies that Python decides for. `host` makes an antenna.host.Host for each run, and `policy`
/// is an antenna.Policy. The call keeps both alive.
Behaviour classBehaviour(const std::string& name, py::handle host, bool accounts, Call& call);
Behaviour policyBehaviour(const std::string& name, py::handle policy, Call& call);

void bindEnvironment(py::module_& module);
void bindRecording(py::module_& module);

} // namespace antenna::python
