#pragma once

#include "gui/session/worker_thread.hpp"

namespace antenna::gui {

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

} // namespace antenna::gui
