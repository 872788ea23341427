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

/// A panel's search on a WorkerThread, of which only the latest counts.
class BackgroundTask : public QObject {
    Q_OBJECT

public:
    /// The work's way back to the window.
    struct Reply {
        WorkerThread* thread = nullptr;
        std::shared_ptr<std::atomic<bool>> dropped = std::make_shared<std::atomic<bool>>(false);

        bool cancelled() const { return *dropped; }
        /// Runs `deliver` on the window's thread, unless the work has been cancelled by then.
        void post(std::function<void()> deliver) const;
    };

    ~BackgroundTask() override { cancel(); }

    /// Cancels the work before, without waiting for it. `work` must own all that it uses.
    void start(std::function<void(const Reply&)> work);
    void cancel();
    bool running() const { return running_; }

signals:
    /// The work threw. finished() follows.
    void failed(const QString& message);
    void finished();

private:
    Reply reply_;
    bool running_ = false;
    WorkerThread thread_;
};

/// Does work of unknown length on another thread, and throws what it throws. If it is slow, `announce` is
/// called, and windows go on being drawn but take no input but Escape or a wish to close. Either tells the
/// work that its WorkerThread is stopping, and makes this return false.
bool waitPatiently(const std::function<void()>& work, const std::function<void()>& announce);

/// Whether such a wait is handling events now.
bool waitingPatiently();

} // namespace antenna::gui
