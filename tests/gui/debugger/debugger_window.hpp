#pragma once

#include "gui/panels/messages/message_panel.hpp"
#include "gui/panels/messages/sequence/sequence_chart.hpp"
#include "gui/panels/timeline/timeline_chart.hpp"
#include "gui/panels/why/why_panel.hpp"
#include "tests/gui/support/test_window.hpp"
#include "tests/support/suite.hpp"

#include <QDockWidget>
#include <QTableView>

namespace antenna::test {

/// The real window, with ways to use the debugger as a user does.
class DebuggerWindow : public TestWindow {
public:
    using TestWindow::TestWindow;

    /// Waits for the simulation and for every panel's search.
    void settle() {
        const bool rested = QTest::qWaitFor(
            [&] {
                session().playhead().finishWork();
                return !child<gui::MessagePanel>().busy() && !child<gui::WhyPanel>().busy() &&
                       !child<gui::SequenceChart>().busy() && !session().playhead().playing();
            },
            60'000);
        if (!rested) {
            throw std::runtime_error("the window did not come to rest");
        }
    }

    void bringForward(const QString& title) {
        child<QDockWidget>(title + "Dock").raise();
        QCoreApplication::processEvents();
        settle();
    }

    void type(const QString& keys) {
        press(keys);
        settle();
    }

    void click(QWidget* widget, QPoint point = {}) {
        QTest::mouseClick(widget, Qt::LeftButton, {}, point);
        settle();
    }

    void clickTimeline(Tick tick, AgentId target = nobody) {
        auto& chart = child<gui::TimelineChart>();
        click(chart.viewport(), chart.pixelOf(tick, target));
    }

    std::string textOf(const QString& name) const {
        return child<QTextBrowser>(name).toPlainText().toStdString();
    }

    /// Clicks on the first place where some words stand.
    void clickWords(const QString& name, const QString& words) {
        auto& browser = child<QTextBrowser>(name);
        QTextCursor cursor = browser.document()->find(words, 0, QTextDocument::FindCaseSensitively);
        if (cursor.isNull()) {
            throw std::runtime_error("no such words in: " + textOf(name));
        }
        cursor.setPosition(cursor.selectionEnd() - 1);
        browser.setTextCursor(cursor);
        browser.ensureCursorVisible();
        click(browser.viewport(), browser.cursorRect(cursor).center() + QPoint(2, 0));
    }

    QTableView& table() const { return child<QTableView>("logTable"); }

    QStringList column(int number) const {
        QStringList cells;
        for (int row = 0; row < table().model()->rowCount(); ++row) {
            cells << table().model()->index(row, number).data().toString();
        }
        return cells;
    }

    std::string selectedType() {
        return session().history()->info()->messageTypes.at(session().selection().message.value().type);
    }
};

} // namespace antenna::test
