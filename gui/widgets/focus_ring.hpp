#pragma once

#include <QEvent>
#include <QObject>
#include <QPaintEvent>
#include <QPointer>
#include <QWidget>

namespace antenna::gui {

/// Outlines whichever widget of a window the Tab key has reached, until the focus moves on.
class FocusRing : public QWidget {
public:
    explicit FocusRing(QWidget& window);

    void surround(QWidget& widget);

protected:
    void paintEvent(QPaintEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void place();

    QPointer<QWidget> surrounded_;
};

} // namespace antenna::gui
