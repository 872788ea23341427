#pragma once

#include "cli/parsing/options.hpp"
#include "core/record/history/timeline.hpp"
#include "core/scenario/overrides.hpp"

#include <QMap>
#include <QSize>
#include <QStringList>

namespace antenna::gui {

/// Throws InputError. It needs no QApplication, for it decides whether that may use a display.
cli::Invocation parseWindowCommandLine(int argc, char** argv);

/// What the command line of `antenna-gui` asks for.
struct LaunchOptions {
    /// Throws InputError.
    explicit LaunchOptions(const cli::Arguments& arguments);

    /// Empty for the default scenario.
    QString file;
    Overrides overrides;

    /// Strategies for both worlds, or a strategy or a file for the right one.
    QStringList compared;
    std::optional<Tick> trail;
    std::optional<Tick> tick;
    QStringList selected;
    QStringList shown;
    QStringList hidden;
    std::optional<double> zoom;
    std::optional<bool> dark;
    bool play = false;
    bool hasController = false;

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
