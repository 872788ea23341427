// Opens a recording in the real window, and prints how long each thing that a user does keeps them waiting.
// `antenna run handoff --ticks 85000 --record FILE` makes one of over ten million message rows.

#include "agents/catalogue.hpp"
#include "gui/app/main_window.hpp"
#include "gui/panels/messages/message_panel.hpp"
#include "gui/panels/why/why_panel.hpp"
#include "gui/widgets/theme/theme.hpp"

#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QScrollBar>
#include <QTableView>
#include <QThread>

#include <fmt/format.h>
#include <sys/resource.h>

#include <ctime>

namespace {

using namespace antenna;

/// A stride that visits a range in no order that a cache could use.
constexpr std::int64_t scatter = 1'000'003;

/// Keeps the longest of several spells, by the clock and in processor time. On a busy machine they differ.
class Longest {
public:
    explicit Longest(clockid_t processor) : clocks_{CLOCK_MONOTONIC, processor} {}

    void start() { began_ = now(); }
    void stop() {
        const std::array ended = now();
        longest_ = {std::max(longest_[0], ended[0] - began_[0]), std::max(longest_[1], ended[1] - began_[1])};
    }
    std::string text() const { return fmt::format("{:.0f} ({:.0f})", longest_[0], longest_[1]); }

private:
    std::array<double, 2> now() const {
        std::array<double, 2> milliseconds{};
        std::ranges::transform(clocks_, milliseconds.begin(), [](clockid_t clock) {
            timespec time{};
            clock_gettime(clock, &time);
            return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) * 1e-6;
        });
        return milliseconds;
    }

    std::array<clockid_t, 2> clocks_;
    std::array<double, 2> began_{};
    std::array<double, 2> longest_{};
};

/// Does something `times` over, each time handling events until the panels rest, and prints the worst case.
void measure(gui::MainWindow& window, const char* name, int times, const std::function<void(int)>& action) {
    const auto& messages = *window.findChild<gui::MessagePanel*>();
    const auto& why = *window.findChild<gui::WhyPanel*>();
    Longest whole(CLOCK_PROCESS_CPUTIME_ID);
    Longest freeze(CLOCK_THREAD_CPUTIME_ID);
    for (int time = 0; time < times; ++time) {
        whole.start();
        freeze.start();
        action(time);
        // One round more than it takes, to paint the answer.
        for (bool busy = true; busy;) {
            busy = messages.busy() || why.busy();
            QApplication::processEvents();
            freeze.stop();
            QThread::msleep(busy ? 1 : 0);
            freeze.start();
        }
        whole.stop();
    }
    fmt::print("{:<28} {:>14} {:>14}   {}\n", name, whole.text(), freeze.text(),
               window.findChild<QLabel*>("logStatus")->text().toStdString());
}

void showEveryType(gui::MainWindow& window) {
    QMenu* types = window.findChild<QPushButton*>("logTypes")->menu();
    emit types->aboutToShow();
    for (QAction* type : types->actions()) {
        if (!type->isChecked()) {
            type->trigger();
        }
    }
}

} // namespace

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    gui::applyTheme(false);
    const Catalogue catalogue = builtInCatalogue();
    gui::MainWindow window(catalogue);
    gui::Session& session = window.session();
    window.show();
    QApplication::processEvents();

    fmt::print("{:<28} {:>14} {:>14}   {}\n", "ms (processor ms)", "until done", "longest freeze", "log");
    measure(window, "open", 1, [&](int) { window.open(QApplication::arguments().value(1)); });
    if (!session.history()) {
        fmt::print(stderr, "Give the path of a recording.\n");
        return 2;
    }
    const auto seek = [&](int time) {
        session.playhead().seek(static_cast<Tick>((time + 1) * scatter % (session.finalTick() + 1)));
    };
    measure(window, "seek, worst of 50", 50, seek);
    measure(window, "explain, worst of 10", 10, [&](int time) {
        seek(time);
        window.findChild<QAction*>("nextGap")->trigger();
    });

    measure(window, "show the log", 1, [&](int) { window.findChild<QDockWidget*>("MessagesDock")->raise(); });
    measure(window, "show every type", 1, [&](int) { showEveryType(window); });
    measure(window, "seek with it, worst of 50", 50, seek);
    measure(window, "scroll, worst of 50", 50, [&](int time) {
        QScrollBar* bar = window.findChild<QTableView*>("logTable")->verticalScrollBar();
        bar->setValue(static_cast<int>((time + 1) * scatter % (bar->maximum() + 1)));
    });
    measure(window, "step by message, worst of 20", 20,
            [&](int) { window.findChild<QAction*>("nextMessage")->trigger(); });
    measure(window, "filter by agent", 1,
            [&](int) { window.findChild<QLineEdit*>("logAgents")->setText("F3"); });
    measure(window, "and by outcome", 1,
            [&](int) { window.findChild<QComboBox*>("logOutcome")->setCurrentText("out of range"); });

    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    fmt::print("Peak memory: {} MB\n", usage.ru_maxrss / 1024);
}
