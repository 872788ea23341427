#include "gui/app/main_window.hpp"

#include "gui/panels/messages/message_panel.hpp"
#include "gui/panels/messages/sequence/sequence_chart.hpp"
#include "gui/panels/panels.hpp"
#include "gui/panels/timeline/timeline_panel.hpp"
#include "gui/panels/why/why_panel.hpp"
#include "gui/session/session.hpp"
#include "gui/world/world_view.hpp"

#include <QDockWidget>
#include <QTimer>

namespace antenna::gui {

namespace {

/// The timeline, the message log, the sequence chart and the explanation of a gap.
void addDebugger(Workbench& bench) {
    Session& session = bench.session();
    auto* timeline = new TimelinePanel(session);
    auto* messages = new MessagePanel(session);
    auto* sequence = new SequenceChart(session);
    auto* why = new WhyPanel(session);

    bench.addPanel(QObject::tr("Timeline"), timeline, Workbench::Place::Bottom);
    QDockWidget* messagesDock = bench.addPanel(QObject::tr("Messages"), messages, Workbench::Place::Bottom);
    QDockWidget* sequenceDock = bench.addPanel(QObject::tr("Sequence"), sequence, Workbench::Place::Bottom);
    QDockWidget* whyDock = bench.addPanel(QObject::tr("Why"), why, Workbench::Place::Right);
    const auto talks = [](const OpenRun& run) {
        return hasFollowers(*run.history()->info()) || !run.history()->info()->messageTypes.empty();
    };
    bench.offerWhen(messagesDock, talks);
    bench.offerWhen(sequenceDock, talks);
    bench.offerWhen(whyDock, [](const OpenRun& run) { return hasTargets(*run.history()->info()); });
    QObject::connect(&session, &Session::historyChanged, messages, [messages, talks, &session] {
        for (QAction* action : messages->commands()) {
            action->setVisible(talks(session.active()));
        }
    });
    bench.addPicture("timeline", QObject::tr("Timeline"), timeline->picture());
    bench.addPicture("sequence", QObject::tr("Sequence chart"), *sequence);

    // A dock behind another's tab counts as visible to its widget; only this signal tells.
    QObject::connect(messagesDock, &QDockWidget::visibilityChanged, messages, &MessagePanel::setInSight);
    QObject::connect(
        messagesDock, &QDockWidget::visibilityChanged, messages,
        [&bench, messagesDock](bool inSight) {
            // The log's bar, its header, and eight rows.
            const int wanted = std::min(11 * (messagesDock->fontMetrics().height() + 4) + 6,
                                        bench.mainWindow().height() / 3);
            if (inSight && messagesDock->height() < wanted) {
                bench.mainWindow().resizeDocks(
                    {messagesDock}, {wanted + messagesDock->fontMetrics().height() * 2}, Qt::Vertical);
            }
        },
        Qt::QueuedConnection);
    QObject::connect(sequenceDock, &QDockWidget::visibilityChanged, sequence, &SequenceChart::setInSight);
    QObject::connect(whyDock, &QDockWidget::visibilityChanged, why, &WhyPanel::setInSight);

    // Whoever is reading why is choosing what to ask about, in either world.
    auto* inspectorDock = bench.mainWindow().findChild<QDockWidget*>("InspectorDock");
    QObject::connect(&bench.worldView(), &WorldView::agentClicked, inspectorDock, [=] {
        if (!why->inSight()) {
            inspectorDock->raise();
        }
    });
    // A run with captions is a lesson, to be read message by message.
    QObject::connect(&session, &Session::loaded, messagesDock,
                     [&session, messagesDock, usual = std::optional<double>()](LoadCause cause) mutable {
                         Playhead& playhead = session.playhead();
                         if (cause == LoadCause::Opened && !session.left().captions().empty()) {
                             usual = usual.value_or(playhead.speed());
                             playhead.setSpeed(Caption::readingSpeed);
                             // Once the panels have been fitted to the new run.
                             QTimer::singleShot(0, messagesDock,
                                                [messagesDock] { bringForward(messagesDock); });
                         } else if (cause == LoadCause::Opened && usual) {
                             playhead.setSpeed(*std::exchange(usual, std::nullopt));
                         }
                     });
    QObject::connect(messages, &MessagePanel::wanted, messagesDock, [=] { bringForward(messagesDock); });
    QObject::connect(why, &WhyPanel::messageShown, messagesDock, [=] { bringForward(messagesDock); });
    QObject::connect(why, &WhyPanel::wanted, whyDock, [=] { bringForward(whyDock); });
    QObject::connect(messages, &MessagePanel::hiddenTypesChanged, sequence, &SequenceChart::setHiddenTypes);

    for (const QList<QAction*>& actions : {messages->commands(), timeline->commands() << why->command()}) {
        bench.addToMenu(Workbench::Menu::Run, nullptr);
        for (QAction* action : actions) {
            bench.addToMenu(Workbench::Menu::Run, action);
        }
    }
}

} // namespace

// Their order is the order of the tabs and of the menus' items.
void addPanels(Workbench& bench) {
    addInspector(bench);
    addPlots(bench);
    addDebugger(bench);
    addEditor(bench);
    addTuning(bench);
    addExperiments(bench);
}

} // namespace antenna::gui
