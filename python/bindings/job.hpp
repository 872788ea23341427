#pragma once

#include "cli/progress.hpp"
#include "core/scenario/scenario.hpp"
#include "python/bindings/conversions.hpp"

#include <atomic>
#include <chrono>
#include <thread>

namespace antenna::python {

/// What an antenna.request.Request asks for, and the way back to Python while the engine works on it.
/// Unless a function says otherwise, call it with the interpreter's lock.
class Job {
public:
    explicit Job(py::object request);
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;

    const cli::Arguments& arguments() const { return arguments_; }
    /// The built-in one, with the request's own strategies. Add any more before opening the scenario.
    Catalogue& catalogue() { return catalogue_; }
    /// Opens it as the command line would, and passes on its warnings.
    Scenario scenario();
    static void say(std::string_view line);
    void warn(std::string_view text) const;
    void warnOfIdleController(std::size_t scenarios, FunctionRef<Scenario(std::size_t)> scenarioAt) const;

    /// Does the task without the lock. If Python raises an exception meanwhile, that is what this throws.
    void work(FunctionRef<void()> task);
    /// The same for a task that returns something.
    template <class Task>
    auto made(const Task& task) {
        std::optional<decltype(task())> result;
        work([&] { result.emplace(task()); });
        return std::move(*result);
    }
    /// The same on a new thread, for a task that may leave its own waiting for others, and so deaf to Ctrl-C.
    void workAside(FunctionRef<void()> task);
    /// The next work shows how much of `total` is done.
    void showProgress(const char* unit, std::uint64_t total);

    /// These three are for the task, on any thread and without the lock.
    void setDone(std::uint64_t done) { done_ = done; }
    bool stopped();
    /// Does the call with the lock. Any exception stops the job.
    void callPython(FunctionRef<void()> call);

private:
    using Clock = std::chrono::steady_clock;

    void keepFailure(FunctionRef<void()> call);

    py::object request_;
    cli::Arguments arguments_;
    Catalogue catalogue_;
    std::vector<std::string> ownStrategies_;

    const std::function<bool()> stopWanted_ = [this] { return stopped(); };
    /// The thread that called work(), which alone can hear Ctrl-C.
    std::thread::id caller_;
    Clock::time_point pollDue_;
    std::optional<cli::Progress> progress_;
    std::atomic<std::uint64_t> done_ = 0;
    std::atomic<bool> failed_ = false;
    /// The first. The interpreter's lock guards it.
    std::exception_ptr failure_;
};

} // namespace antenna::python
