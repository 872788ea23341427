#include "gui/panels/panels.hpp"

#include "gui/panels/sweep/sweep_chart.hpp"
#include "gui/panels/sweep/sweep_panel.hpp"
#include "gui/widgets/theme/words.hpp"

#include <QDockWidget>
#include <QMainWindow>

namespace antenna::gui {

void addSweepViewer(Workbench& bench) {
    auto* panel = new SweepPanel(bench);
    QDockWidget* dock = bench.addPanel(SweepPanel::tr("Sweep"), panel, Workbench::Place::Left, false);
    bench.addPicture("sweep", SweepPanel::tr("Sweep plot"), panel->chart());
    bench.addOpener([&bench, panel, dock, first = true](const QString& name) mutable {
        // The command line's choices are for the folder that it names.
        const auto option = [&bench, asked = std::exchange(first, false)](const char* flag) {
            return asked ? bench.option(flag).toStdString() : std::string();
        };
        const std::filesystem::path path = pathOf(name);
        const std::filesystem::path folder = path.filename() == SweepFolder::manifestFile
                                                 ? std::filesystem::absolute(path).parent_path()
                                                 : path;
        if (!SweepFolder::isAt(folder)) {
            return false;
        }
        panel->open(folder, option("metric"), option("against"));
        bringForward(dock);
        bench.mainWindow().resizeDocks({dock}, {std::max(dock->width(), panel->sizeHint().width())},
                                       Qt::Horizontal);
        return true;
    });
}

} // namespace antenna::gui
