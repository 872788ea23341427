#pragma once

#include <QIcon>

class QAction;
class QHBoxLayout;
class QToolButton;

namespace antenna::gui {

/// `keys` holds its shortcuts, as in "Right; ." The first is named in its tooltip.
QAction* makeAction(QObject* owner, const QString& name, const QString& text, const QString& keys,
                    const QIcon& picture = {});
/// A flat button, named after its action with "Button" added.
QToolButton* buttonFor(QAction* action, Qt::ToolButtonStyle style = Qt::ToolButtonIconOnly);
QIcon chevron(Qt::ArrowType way);

/// Fills a panel with `content` under a slim bar, and returns the bar's layout.
QHBoxLayout* layOutUnderBar(QWidget* panel, QWidget* content);

} // namespace antenna::gui
