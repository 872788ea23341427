#pragma once

#include "agents/external/external.hpp"
#include "core/record/history/timeline.hpp"

#include <QMap>
#include <QSize>
#include <QStringList>

namespace antenna::gui {

/// The command line of `antenna-gui`.
struct LaunchOptions {
    /// Throws InputError. It needs no QApplication, for it decides whether that may use a display.
    static LaunchOptions parse(const QStringList& arguments);
    static QString usage();

    bool help = false;
    bool version = false;
    /// Empty for the default scenario.
    QString file;
    Overrides overrides;
    std::optional<Controller> controller;

    std::optional<Tick> tick;
    QStringList selected;
    QStringList shown;
    QStringList hidden;
    std::optional<double> zoom;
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
