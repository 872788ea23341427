#pragma once

#include <QObject>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>

namespace antenna::gui {

/// The only way off the window's thread. It has one long task, which it does a step at a time, and between
/// the steps it does jobs in the order given. It starts on first use. Signals come on the window's thread.
class WorkerThread : public QObject {
    Q_OBJECT

public:
    /// Does one step, and returns whether there are more.
    using Task = std::function<bool()>;
    using Job = std::function<void()>;

    ~WorkerThread() override { stop(); }

    /// Replaces the task. An empty one gives it up.
    void setTask(Task task);
    void addJob(Job job);
    /// Waits for the present step or job alone, and drops the rest, with all that was posted.
    void stop();
    /// Whether the calling thread is one of these and is being stopped, so that a long wait can be given up.
    static bool stopping();

    /// For the work: leaves something for the window's thread to do.
    void post(Job result);
    /// Does what was posted, without waiting for the event loop to.
    void deliver();
    /// Whether there is work to do, or anything to deliver.
    bool busy() const;
    /// Returns whether the work ran out in time.
    bool waitUntilIdle(std::chrono::milliseconds longest) const;

signals:
    /// A step threw, which ends its task.
    void taskFailed(const QString& message);
    void jobFailed(const QString& message);
    /// The work ran out.
    void idle();

private:
    bool hasWork() const { return task_ != nullptr || !jobs_.empty(); }
    void wake();
    void work();

    mutable std::mutex mutex_;
    mutable std::condition_variable changed_;
    std::shared_ptr<Task> task_;
    std::deque<Job> jobs_;
    std::deque<Job> posted_;
    bool working_ = false;
    std::atomic<bool> stopping_ = false;
    std::thread thread_;
};

} // namespace antenna::gui
