#include "gui/app/controls/controls.hpp"

#include "gui/session/session.hpp"
#include "gui/widgets/theme/icons.hpp"
#include "gui/widgets/theme/words.hpp"

#include <QHBoxLayout>
#include <QLabel>
#include <QMainWindow>
#include <QSlider>
#include <QWidgetAction>

namespace antenna::gui {
namespace {

/// In ticks a second.
constexpr std::array<double, 11> speeds{1, 2, 5, 10, 20, 30, 60, 120, 300, 1000, INFINITY};

int notchOf(double speed) {
    return static_cast<int>(std::lower_bound(speeds.begin(), speeds.end(), speed) - speeds.begin());
}

void setNotch(Playhead& playhead, int notch) {
    playhead.setSpeed(speeds[static_cast<std::size_t>(std::clamp(notch, 0, notchOf(INFINITY)))]);
}

QAction* speedControl(Workbench& bench) {
    Playhead& playhead = bench.session().playhead();
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setObjectName("speed");
    slider->setAccessibleName("Speed");
    slider->setToolTip("Speed (< and >)");
    slider->setRange(0, notchOf(INFINITY));
    slider->setPageStep(1);
    slider->setFixedWidth(80);
    slider->setFocusPolicy(Qt::NoFocus);
    QLabel* reading = plainLabel();
    reading->setForegroundRole(QPalette::PlaceholderText);
    reading->setFixedWidth(reading->fontMetrics().horizontalAdvance("1000 ticks/s") + 2);
    const auto show = [slider, reading](double speed) {
        const QSignalBlocker quiet(slider);
        slider->setValue(notchOf(speed));
        reading->setText(std::isinf(speed) ? "full speed"
                                           : shortNumber(speed) + (speed == 1 ? " tick/s" : " ticks/s"));
    };
    show(playhead.speed());
    QObject::connect(&playhead, &Playhead::speedChanged, slider, show);
    QObject::connect(slider, &QSlider::valueChanged, &playhead,
                     [&playhead](int notch) { setNotch(playhead, notch); });

    auto* both = new QWidget;
    auto* row = new QHBoxLayout(both);
    row->setContentsMargins(8, 0, 0, 0);
    row->addWidget(slider);
    row->addWidget(reading);
    both->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    auto* action = new QWidgetAction(&bench.mainWindow());
    action->setDefaultWidget(both);
    return action;
}

} // namespace

void addRunControls(Workbench& bench) {
    Session* session = &bench.session();
    Playhead* playhead = &session->playhead();
    QAction* play = makeAction(
        bench, "play", "&Play or pause", "Space",
        [=] { playhead->playing() ? playhead->pause() : playhead->play(); }, icon(Icon::Play));
    QAction* step =
        makeAction(bench, "step", "&Step one tick on", "Right", [=] { playhead->step(); }, icon(Icon::Step));
    QAction* back =
        makeAction(bench, "back", "Step one tick &back", "Left", [=] { playhead->back(); }, icon(Icon::Back));
    QAction* first = makeAction(bench, "first", "Go to the &first tick", "Home", [=] { playhead->seek(0); });
    QAction* last = makeAction(bench, "last", "Go to the &last tick", "End",
                               [=] { playhead->seek(playhead->finalTick()); });
    QAction* restart =
        makeAction(bench, "restart", "&Restart", "R", [=] { playhead->restart(); }, icon(Icon::Restart));
    QAction* reseed = makeAction(
        bench, "reseed", "Restart with a &new seed", "N", [=] { session->reseed(); }, icon(Icon::Dice));
    QAction* slower = makeAction(bench, "slower", "Slo&wer", "<",
                                 [=] { setNotch(*playhead, notchOf(playhead->speed()) - 1); });
    QAction* faster = makeAction(bench, "faster", "F&aster", ">",
                                 [=] { setNotch(*playhead, notchOf(playhead->speed()) + 1); });
    QAction* endless = makeAction(
        bench, "endless", "Play on without &end", "E", [=] { playhead->setEndless(!playhead->endless()); },
        icon(Icon::Endless));
    endless->setCheckable(true);
    play->setAutoRepeat(false);

    QAction* const separator = nullptr;
    for (QAction* action :
         {play, step, back, first, last, separator, slower, faster, endless, separator, restart, reseed}) {
        bench.addToMenu(Workbench::Menu::Run, action);
    }
    for (QAction* action : {restart, reseed, back, play, step, endless, speedControl(bench), separator}) {
        bench.addToToolBar(action);
    }

    const auto enable = [=] {
        for (QAction* action : {play, first, last, restart}) {
            action->setEnabled(session->history() != nullptr);
        }
        step->setEnabled(playhead->tick() < playhead->finalTick());
        back->setEnabled(playhead->tick() > 0);
        reseed->setEnabled(session->live());
        endless->setEnabled(session->live());
    };
    enable();
    QObject::connect(session, &Session::frameChanged, play, enable);
    QObject::connect(session, &Session::scenarioChanged, play, enable);
    QObject::connect(playhead, &Playhead::playingChanged, play,
                     [play](bool playing) { play->setIcon(icon(playing ? Icon::Pause : Icon::Play)); });
}

} // namespace antenna::gui
