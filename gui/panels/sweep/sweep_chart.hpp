#pragma once

#include "core/scenario/catalogue.hpp"
#include "gui/panels/sweep/sweep_plot.hpp"
#include "gui/widgets/picture.hpp"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QFormLayout;

namespace antenna::gui {

class PlotView;

/// A sweep's plot, under the menus that choose what it shows.
class SweepChart : public QWidget, public Picture {
    Q_OBJECT

public:
    explicit SweepChart(const Catalogue& catalogue);

    /// The results must last until the next call.
    void present(const Results& results, SweepView view);
    const SweepView& view() const { return view_; }

    void paintPicture(QPainter& painter, QSize size) override;

signals:
    void viewChanged();
    /// The user clicked this combination's point.
    void picked(std::size_t combination);
    void exportWanted();

protected:
    void changeEvent(QEvent* event) override;

private:
    void listHeldPaths();
    void askForLabels();
    void redraw();

    const Catalogue* catalogue_;
    const Results* results_ = nullptr;
    SweepView view_;
    QComboBox* metric_;
    QComboBox* across_;
    QCheckBox* logX_;
    QCheckBox* logY_;
    QFormLayout* held_;
    PlotView* plot_;
};

} // namespace antenna::gui
