#include "gui/session/worker_thread.hpp"

namespace antenna::gui {
namespace {

thread_local const std::atomic<bool>* thisThreadIsStopping = nullptr;

} // namespace

void WorkerThread::setTask(Task task) {
    const std::lock_guard lock(mutex_);
    task_ = task ? std::make_shared<Task>(std::move(task)) : nullptr;
    wake();
}

void WorkerThread::addJob(Job job) {
    const std::lock_guard lock(mutex_);
    jobs_.push_back(std::move(job));
    wake();
}

void WorkerThread::wake() {
    if (hasWork() && !thread_.joinable()) {
        thread_ = std::thread([this] { work(); });
    }
    changed_.notify_all();
}

void WorkerThread::stop() {
    if (!thread_.joinable()) {
        return;
    }
    {
        const std::lock_guard lock(mutex_);
        stopping_ = true;
    }
    changed_.notify_all();
    thread_.join();
    stopping_ = false;
    task_.reset();
    jobs_.clear();
    posted_.clear();
}

bool WorkerThread::stopping() {
    return thisThreadIsStopping != nullptr && *thisThreadIsStopping;
}

void WorkerThread::post(Job result) {
    const std::lock_guard lock(mutex_);
    posted_.push_back(std::move(result));
    QMetaObject::invokeMethod(this, &WorkerThread::deliver, Qt::QueuedConnection);
}

void WorkerThread::deliver() {
    for (std::unique_lock lock(mutex_); !posted_.empty(); lock.lock()) {
        const Job result = std::move(posted_.front());
        posted_.pop_front();
        lock.unlock();
        result();
    }
}

bool WorkerThread::busy() const {
    const std::lock_guard lock(mutex_);
    return working_ || hasWork() || !posted_.empty();
}

bool WorkerThread::waitUntilIdle(std::chrono::milliseconds longest) const {
    std::unique_lock lock(mutex_);
    return changed_.wait_for(lock, longest, [this] { return !working_ && !hasWork(); });
}

void WorkerThread::work() {
    thisThreadIsStopping = &stopping_;
    std::unique_lock lock(mutex_);
    while (true) {
        changed_.wait(lock, [this] { return stopping_ || hasWork(); });
        if (stopping_) {
            return;
        }
        const std::shared_ptr<Task> task = jobs_.empty() ? task_ : nullptr;
        Job job;
        if (!task) {
            job = std::move(jobs_.front());
            jobs_.pop_front();
        }
        working_ = true;
        lock.unlock();
        bool more = false;
        try {
            if (task) {
                more = (*task)();
            } else {
                job();
            }
        } catch (const std::exception& error) {
            post([this, inTask = task != nullptr, message = QString::fromUtf8(error.what())] {
                emit inTask ? taskFailed(message) : jobFailed(message);
            });
        }
        lock.lock();
        working_ = false;
        if (!more && task == task_) {
            task_ = nullptr;
        }
        if (!hasWork()) {
            changed_.notify_all();
            QMetaObject::invokeMethod(this, &WorkerThread::idle, Qt::QueuedConnection);
        }
    }
}

void BackgroundTask::Reply::post(std::function<void()> deliver) const {
    thread->post([reply = *this, deliver = std::move(deliver)] {
        if (!reply.cancelled()) {
            deliver();
        }
    });
}

void BackgroundTask::start(std::function<void(const Reply&)> work) {
    cancel();
    reply_ = {&thread_};
    running_ = true;
    thread_.setTask([this, reply = reply_, work = std::move(work)] {
        try {
            work(reply);
        } catch (const std::exception& error) {
            reply.post([this, message = QString::fromUtf8(error.what())] { emit failed(message); });
        }
        reply.post([this] {
            running_ = false;
            emit finished();
        });
        return false;
    });
}

void BackgroundTask::cancel() {
    *reply_.dropped = true;
    running_ = false;
    thread_.setTask({});
}

} // namespace antenna::gui
