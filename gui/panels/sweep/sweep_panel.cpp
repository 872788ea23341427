#include "gui/panels/sweep/sweep_panel.hpp"

#include "core/base/text.hpp"
#include "gui/panels/panels.hpp"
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

/// The place of `name` among `names`, or nothing for no name. Throws InputError.
std::optional<std::size_t> placeAmong(const std::vector<std::string>& names, const std::string& name,
                                      const char* flag) {
    if (name.empty()) {
        return std::nullopt;
    }
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) {
        throw InputError(
            Problem{.source = flag, .text = "the sweep has no " + inQuotes(name) + suggestion(name, names)});
    }
    return found - names.begin();
}

QString progressOf(const SweepFolder& sweep) {
    const Results& results = sweep.results();
    const std::uint64_t planned = results.plan().combinations() * results.plan().seeds.count;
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
    connect(chart_, &SweepChart::picked, this, &SweepPanel::chooseFirstRunWith);
    connect(runs_->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            &SweepPanel::showChosenRun);
    connect(runs_, &QTreeView::activated, this, &SweepPanel::openChosenRun);
    connect(openRun, &QPushButton::clicked, this, &SweepPanel::openChosenRun);
    connect(copy, &QPushButton::clicked, this,
            [this] { QApplication::clipboard()->setText(command_->text()); });
    showChosenRun();
}

void SweepPanel::open(const std::filesystem::path& folder, const std::string& metric,
                      const std::string& against) {
    auto sweep = std::make_unique<const SweepFolder>(SweepFolder::read(folder));
    const Results& results = sweep->results();
    std::vector<std::string> paths;
    std::ranges::transform(results.plan().axes, std::back_inserter(paths), &antenna::Axis::path);
    const bool byBytes =
        against == SweepView::bytesMetric && placeAmong(results.metrics(), against, "--against");
    SweepView view = SweepView::first(results, placeAmong(paths, byBytes ? "" : against, "--against"));
    view.byBytes = byBytes;
    if (placeAmong(results.metrics(), metric, "--metric")) {
        view.metric = metric;
    }
    const bool again =
        sweep_ && sweep_->path() == sweep->path() && sweep_->results().plan().axes == results.plan().axes;
    if (again && std::ranges::count(results.metrics(), chart_->view().metric) > 0) {
        view = chart_->view();
    }
    table_->setResults(&results);
    chart_->present(results, view);
    sweep_ = std::move(sweep);
    summary_->setText(progressOf(*sweep_));
    refresh_->setEnabled(true);
    showChosenRun();
}

std::optional<RunKey> SweepPanel::chosenRun() const {
    const int row = runs_->currentIndex().row();
    return row < 0 ? std::nullopt : std::optional(table_->runs()[static_cast<std::size_t>(row)]);
}

void SweepPanel::chooseFirstRunWith(std::size_t value) {
    const SweepPlan& plan = sweep_->results().plan();
    const SweepView& view = chart_->view();
    std::vector<std::size_t> choices;
    std::ranges::transform(view.held, std::back_inserter(choices),
                           [](const auto& held) { return held.value_or(0); });
    choices[view.across] = value;
    const RunKey first{plan.combinationOf(choices), 0};
    const auto found = std::ranges::lower_bound(table_->runs(), first);
    if (found != table_->runs().end() && found->combination == first.combination) {
        runs_->setCurrentIndex(table_->index(static_cast<int>(found - table_->runs().begin()), 0));
    }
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
        open(sweep_->path());
    } catch (const std::exception& error) {
        emit bench_.session().failed(qt(error.what()));
    }
}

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
