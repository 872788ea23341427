// Plays a comparison and large worlds in the real window at 1280 x 800, and prints how smoothly. Give it a
// display (xvfb-run will do), and optionally a word to choose the cases by and a folder for a screenshot of
// each.

#include "agents/catalogue.hpp"
#include "gui/app/main_window.hpp"
#include "gui/session/session.hpp"
#include "gui/widgets/theme/theme.hpp"
#include "gui/world/drawing/layers.hpp"
#include "gui/world/world_view.hpp"

#include <QApplication>
#include <QElapsedTimer>
#include <QTimer>

#include <fmt/format.h>

#include <ctime>

namespace {

using namespace antenna;

constexpr int millisecondsACase = 4000;

/// At the density of the hand-off scenario.
std::string blackListWorld(int agents) {
    return fmt::format(R"({{"ticks": 100000, "world": {{"width": {0}, "height": {0}}},
                           "targets": [{{"count": {1}}}], "followers": [{{"count": {2}}}]}})",
                       1000 * std::sqrt(agents / 32.0), agents / 4, agents - agents / 4);
}

std::string boidsWorld(int agents) {
    return fmt::format(R"({{"ticks": 100000, "world": {{"width": {0}, "height": {0}, "edges": "wrap"}},
                           "flocks": [{{"count": {1}, "motion": "boids"}}]}})",
                       150 * std::sqrt(agents / 400.0), agents);
}

double millisecondsOn(clockid_t clock) {
    timespec time{};
    clock_gettime(clock, &time);
    return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) * 1e-6;
}

void measure(gui::MainWindow& window, const std::string& name) {
    QEventLoop loop;
    int frames = 0;
    QObject::connect(&window.worldView(), &gui::WorldView::frameShown, &loop, [&] { ++frames; });
    // How long a click would have had to wait.
    qint64 longestWait = 0;
    QElapsedTimer sinceHeard;
    QTimer listener;
    QObject::connect(&listener, &QTimer::timeout, &loop,
                     [&] { longestWait = std::max(longestWait, sinceHeard.restart()); });

    const Tick firstTick = window.session().tick();
    const double drawingBefore = millisecondsOn(CLOCK_THREAD_CPUTIME_ID);
    const double allBefore = millisecondsOn(CLOCK_PROCESS_CPUTIME_ID);
    sinceHeard.start();
    listener.start(5);
    window.session().playhead().play();
    QTimer::singleShot(millisecondsACase, Qt::PreciseTimer, &loop, &QEventLoop::quit);
    loop.exec();
    const double seconds = millisecondsACase / 1000.0;
    const double drawing = millisecondsOn(CLOCK_THREAD_CPUTIME_ID) - drawingBefore;
    const double simulating = millisecondsOn(CLOCK_PROCESS_CPUTIME_ID) - allBefore - drawing;
    const int ticks = window.session().tick() - firstTick;
    fmt::print("{:<26} {:>8.0f} {:>8.0f} {:>15.1f} {:>14.1f} {:>16}\n", name, frames / seconds,
               ticks / seconds, drawing / std::max(1, frames), simulating / std::max(1, ticks), longestWait);
    window.session().playhead().pause();
}

void showEveryOverlay(gui::MainWindow& window) {
    gui::Layers layers;
    for (const gui::Layer& layer : gui::radiusLayers(*window.session().frame()->info)) {
        layers.set(layer.key, true);
    }
    window.worldView().setLayers(layers);
}

} // namespace

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    const QStringList arguments = QApplication::arguments();
    gui::applyTheme(false);
    const Catalogue catalogue = builtInCatalogue();
    gui::MainWindow window(catalogue);
    window.show();
    window.session().playhead().setSpeed(60);
    fmt::print("{:<26} {:>8} {:>8} {:>15} {:>14} {:>16}\n", "", "frames/s", "ticks/s", "CPU ms a frame",
               "CPU ms a tick", "longest wait ms");
    if (QString("sprint compared").contains(arguments.value(1))) {
        window.session().open("sprint");
        window.session().compareWithStrategy("relay");
        // Past the warm-up, so that the plots and the headings have their figures.
        window.session().playhead().seek(400);
        window.session().playhead().finishWork();
        measure(window, fmt::format("sprint compared, scale {}", window.devicePixelRatioF()));
        if (arguments.size() > 2) {
            window.grab().save(arguments[2] + "/sprint-compared.png");
        }
    }
    for (const int agents : {10'000, 100'000}) {
        for (const auto& [model, text] :
             {std::pair("blacklist", blackListWorld(agents)), {"boids", boidsWorld(agents)}}) {
            for (const int zoom : {1, 4, 16}) {
                const std::string name = fmt::format("{} {} zoom {}", model, agents, zoom);
                if (!QString::fromStdString(name).contains(arguments.value(1))) {
                    continue;
                }
                window.session().load(Scenario::parse(text, catalogue));
                showEveryOverlay(window);
                window.worldView().zoom(zoom);
                QApplication::processEvents();
                measure(window, name);
                if (arguments.size() > 2) {
                    window.grab().save(arguments[2] + '/' + QString::fromStdString(name).replace(' ', '-') +
                                       ".png");
                }
            }
        }
    }
}
