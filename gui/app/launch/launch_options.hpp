#pragma once

#include "core/history/timeline.hpp"
#include "core/jobs/options.hpp"
#include "core/scenario/document.hpp"

#include <QMap>
#include <QSize>
#include <QStringList>

namespace antenna::gui {

/// Throws InputError. It needs no QApplication, for it decides whether that may use a display.
Invocation parseWindowCommandLine(int argc, char** argv);

/// What the command line of `antenna-gui` asks for.
struct LaunchOptions {
    /// Throws InputError.
    explicit LaunchOptions(const Arguments& arguments);

    ScenarioRequest request;
    /// If not, the request is for the default scenario.
    bool namesFile = false;
    /// Strategies for both worlds, or a strategy or a file for the right one.
    QStringList compared;
    std::optional<Tick> trail;
    std::optional<Tick> tick;
    QStringList selected;
    QStringList shown;
    QStringList hidden;
    std::optional<double> zoom;
    std::optional<double> speed;
    std::optional<bool> dark;
    bool play = false;

    /// Empty unless a picture is wanted in place of the window.
    QString exportPath;
    QString picture;
    QSize size{800, 600};
    std::optional<TickRange> frames;
    Tick stride = 1;
    /// Those that panels read through Workbench::option().
    QMap<QString, QString> forPanels;
};

} // namespace antenna::gui
