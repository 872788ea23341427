#include "gui/panels/sweep/sweep_panel.hpp"

#include "core/base/text.hpp"
#include "gui/panels/sweep/run_table.hpp"
#include "gui/panels/sweep/sweep_chart.hpp"
#include "gui/panels/workbench.hpp"
#include "gui/session/session.hpp"
#include "gui/widgets/theme/words.hpp"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QDockWidget>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QMainWindow>
#include <QPushButton>
#include <QSplitter>
#include <QTreeView>

namespace antenna::gui {
namespace {

QString progressOf(const SweepFolder& sweep) {
    const Results& results = sweep.results();
    const std::uint64_t planned = results.plan().runs().size();
    std::string words = sweep.manifest().title + ": ";
    words += results.runs().size() < planned ? withCommas(results.runs().size()) + " of " : "";
    words += counted(planned, "run");
    words += results.failures().empty() ? "" : ", " + withCommas(results.failures().size()) + " failed";
    return qt(words);
}

} // namespace

SweepPanel::SweepPanel(Workbench& bench, QWidget* parent)
    : QWidget(parent), bench_(bench), summary_(plainLabel()), refresh_(new QPushButton(tr("Refresh"))),
      chart_(new SweepChart(bench.session().catalogue())), table_(new RunTable(this)), runs_(new QTreeView),
      command_(new QLineEdit), runActions_(new QWidget) {
    summary_->setObjectName("sweepSummary");
    summary_->setWordWrap(true);
    summary_->setMinimumWidth(1);
    refresh_->setObjectName("refreshSweep");
    refresh_->setToolTip(tr("Read the runs that have ended since"));
    refresh_->setEnabled(false);
    runs_->setObjectName("sweepRuns");
    runs_->setModel(table_);
    runs_->setRootIsDecorated(false);
    runs_->setUniformRowHeights(true);
    runs_->setAllColumnsShowFocus(true);
    runs_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    runs_->header()->setResizeContentsPrecision(50);
    command_->setObjectName("runCommand");
    command_->setReadOnly(true);
    command_->setPlaceholderText(tr("Choose a run to see its command"));
    auto* copy = new QPushButton(tr("Copy"));
    copy->setObjectName("copyCommand");
    copy->setToolTip(tr("Copy the command that runs it again"));
    auto* openRun = new QPushButton(tr("Open run"));
    openRun->setObjectName("openRun");

    auto* top = new QHBoxLayout;
    top->addWidget(summary_, 1);
    top->addWidget(refresh_);
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->addWidget(chart_);
    splitter->addWidget(runs_);
    splitter->setSizes({700, 300});
    auto* bottom = new QHBoxLayout(runActions_);
    bottom->setContentsMargins({});
    bottom->addWidget(command_, 1);
    bottom->addWidget(copy);
    bottom->addWidget(openRun);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 6, 8, 6);
    column->addLayout(top);
    column->addWidget(splitter, 1);
    column->addWidget(runActions_);

    connect(refresh_, &QPushButton::clicked, this, &SweepPanel::readAgain);
    connect(chart_, &SweepChart::viewChanged, this, [this] { table_->setMetric(chart_->view().metric); });
    connect(chart_, &SweepChart::picked, this, [this](std::size_t combination) {
        if (chooseRun({combination, 0})) {
            openChosenRun();
        }
    });
    connect(chart_, &SweepChart::exportWanted, this, [this] { bench_.exportFigure(*chart_); });
    connect(runs_->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            &SweepPanel::showChosenRun);
    connect(runs_, &QTreeView::activated, this, &SweepPanel::openChosenRun);
    connect(openRun, &QPushButton::clicked, this, &SweepPanel::openChosenRun);
    connect(copy, &QPushButton::clicked, this,
            [this] { QApplication::clipboard()->setText(command_->text()); });
    showChosenRun();
}

void SweepPanel::present(std::shared_ptr<const SweepFolder> sweep, std::optional<SweepView> view) {
    const Results& results = sweep->results();
    const bool again = sweep_ && sweep_->path() == sweep->path() &&
                       sweep_->results().plan().axes == results.plan().axes &&
                       std::ranges::count(results.metrics(), chart_->view().metric) > 0;
    const std::optional<RunKey> chosen = again ? chosenRun() : std::nullopt;
    table_->setResults(&results);
    chart_->present(results, view ? *view : again ? chart_->view() : SweepView::first(results));
    sweep_ = std::move(sweep);
    summary_->setText(progressOf(*sweep_));
    refresh_->setEnabled(true);
    if (!chosen || !chooseRun(*chosen)) {
        showChosenRun();
    }
}

std::optional<RunKey> SweepPanel::chosenRun() const {
    const int row = runs_->currentIndex().row();
    return row < 0 ? std::nullopt : std::optional(table_->runs()[static_cast<std::size_t>(row)]);
}

/// Or the next of its combination. False if there is none.
bool SweepPanel::chooseRun(RunKey run) {
    const auto found = std::ranges::lower_bound(table_->runs(), run);
    if (found == table_->runs().end() || found->combination != run.combination) {
        return false;
    }
    runs_->setCurrentIndex(table_->index(static_cast<int>(found - table_->runs().begin()), 0));
    return true;
}

void SweepPanel::showChosenRun() {
    const std::optional<RunKey> run = chosenRun();
    command_->setText(run ? qt(sweep_->commandFor(*run)) : QString());
    command_->setToolTip(run ? plainTip(command_->text()) : QString());
    command_->setCursorPosition(0);
    runActions_->setEnabled(run.has_value());
}

void SweepPanel::openChosenRun() {
    const std::optional<RunKey> run = chosenRun();
    Session& session = bench_.session();
    try {
        if (run) {
            const Scenario scenario = sweep_->scenarioOf(*run, session.catalogue());
            if (bench_.mayLeave()) {
                session.load(scenario);
            }
        }
    } catch (const std::exception& error) {
        emit session.failed(qt(error.what()));
    }
}

void SweepPanel::readAgain() {
    try {
        present(std::make_shared<const SweepFolder>(SweepFolder::read(sweep_->path())));
    } catch (const std::exception& error) {
        emit bench_.session().failed(qt(error.what()));
    }
}

} // namespace antenna::gui
