#pragma once

#include "core/experiment/sweep_folder.hpp"
#include "gui/panels/sweep/sweep_plot.hpp"

#include <QWidget>

class QLabel;
class QLineEdit;
class QPushButton;
class QTreeView;

namespace antenna::gui {

class RunTable;
class SweepChart;
class Workbench;

/// A sweep's plot and its runs, any of which opens in the window.
class SweepPanel : public QWidget {
    Q_OBJECT

public:
    explicit SweepPanel(Workbench& bench, QWidget* parent = nullptr);

    /// With no view, it keeps the one that it has if the sweep is the same.
    void present(std::shared_ptr<const SweepFolder> sweep, std::optional<SweepView> view = {});
    SweepChart& chart() { return *chart_; }

private:
    std::optional<RunKey> chosenRun() const;
    bool chooseRun(RunKey run);
    void showChosenRun();
    void openChosenRun();
    void readAgain();

    Workbench& bench_;
    std::shared_ptr<const SweepFolder> sweep_;
    QLabel* summary_;
    QPushButton* refresh_;
    SweepChart* chart_;
    RunTable* table_;
    QTreeView* runs_;
    QLineEdit* command_;
    QWidget* runActions_;
};

} // namespace antenna::gui
