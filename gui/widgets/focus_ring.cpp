#include "gui/widgets/focus_ring.hpp"

#include "gui/widgets/theme/theme.hpp"

#include <QPaintEvent>
#include <QPainter>
#include <QRegion>

namespace antenna::gui {

FocusRing::FocusRing(QWidget& window) : QWidget(&window) {
    setObjectName("focusRing");
    setAttribute(Qt::WA_TransparentForMouseEvents);
    hide();
}

void FocusRing::surround(QWidget& widget) {
    surrounded_ = &widget;
    widget.installEventFilter(this);
    place();
    // Again once a scroll area has brought it into view.
    QMetaObject::invokeMethod(this, &FocusRing::place, Qt::QueuedConnection);
}

void FocusRing::place() {
    if (!surrounded_) {
        return;
    }
    QRect seen(surrounded_->mapTo(parentWidget(), QPoint()), surrounded_->size());
    for (const QWidget* outer = surrounded_->parentWidget(); outer != parentWidget();
         outer = outer->parentWidget()) {
        seen &= QRect(outer->mapTo(parentWidget(), QPoint()), outer->size());
    }
    setGeometry(seen);
    setMask(QRegion(rect()) - QRegion(rect().adjusted(2, 2, -2, -2)));
    raise();
    show();
}

void FocusRing::paintEvent(QPaintEvent* /*event*/) {
    QPainter(this).fillRect(rect(), theme().accent);
}

bool FocusRing::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Move || event->type() == QEvent::Resize) {
        place();
    } else if (event->type() == QEvent::FocusOut || event->type() == QEvent::Hide ||
               event->type() == QEvent::MouseButtonPress) {
        watched->removeEventFilter(this);
        surrounded_ = nullptr;
        hide();
    }
    return false;
}

} // namespace antenna::gui
