#pragma once

#include <QIcon>
#include <QKeySequence>

class QAction;
class QHBoxLayout;
class QToolButton;

// What the debugger's panels have in common.
namespace antenna::gui {

/// An action whose tooltip shows its shortcut.
QAction* command(QObject* owner, const char* name, const QString& text, const QKeySequence& keys,
                 const QIcon& picture = {});
/// A flat button, named after its action with "Button" added.
QToolButton* buttonFor(QAction* action, Qt::ToolButtonStyle style = Qt::ToolButtonIconOnly);
QIcon chevron(Qt::ArrowType way);

/// Fills a panel with `content` under a slim bar, and returns the bar's layout.
QHBoxLayout* layOutUnderBar(QWidget* panel, QWidget* content);

} // namespace antenna::gui
