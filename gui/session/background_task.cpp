#include "gui/session/background_task.hpp"

namespace antenna::gui {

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
