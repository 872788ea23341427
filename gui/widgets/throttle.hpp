#pragma once

#include <QTimer>

#include <functional>

namespace antenna::gui {

/// Refreshes text or a plot no faster than anyone could read it: at once after a quiet spell, and always
/// once more after the last request.
class Throttle {
public:
    Throttle(int milliseconds, std::function<void()> refresh) : refresh_(std::move(refresh)) {
        timer_.setSingleShot(true);
        timer_.setInterval(milliseconds);
        QObject::connect(&timer_, &QTimer::timeout, &timer_, [this] {
            if (wanted_) {
                request();
            }
        });
    }

    void request(bool atOnce = false) {
        wanted_ = timer_.isActive() && !atOnce;
        if (!wanted_) {
            timer_.start();
            refresh_();
        }
    }

private:
    std::function<void()> refresh_;
    QTimer timer_;
    bool wanted_ = false;
};

} // namespace antenna::gui
