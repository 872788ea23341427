#pragma once

#include "gui/session/session.hpp"

#include <QTimer>
#include <QWidget>

class QLabel;
class QTableView;

namespace antenna::gui {

class FilterBar;
class LogModel;

/// The message log: its filters, its rows, and the selected message in full.
class MessagePanel : public QWidget {
    Q_OBJECT

public:
    explicit MessagePanel(Session& session, QWidget* parent = nullptr);

    /// Out of sight it does no work.
    void setInSight(bool inSight);
    /// Previous message and next message.
    QList<QAction*> commands() const { return {previous_, next_}; }
    /// Whether a search or a step is still under way.
    bool busy() const;

signals:
    /// It is being used, so it should be in sight.
    void wanted();
    void hiddenTypesChanged(const std::vector<antenna::MessageTypeId>& types);

private:
    /// A step that waits for the search, or for the simulation.
    enum class Step { None, Back, Forward, Running };

    void layOut();
    void restart();
    void catchUp();
    void showState();
    void followSession();
    void choose(int row);

    void requestStep(Step step);
    void takeStep();
    void runToNextRow();

    Session& session_;
    LogModel* model_;
    FilterBar* filters_;
    QTableView* table_;
    QLabel* status_;
    QAction* previous_;
    QAction* next_;
    QTimer catchUpTimer_;
    bool inSight_ = false;
    Step step_ = Step::None;
    /// The step lands on the first row after this, or the last before it.
    LogRow stepFrom_;
    /// While the table is being made to match the session, its changes are not the user's.
    bool following_ = false;
    /// The reverse: the session is being made to match the table.
    bool leading_ = false;
    /// The tick that the table has been scrolled to.
    Tick scrolledTo_ = -1;
};

} // namespace antenna::gui
