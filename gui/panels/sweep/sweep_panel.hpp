#pragma once

#include "core/experiment/sweep_folder.hpp"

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

    /// An empty `metric` or `against` leaves that choice to the panel. Throws InputError, and then keeps the
    /// sweep that was open.
    void open(const std::filesystem::path& folder, const std::string& metric = {},
              const std::string& against = {});
    SweepChart& chart() { return *chart_; }
    QSize sizeHint() const override { return {520, 600}; }

private:
    std::optional<RunKey> chosenRun() const;
    void chooseFirstRunWith(std::size_t value);
    void showChosenRun();
    void openChosenRun();
    void readAgain();

    Workbench& bench_;
    std::unique_ptr<const SweepFolder> sweep_;
    QLabel* summary_;
    QPushButton* refresh_;
    SweepChart* chart_;
    RunTable* table_;
    QTreeView* runs_;
    QLineEdit* command_;
    QWidget* runActions_;
};

} // namespace antenna::gui
