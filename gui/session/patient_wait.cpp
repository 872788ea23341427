
#include "gui/session/worker_thread.hpp"

#include <QCoreApplication>
#include <QEventLoop>
#include <QKeyEvent>
#include <QPointer>
#include <QScopedValueRollback>
#include <QTimer>
#include <QWidget>

#include <exception>

namespace antenna::gui {
namespace {

bool patientWaitUnderWay = false;

class InputHold final : public QEventLoop {
public:
    QPointer<QWidget> closing;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override {
        if (!watched->isWidgetType()) {
            return false;
        }
        switch (event->type()) {
        case QEvent::Close:
            closing = static_cast<QWidget*>(watched);
            event->ignore();
            exit(1);
            return true;
        case QEvent::KeyPress:
            if (static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
                exit(1);
            }
            return true;
        case QEvent::ShortcutOverride:
        case QEvent::MouseButtonPress:
        case QEvent::MouseButtonDblClick:
        case QEvent::MouseMove:
        case QEvent::Wheel:
        case QEvent::Drop:
            event->accept();
            return true;
        default:
            return false;
        }
    }
};

} // namespace

bool waitPatiently(const std::function<void()>& work, const std::function<void()>& announce) {
    std::exception_ptr failure;
    WorkerThread thread;
    thread.addJob([&] {
        try {
            work();
        } catch (...) {
            failure = std::current_exception();
        }
    });
    if (!thread.waitUntilIdle(std::chrono::milliseconds(400))) {
        const QScopedValueRollback underWay(patientWaitUnderWay, true);
        InputHold hold;
        QObject::connect(&thread, &WorkerThread::idle, &hold, &QEventLoop::quit);
        QCoreApplication::instance()->installEventFilter(&hold);
        announce();
        if (hold.exec() != 0) {
            thread.stop();
            if (hold.closing) {
                QTimer::singleShot(0, hold.closing, &QWidget::close);
            }
            return false;
        }
    }
    if (failure) {
        std::rethrow_exception(failure);
    }
    return true;
}

bool waitingPatiently() {
    return patientWaitUnderWay;
}

} // namespace antenna::gui
