#include "gui/panels/panels.hpp"

#include "gui/panels/plots/run_plots.hpp"
#include "gui/session/session.hpp"
#include "gui/widgets/plot/plot_view.hpp"
#include "gui/widgets/theme/theme.hpp"
#include "gui/widgets/throttle.hpp"

#include <QEvent>
#include <QScrollArea>
#include <QVBoxLayout>

namespace antenna::gui {
namespace {

/// Never none.
std::vector<Plot> plotsOf(Session& session, bool coverageOnly) {
    std::vector<Plot> plots;
    if (session.history() != nullptr) {
        plots = coverageOnly ? std::vector{coveragePlot(session)} : runPlots(session);
    }
    if (plots.empty()) {
        plots.push_back(
            {.placeholder = session.history() != nullptr ? "This scenario measures nothing." : ""});
    }
    return plots;
}

void addFaintly(const Plot& earlier, Plot& plot) {
    std::vector<Series> faint;
    for (const Series& series : earlier.series) {
        // Each tick's own share is faint already.
        if (series.name != "now") {
            faint.push_back({faint.empty() ? "before the edit" : "", blend(theme().paper, series.colour, 0.3),
                             series.points});
        }
    }
    plot.series.insert(plot.series.begin(), faint.begin(), faint.end());
    plot.x.most = std::max(plot.x.most, earlier.x.most);
}

/// The plots one above another.
class PlotsPicture final : public Picture {
public:
    PlotsPicture(Session& session, bool coverageOnly) : session_(session), coverageOnly_(coverageOnly) {}

    void paintPicture(QPainter& painter, QSize size) override {
        std::vector<Plot> plots = plotsOf(session_, coverageOnly_);
        plots.back().x.title = "tick";
        const auto count = static_cast<int>(plots.size());
        for (int i = 0; i < count; ++i) {
            const int top = size.height() * i / count;
            paintPlot(painter, QRect(0, top, size.width(), size.height() * (i + 1) / count - top),
                      plots[static_cast<std::size_t>(i)]);
        }
    }

private:
    Session& session_;
    bool coverageOnly_;
};

class PlotsPanel final : public QScrollArea {
public:
    explicit PlotsPanel(Session& session)
        : coverage(session, true), all(session, false), session_(session),
          throttle_(150, [this] { refresh(); }) {
        setObjectName("plots");
        setFrameShape(QFrame::NoFrame);
        setWidgetResizable(true);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setWidget(new QWidget);
        column_ = new QVBoxLayout(widget());
        column_->setContentsMargins({});
        column_->setSpacing(1);
        const auto changed = [this] { throttle_.request(!session_.playhead().playing()); };
        connect(&session, &Session::loaded, this, [this](LoadCause cause) {
            // A run that was edited again before it had begun has no curve to leave.
            if (cause != LoadCause::Edited || latestHasRun_) {
                earlier_ = cause == LoadCause::Edited ? latest_ : std::vector<Plot>();
            }
        });
        connect(&session, &Session::historyChanged, this, changed);
        connect(&session, &Session::frameChanged, this, changed);
        connect(&session, &Session::scenarioChanged, this, changed);
        connect(&session, &Session::comparisonChanged, this, changed);
        connect(&session.right(), &OpenRun::historyChanged, this, changed);
    }

    QSize sizeHint() const override { return {300, 250}; }

    PlotsPicture coverage;
    PlotsPicture all;

protected:
    bool event(QEvent* event) override {
        if (event->type() == QEvent::Show || event->type() == QEvent::PaletteChange) {
            refresh();
        }
        return QScrollArea::event(event);
    }

private:
    void refresh() {
        if (!isVisible()) {
            return;
        }
        std::vector<Plot> plots = latest_ = plotsOf(session_, false);
        latestHasRun_ = session_.history() != nullptr && session_.history()->ticks().size() > 1;
        for (Plot& plot : plots) {
            if (const auto before = std::ranges::find(earlier_, plot.title, &Plot::title);
                before != earlier_.end()) {
                addFaintly(*before, plot);
            }
        }
        while (views_.size() > plots.size()) {
            views_.back()->hide();
            views_.back()->deleteLater();
            views_.pop_back();
        }
        while (views_.size() < plots.size()) {
            auto* view = views_.emplace_back(new PlotView);
            view->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
            view->setMinimumHeight(135);
            connect(view, &PlotView::picked, this, [this](double tick) {
                session_.playhead().seek(std::min(qRound(tick), session_.history()->ticks().last));
            });
            column_->addWidget(view);
        }
        for (std::size_t i = 0; i < plots.size(); ++i) {
            views_[i]->setPlot(std::move(plots[i]));
        }
    }

    Session& session_;
    Throttle throttle_;
    QVBoxLayout* column_;
    std::vector<PlotView*> views_;
    /// As last shown, and as they were before the last edit.
    std::vector<Plot> latest_;
    std::vector<Plot> earlier_;
    bool latestHasRun_ = false;
};

} // namespace

void addPlots(Workbench& bench) {
    auto* panel = new PlotsPanel(bench.session());
    bench.offerWhen(bench.addPanel("Plots", panel, Workbench::Place::LowerRight), [](const OpenRun& run) {
        const auto info = run.history()->info();
        return hasTargets(*info) || hasFollowers(*info) || !info->gauges.empty();
    });
    bench.addPicture("coverage", "Coverage plot", panel->coverage);
    bench.addPicture("plots", "All plots", panel->all);
}

} // namespace antenna::gui
