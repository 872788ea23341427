#pragma once

#include "gui/session/session.hpp"

#include <QWidget>

class QMenu;

namespace antenna::gui {

class Picture;
class TimelineChart;

/// The timeline, with the commands that jump to a gap or run until something happens.
class TimelinePanel : public QWidget {
    Q_OBJECT

public:
    explicit TimelinePanel(Session& session, QWidget* parent = nullptr);

    /// Previous gap, next gap, and the Run until menu.
    QList<QAction*> commands() const;
    Picture& picture();

private:
    using MessageTest = std::function<bool(const RunInfo&, const Settlement&)>;

    void jumpToGap(bool forward);
    void runUntilGap();
    /// The test sees each message as it is sent, as a row in flight, and again as it is settled.
    void runUntilMessage(const MessageTest& test);
    void runUntil(Playhead::Condition condition, std::function<void()> arrive);
    void fillUntilMenu();

    Session& session_;
    TimelineChart* chart_;
    QAction* previousGap_;
    QAction* nextGap_;
    QMenu* until_;
    /// What to do when the session meets the condition that this panel gave it.
    std::function<void()> arrive_;
};

} // namespace antenna::gui
