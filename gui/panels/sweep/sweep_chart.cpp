#include "gui/panels/sweep/sweep_chart.hpp"

#include "core/run/run.hpp"
#include "gui/widgets/plot/plot_view.hpp"
#include "gui/widgets/theme/words.hpp"

#include <QComboBox>
#include <QEvent>
#include <QFormLayout>
#include <QLabel>

namespace antenna::gui {
namespace {

QComboBox* narrowMenu(const QString& name) {
    auto* menu = new QComboBox;
    menu->setObjectName(name);
    menu->setAccessibleName(name);
    menu->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    menu->setMinimumContentsLength(6);
    return menu;
}

} // namespace

SweepChart::SweepChart(const Catalogue& catalogue)
    : catalogue_(&catalogue), metric_(narrowMenu("metric")), across_(narrowMenu("against")),
      held_(new QFormLayout), plot_(new PlotView) {
    auto* top = new QHBoxLayout;
    top->addWidget(metric_, 1);
    top->addWidget(plainLabel(tr("against")));
    top->addWidget(across_, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(top);
    column->addLayout(held_);
    column->addWidget(plot_, 1);
    plot_->setObjectName("sweepPlot");
    plot_->setPlot({.placeholder = tr("Open a folder that antenna sweep wrote.")});

    connect(metric_, &QComboBox::activated, this, [this](int chosen) {
        view_.metric = results_->metrics()[static_cast<std::size_t>(chosen)];
        redraw();
    });
    connect(across_, &QComboBox::activated, this, [this](int chosen) {
        const bool byBytes = chosen == std::ssize(results_->plan().axes);
        const SweepView fresh = SweepView::first(*results_, byBytes ? view_.across : chosen);
        view_ = {view_.metric, fresh.across, fresh.held, byBytes};
        listHeldPaths();
        redraw();
    });
    connect(plot_, &PlotView::picked, this, [this](double x) {
        if (results_ && !results_->plan().axes.empty() && !view_.byBytes) {
            const std::vector<double> places = placesOf(results_->plan().axes[view_.across]);
            const auto nearest =
                std::ranges::min_element(places, {}, [x](double place) { return std::abs(place - x); });
            emit picked(static_cast<std::size_t>(nearest - places.begin()));
        }
    });
}

void SweepChart::present(const Results& results, SweepView view) {
    results_ = &results;
    view_ = std::move(view);
    metric_->clear();
    for (const std::string& metric : results.metrics()) {
        metric_->addItem(qt(metric));
        metric_->setItemData(metric_->count() - 1, plainTip(qt(helpOfMetric(metric, catalogue_))),
                             Qt::ToolTipRole);
    }
    metric_->setCurrentText(qt(view_.metric));
    across_->clear();
    for (const antenna::Axis& axis : results.plan().axes) {
        across_->addItem(qt(axis.path));
    }
    if (across_->count() > 0 && std::ranges::count(results.metrics(), SweepView::bytesMetric) > 0) {
        across_->addItem(SweepView::bytesMetric);
    }
    across_->setCurrentIndex(view_.byBytes ? across_->count() - 1 : static_cast<int>(view_.across));
    across_->setEnabled(across_->count() > 1);
    listHeldPaths();
    redraw();
}

void SweepChart::paintPicture(QPainter& painter, QSize size) {
    plot_->setPlot(results_ ? plotOf(*results_, view_) : Plot(plot_->plot()));
    plot_->paintPicture(painter, size);
}

void SweepChart::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange && results_) {
        redraw();
    }
}

void SweepChart::listHeldPaths() {
    while (held_->rowCount() > 0) {
        held_->removeRow(0);
    }
    const std::vector<antenna::Axis>& axes = results_->plan().axes;
    for (std::size_t a = 0; a < axes.size(); ++a) {
        if (a == view_.across) {
            continue;
        }
        QStringList values{tr("each value")};
        for (std::size_t i = 0; i < axes[a].values.size(); ++i) {
            values.push_back(qt(axes[a].label(i)));
        }
        QComboBox* menu = narrowMenu(qt(axes[a].path));
        menu->addItems(values);
        menu->setCurrentIndex(view_.held[a] ? static_cast<int>(*view_.held[a]) + 1 : 0);
        held_->addRow(plainLabel(qt(axes[a].path)), menu);
        connect(menu, &QComboBox::activated, this, [this, a](int chosen) {
            view_.held[a] = chosen > 0 ? std::optional<std::size_t>(chosen - 1) : std::nullopt;
            redraw();
        });
    }
}

void SweepChart::redraw() {
    plot_->setPlot(plotOf(*results_, view_));
    metric_->setToolTip(plainTip(qt(helpOfMetric(view_.metric, catalogue_))));
    emit viewChanged();
}

} // namespace antenna::gui
