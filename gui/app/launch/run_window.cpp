#include "gui/run_window.hpp"

#include "agents/external/external.hpp"
#include "core/base/stop.hpp"
#include "core/base/text.hpp"
#include "core/base/version.hpp"
#include "core/recording/recording.hpp"
#include "gui/app/controls/controls.hpp"
#include "gui/app/launch/launch_options.hpp"
#include "gui/app/main_window.hpp"
#include "gui/session/export.hpp"
#include "gui/session/session.hpp"
#include "gui/widgets/film.hpp"
#include "gui/widgets/theme/theme.hpp"
#include "gui/widgets/theme/words.hpp"
#include "gui/world/drawing/layers.hpp"
#include "gui/world/world_view.hpp"

#include <QApplication>
#include <QFileInfo>
#include <QPalette>
#include <QScreen>
#include <unistd.h>

#include <clocale>
#include <csignal>

namespace antenna::gui {
namespace {

void printError(const QString& text) {
    std::fputs((text + '\n').toUtf8().constData(), stderr);
}

/// Qt would end the process with a page about plugins.
void requireDisplay() {
#if defined(Q_OS_UNIX) && !defined(Q_OS_DARWIN)
    if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") &&
        qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) {
        throw std::runtime_error(
            "there is no display; use --export for a picture, or `antenna run` for a report");
    }
#endif
}

bool compareAsAsked(Session& session, const LaunchOptions& options) {
    if (options.compared.isEmpty()) {
        return true;
    }
    if (session.history() == nullptr) {
        throw InputError("--compare needs a scenario or a recording");
    }
    const QString other = options.compared.back().trimmed();
    const bool strategy =
        session.catalogue().behaviour(families::followerStrategy, lowerCase(other.toStdString())) != nullptr;
    if (options.compared.size() == 1 && !strategy &&
        (QFileInfo::exists(options.compared.back()) || other.contains('.'))) {
        return session.compareWithFile(options.compared.back(), options.request.overrides);
    }
    // The right one first, while the left still has the keys of the scenario's own strategy.
    return session.compareWithStrategy(other) &&
           (options.compared.size() == 1 || session.setStrategy(options.compared.front().trimmed()));
}

bool openAsAsked(MainWindow& window, const LaunchOptions& options) {
    for (auto option = options.forPanels.begin(); option != options.forPanels.end(); ++option) {
        window.setOption(option.key(), option.value());
    }
    if (looksLikeRecording(options.request.source)) {
        requireUnchanged(options.request);
    }
    return window.open(textOf(options.request.source), options.request.overrides) &&
           compareAsAsked(window.session(), options);
}

/// Selects, zooms and switches overlays, once the tick that is wanted is shown and its names are known.
void arrangeView(MainWindow& window, const LaunchOptions& options) {
    const std::shared_ptr<const RunInfo> info = window.session().history()->info();
    std::vector<AgentId> agents;
    for (const QString& name : options.selected) {
        agents.push_back(info->names.find(name.toStdString()));
        if (agents.back() == nobody) {
            throw InputError("--select: no agent is called " + inQuotes(name.toStdString()));
        }
    }
    for (OpenRun* run : window.session().runs()) {
        run->selectAgents(
            run->history()->info()->names.size() >= info->names.size() ? agents : std::vector<AgentId>());
    }

    std::vector<std::string> keys;
    for (const std::vector<Layer>& list : {commonLayers(), radiusLayers(*info)}) {
        std::transform(list.begin(), list.end(), std::back_inserter(keys),
                       [](const Layer& layer) { return layer.key; });
    }
    Layers layers = window.worldView().layers();
    for (const bool on : {true, false}) {
        for (const QString& name : on ? options.shown : options.hidden) {
            const std::string key = name.toStdString();
            placeAmong(keys, key, "no overlay is called");
            layers.set(key, on);
        }
    }
    layers.trailTicks = options.trail.value_or(layers.trailTicks);
    window.worldView().setLayers(layers);
    if (options.zoom) {
        window.worldView().zoom(*options.zoom);
        window.worldView().setFollowing(!agents.empty());
    }
}

Picture& chosenPicture(MainWindow& window, const QString& name) {
    placeAmong(window.pictureNames(), name.toStdString(), "--picture: none is called");
    return *window.picture(name);
}

volatile std::sig_atomic_t filmInterrupted = 0;

/// Says how far it is on a terminal. An interrupt leaves no film, and none of ffmpeg's files.
void exportFilm(Session& session, Picture& picture, const LaunchOptions& options) {
    for (const int signal : {SIGINT, SIGTERM}) {
        std::signal(signal, [](int /*signal*/) { filmInterrupted = 1; });
    }
    const bool watched = isatty(STDERR_FILENO) != 0;
    const TickRange ticks =
        options.frames.value_or(TickRange{session.left().ticks().first, session.playhead().finalTick()});
    const int saved = saveFrames(session, picture, pathOf(options.exportPath), options.size,
                                 {ticks, options.stride, options.speed}, [watched](double share) {
                                     if (watched) {
                                         std::fprintf(stderr, "\rMaking the film: %.0f%%", 100 * share);
                                     }
                                     return filmInterrupted == 0;
                                 });
    std::fputs(watched ? "\n" : "", stderr);
    if (saved == 0) {
        throw Stopped("interrupted, so no film was saved");
    }
}

int exportPictures(MainWindow& window, const LaunchOptions& options) {
    Session& session = window.session();
    QObject::connect(&session, &Session::failed, printError);
    if (!openAsAsked(window, options)) {
        return BadInput;
    }
    const bool hasRun = session.history() != nullptr;
    const QString name = !options.picture.isEmpty() ? options.picture : hasRun ? "world" : "sweep";
    Picture& picture = chosenPicture(window, name);
    struct Printer final : Monitor {
        void warn(const std::string& text) override { printError("warning: " + qt(text)); }
    } printer;
    for (const Problem& warning : session.live() ? session.scenario()->warnings() : std::vector<Problem>()) {
        printer.warn(warning.message());
    }
    const auto wantsController = [](const OpenRun* run) {
        return run->live() && run->scenario()->hasFollowersOf(Controller::strategy);
    };
    warnOfIdleController(
        options.request, [&] { return std::ranges::any_of(session.runs(), wantsController); }, printer);

    if (options.exportPath.endsWith(".html", Qt::CaseInsensitive)) {
        const TickRange all{session.left().ticks().first, session.playhead().finalTick()};
        if (const QString leftOut =
                savePage(session, pathOf(options.exportPath), options.frames.value_or(all));
            !leftOut.isEmpty()) {
            printError(leftOut);
        }
        return 0;
    }
    const bool film = Film::isNameOfOne(pathOf(options.exportPath));
    if (options.frames || options.tick) {
        reachTick(session, options.frames ? options.frames->first : *options.tick);
    } else if (hasRun && name != "world" && !film) {
        reachTick(session, session.playhead().finalTick());
    }
    if (hasRun) {
        arrangeView(window, options);
        session.playhead().finishWork();
    }
    if (film) {
        exportFilm(session, picture, options);
    } else if (options.frames) {
        saveFrames(session, picture, pathOf(options.exportPath), options.size,
                   {*options.frames, options.stride});
    } else {
        saveStill(session, picture, pathOf(options.exportPath), options.size);
    }
    return 0;
}

/// The window answers meanwhile, however far off the tick is.
void headForTick(MainWindow& window, const LaunchOptions& options) {
    Session& session = window.session();
    const Tick wanted = options.tick.value_or(session.tick());
    requireTick(session, wanted);
    auto* waiter = new QObject(&window);
    const auto giveUp = [&session, waiter] {
        for (const QObject* source : std::initializer_list<const QObject*>{
                 &session, &session.left(), &session.right(), &session.playhead()}) {
            source->disconnect(waiter);
        }
    };
    const auto arrive = [&window, &session, &options, wanted, giveUp] {
        if (session.playhead().tick() != wanted) {
            return;
        }
        giveUp();
        try {
            arrangeView(window, options);
            if (options.play) {
                QMetaObject::invokeMethod(&session.playhead(), &Playhead::play, Qt::QueuedConnection);
            }
        } catch (const InputError& error) {
            emit session.failed(qt(error.what()));
        }
    };
    session.playhead().seek(wanted);
    for (const OpenRun* run : session.runs()) {
        QObject::connect(run, &OpenRun::frameChanged, waiter, arrive);
    }
    QObject::connect(&session, &Session::loaded, waiter, giveUp);
    QObject::connect(&session.playhead(), &Playhead::playingChanged, waiter, giveUp);
    arrive();
}

int showWindow(MainWindow& window, const LaunchOptions& options) {
    Session& session = window.session();
    const bool firstTime = !Preferences().contains("geometry");
    window.fitInto(window.screen()->availableSize());
    window.usePreferences();
    window.show();
    // Whoever typed the command may be looking at the terminal still.
    const auto echo = QObject::connect(&session, &Session::failed, printError);
    try {
        if (openAsAsked(window, options) && session.history() != nullptr) {
            session.playhead().setSpeed(options.speed.value_or(session.playhead().speed()));
            headForTick(window, options);
        }
    } catch (const std::exception& error) {
        emit session.failed(qt(error.what()));
    }
    QObject::disconnect(echo);
    if (firstTime && !options.namesFile && options.compared.isEmpty() && !options.play && !options.tick) {
        showGallery(window);
    }
    return QApplication::exec();
}

int launch(char** argv, const LaunchOptions& options, const Catalogue& catalogue) {
    const bool exporting = !options.exportPath.isEmpty();
    if (exporting) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        // Qt's remarks about a missing desktop are of no use to a script.
        qInstallMessageHandler([](QtMsgType type, const QMessageLogContext&, const QString& text) {
            if (type == QtCriticalMsg || type == QtFatalMsg) {
                printError(text);
            }
        });
        // A picture depends on nothing but its command.
        for (const char* name : {"QT_SCALE_FACTOR", "QT_SCREEN_SCALE_FACTORS", "QT_FONT_DPI"}) {
            qunsetenv(name);
        }
    } else {
        requireDisplay();
    }
    int nameAlone = 1;
    const QApplication application(nameAlone, argv);
    QApplication::setApplicationName("Antenna");
    QApplication::setApplicationVersion(qt(Version::current().text()));
    QApplication::setDesktopFileName("antenna");
    // Numbers are written as scenarios have them, whatever the desktop's language.
    std::setlocale(LC_NUMERIC, "C");
    QLocale::setDefault(QLocale::c());
    const bool darkDesktop = QApplication::palette().window().color().lightness() < 128;
    applyTheme(options.dark.value_or(!exporting && Preferences().value("dark", darkDesktop).toBool()));

    MainWindow window(catalogue);
    return exporting ? exportPictures(window, options) : showWindow(window, options);
}

} // namespace
} // namespace antenna::gui

int antenna::runWindow(int argc, char** argv, const Catalogue& catalogue) {
    using namespace gui;
    return exitStatusOf([&]() -> int {
        const Invocation invocation = parseWindowCommandLine(argc, argv);
        if (!invocation.command) {
            print(invocation.answer);
            return Done;
        }
        LaunchOptions options(invocation.arguments);
        if (options.request.controller) {
            options.request.controller->giveUp = WorkerThread::stopping;
        }
        return launch(argv, options, withController(catalogue, options.request.controller));
    });
}
