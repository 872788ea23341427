#include "gui/session/errand.hpp"

#include <utility>

#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>

namespace antenna::gui {

/// Asio's and not Qt's, whose locks the thread sanitizer cannot see.
struct Errand::Pool : boost::asio::thread_pool {
    using thread_pool::thread_pool;
};

void Errand::Line::post(std::function<void()> deliver) const {
    QMetaObject::invokeMethod(
        owner_,
        [cancelled = cancelled_, deliver = std::move(deliver)] {
            if (!*cancelled) {
                deliver();
            }
        },
        Qt::QueuedConnection);
}

Errand::Errand(QObject* parent) : QObject(parent) {}

Errand::~Errand() {
    cancel();
    if (pool_) {
        pool_->join();
    }
}

void Errand::start(std::function<void(const Line&)> work) {
    cancel();
    line_ = Line(*this);
    running_ = true;
    if (!pool_) {
        pool_ = std::make_unique<Pool>(1);
    }
    boost::asio::post(*pool_, [this, line = line_, work = std::move(work)] {
        try {
            if (!line.cancelled()) {
                work(line);
            }
        } catch (const std::exception& error) {
            line.post([this, message = QString::fromUtf8(error.what())] { emit failed(message); });
        }
        line.post([this] {
            running_ = false;
            emit finished();
        });
    });
}

void Errand::cancel() {
    *line_.cancelled_ = true;
    running_ = false;
}

} // namespace antenna::gui
