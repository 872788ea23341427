#include "gui/panels/sweep/sweep_chart.hpp"

#include "core/run/run.hpp"
#include "gui/widgets/plot/plot_view.hpp"
#include "gui/widgets/theme/words.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QEvent>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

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
      logX_(new QCheckBox(tr("Log x"))), logY_(new QCheckBox(tr("Log y"))), held_(new QFormLayout),
      plot_(new PlotView) {
    auto* top = new QHBoxLayout;
    top->addWidget(metric_, 1);
    top->addWidget(plainLabel(tr("against")));
    top->addWidget(across_, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(top);
    column->addLayout(held_);
    column->addWidget(plot_, 1);
    auto* labels = new QPushButton(tr("Labels…"));
    labels->setObjectName("labels");
    auto* save = new QPushButton(tr("Export…"));
    save->setObjectName("exportFigure");
    save->setToolTip(tr("Save it as wide as a journal's column. File > Export has other sizes."));
    auto* bottom = new QHBoxLayout;
    for (QCheckBox* box : {logX_, logY_}) {
        box->setObjectName(box == logX_ ? "logX" : "logY");
        bottom->addWidget(box);
        connect(box, &QCheckBox::clicked, this, [this] {
            std::tie(view_.logX, view_.logY) = std::pair(logX_->isChecked(), logY_->isChecked());
            redraw();
        });
    }
    bottom->addStretch();
    bottom->addWidget(labels);
    bottom->addWidget(save);
    column->addLayout(bottom);
    connect(labels, &QPushButton::clicked, this, &SweepChart::askForLabels);
    connect(save, &QPushButton::clicked, this, &SweepChart::exportWanted);
    setEnabled(false);
    plot_->setObjectName("sweepPlot");
    plot_->setPlot({.placeholder = tr("Set up a sweep and run it, or open a sweep's folder.")});

    connect(metric_, &QComboBox::activated, this, [this](int chosen) {
        view_.metric = results_->metrics()[static_cast<std::size_t>(chosen)];
        view_.labels.erase("y");
        redraw();
    });
    connect(across_, &QComboBox::activated, this, [this](int chosen) {
        const bool byBytes = chosen == std::ssize(results_->plan().axes);
        const SweepView fresh = SweepView::first(*results_, byBytes ? view_.across : chosen);
        std::tie(view_.across, view_.held, view_.byBytes) = std::tie(fresh.across, fresh.held, byBytes);
        view_.labels.erase("x");
        listHeldPaths();
        redraw();
    });
    connect(plot_, &PlotView::pointPressed, this, &SweepChart::picked);
}

void SweepChart::present(const Results& results, SweepView view) {
    // While a sweep fills in, a menu that is open must stay as it is.
    const bool same = results_ != nullptr && results_->metrics() == results.metrics() &&
                      results_->plan().axes == results.plan().axes && view == view_;
    results_ = &results;
    view_ = std::move(view);
    if (same) {
        redraw();
        return;
    }
    setEnabled(true);
    logX_->setChecked(view_.logX);
    logY_->setChecked(view_.logY);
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
    plot_->setPlot(results_ ? plotOf(*results_, view_, *catalogue_) : Plot(plot_->plot()));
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

void SweepChart::askForLabels() {
    SweepView plain = view_;
    plain.labels.clear();
    const Plot plot = plotOf(*results_, plain, *catalogue_);
    std::vector<std::pair<QString, QString>> usual{
        {"title", plot.title}, {"x", plot.x.title}, {"y", plot.y.title}};
    for (const Series& series : std::span(plot.series).first(std::min<std::size_t>(plot.series.size(), 12))) {
        const QString name = QString(series.name).remove(tr(" (silent)"));
        usual.emplace_back(name, name);
    }
    QDialog dialog(this);
    dialog.setWindowTitle(tr("Labels"));
    dialog.setMinimumWidth(420);
    auto* form = new QFormLayout(&dialog);
    for (const auto& [what, text] : usual) {
        auto* field = new QLineEdit(view_.labels.contains(what) ? view_.labels[what] : text);
        field->setObjectName("label." + what);
        form->addRow(plainLabel(what), field);
        connect(field, &QLineEdit::textEdited, this, [this, key = what](const QString& words) {
            view_.labels[key] = words;
            redraw();
        });
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    form->addRow(buttons);
    dialog.exec();
}

void SweepChart::redraw() {
    plot_->setPlot(plotOf(*results_, view_, *catalogue_));
    metric_->setToolTip(plainTip(qt(helpOfMetric(view_.metric, catalogue_))));
    emit viewChanged();
}

} // namespace antenna::gui
