#include "gui/widgets/buttons.hpp"

#include "gui/widgets/theme/icons.hpp"

#include <QAction>
#include <QBoxLayout>
#include <QPainter>
#include <QToolButton>

namespace antenna::gui {

QAction* makeAction(QObject* owner, const QString& name, const QString& text, const QString& keys,
                    const QIcon& picture) {
    auto* action = new QAction(picture, text, owner);
    action->setObjectName(name);
    if (!keys.isEmpty()) {
        action->setShortcuts(QKeySequence::listFromString(keys));
        action->setToolTip(action->toolTip() + " (" + action->shortcut().toString(QKeySequence::NativeText) +
                           ")");
    }
    return action;
}

QToolButton* buttonFor(QAction* action, Qt::ToolButtonStyle style) {
    auto* button = new QToolButton;
    button->setObjectName(action->objectName() + "Button");
    button->setDefaultAction(action);
    button->setToolButtonStyle(style);
    button->setAutoRaise(true);
    return button;
}

QIcon chevron(Qt::ArrowType way) {
    const double turn = way == Qt::RightArrow  ? 0
                        : way == Qt::DownArrow ? 90
                        : way == Qt::LeftArrow ? 180
                                               : 270;
    return drawnIcon([turn](QPainter& painter) {
        painter.translate(12, 12);
        painter.rotate(turn);
        painter.drawPolyline(QPolygonF({{-3, -7}, {4, 0}, {-3, 7}}));
    });
}

QHBoxLayout* layOutUnderBar(QWidget* panel, QWidget* content) {
    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(6, 3, 10, 3);
    bar->setSpacing(4);
    auto* column = new QVBoxLayout(panel);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(bar);
    column->addWidget(content, 1);
    return bar;
}

} // namespace antenna::gui
