#include "gui/panels/sweep/experiment_panel.hpp"

#include "core/base/output_file.hpp"
#include "core/base/shell.hpp"
#include "core/base/stop.hpp"
#include "core/base/text.hpp"
#include "core/base/text_file.hpp"
#include "gui/panels/panels.hpp"
#include "gui/panels/sweep/experiment_form.hpp"
#include "gui/panels/sweep/sweep_chart.hpp"
#include "gui/panels/sweep/sweep_panel.hpp"
#include "gui/panels/workbench.hpp"
#include "gui/session/session.hpp"
#include "gui/widgets/theme/words.hpp"

#include <QAction>
#include <QDeadlineTimer>
#include <QDockWidget>
#include <QLabel>
#include <QMainWindow>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QTabWidget>
#include <QVBoxLayout>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace antenna::gui {
namespace {

/// Reads the folder now and then, on the sweep's own threads.
struct FolderWatcher final : Monitor {
    void warn(const std::string& text) override { warnings << "warning: " + qt(text); }
    void begin(const char* /*unit*/, std::uint64_t /*total*/) override { show(); }
    bool stopped() override { return isStopped(); }

    void advance(std::uint64_t /*done*/) override {
        if (due.hasExpired()) {
            QElapsedTimer reading;
            reading.start();
            show();
            due.setRemainingTime(200 + 20 * reading.elapsed());
        }
    }

    std::function<void()> show;
    std::function<bool()> isStopped;
    QStringList warnings;
    QDeadlineTimer due;
};

/// Never over another experiment's.
void saveScenarioOnce(const std::filesystem::path& file, const std::string& text) {
    if (std::filesystem::exists(file) && readFile(file, limits::scenarioBytes, "a scenario") != text) {
        throw InputError(Problem{.source = file.parent_path().string(),
                                 .text = "holds another experiment; choose another folder"});
    }
    std::filesystem::create_directories(file.parent_path());
    saveFile(file, text);
}

} // namespace

std::string ExperimentPanel::Job::command() const {
    std::string line = "antenna sweep " + shellWord(request.source);
    for (const std::string& option : varied) {
        line += " --vary " + shellWord(option);
    }
    line +=
        fmt::format(" --seeds {} --out {}", request.plan.seeds.count, shellWord(request.folder->string()));
    if (const auto& controller = request.controller) {
        line += " --controller " + shellWord(controller->command);
        line += controller->timeout != Controller().timeout
                    ? fmt::format(" --controller-timeout {}", controller->timeout)
                    : "";
    }
    return line;
}

ExperimentPanel::ExperimentPanel(Workbench& bench)
    : bench_(bench), tabs_(new QTabWidget), form_(new ExperimentForm), results_(new SweepPanel(bench)),
      command_(new QPlainTextEdit), run_(new QPushButton(tr("Run"))), stop_(new QPushButton),
      progress_(new QProgressBar) {
    command_->setObjectName("sweepCommand");
    command_->setReadOnly(true);
    command_->setMaximumHeight(6 * fontMetrics().height());
    run_->setObjectName("runSweep");
    stop_->setObjectName("stopSweep");
    progress_->setObjectName("sweepProgress");
    progress_->setFormat(tr("%v of %m runs"));

    auto* setUp = new QWidget;
    auto* steps = new QVBoxLayout(setUp);
    steps->addWidget(form_);
    steps->addWidget(run_, 0, Qt::AlignRight);
    steps->addWidget(plainLabel(tr("This command does the same:")));
    steps->addWidget(command_);
    steps->addStretch();
    tabs_->setDocumentMode(true);
    tabs_->addTab(setUp, tr("Set up"));
    tabs_->addTab(results_, tr("Results"));
    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(8, 0, 8, 4);
    bar->addWidget(progress_, 1);
    bar->addWidget(stop_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(tabs_, 1);
    column->addLayout(bar);

    Session& session = bench.session();
    connect(&session.left(), &OpenRun::loaded, this, &ExperimentPanel::followScenario);
    connect(&session.left(), &OpenRun::scenarioChanged, this, &ExperimentPanel::followScenario);
    connect(form_, &ExperimentForm::changed, this, &ExperimentPanel::showState);
    connect(run_, &QPushButton::clicked, this, [this] {
        // More seeds carry on in the same folder, but another experiment needs its own.
        const Job wanted = jobAsSetUp();
        if (job_ && job_->request.folder == wanted.request.folder && SweepFolder::isAt(form_->folder()) &&
            (job_->varied != wanted.varied || job_->unsaved != wanted.unsaved)) {
            form_->suggestFolder();
        }
        start(jobAsSetUp());
    });
    connect(stop_, &QPushButton::clicked, this,
            [this] { task_.running() ? stopping_->store(true) : start(Job(*job_)); });
    connect(&task_, &BackgroundTask::failed, &session, &Session::failed);
    connect(&task_, &BackgroundTask::finished, this, &ExperimentPanel::showState);
    showState();
}

void ExperimentPanel::showResults() {
    tabs_->setCurrentWidget(results_);
}

void ExperimentPanel::showEvent(QShowEvent* /*event*/) {
    followScenario();
}

void ExperimentPanel::followScenario() {
    if (const Scenario* scenario = bench_.session().left().scenario(); scenario != nullptr && isVisible()) {
        const ScenarioSource& source = scenario->source();
        try {
            isSaved_ = !std::filesystem::is_other(source.file) &&
                       (!source.file.empty() || scenario->catalogue().scenario(source.name) != nullptr) &&
                       Scenario::open(source.name, scenario->catalogue()).resolved() == scenario->resolved();
        } catch (const InputError&) {
            isSaved_ = false;
        }
        form_->offer(*scenario);
    }
    showState();
}

ExperimentPanel::Job ExperimentPanel::jobAsSetUp() const {
    const Scenario& scenario = *bench_.session().left().scenario();
    Job job{{{}, {.seeds = form_->seeds()}, {}, form_->folder()}, form_->varied()};
    job.request.source = isSaved_ ? scenario.source().name : (form_->folder() / "edited.json").string();
    if (!isSaved_) {
        job.unsaved = prettyJson(scenario.writtenDocument().movedTo(form_->folder()).json);
    }
    if (const QString command = bench_.option("controller"); !command.isEmpty()) {
        job.request.controller = {
            command.toStdString(),
            parseNumber(bench_.option("controller-timeout").toStdString()).value_or(Controller().timeout)};
    }
    return job;
}

void ExperimentPanel::start(const Job& job) {
    job_ = job;
    stopping_ = std::make_shared<std::atomic<bool>>(false);
    progress_->setRange(0, 0);
    task_.start([this, job, stopping = stopping_,
                 catalogue = &bench_.session().catalogue()](const BackgroundTask::Reply& reply) {
        SweepRequest request = job.request;
        std::ranges::transform(job.varied, std::back_inserter(request.plan.axes), antenna::Axis::parse);
        FolderWatcher watcher;
        watcher.isStopped = [&] { return *stopping || reply.cancelled(); };
        watcher.show = [&, first = true]() mutable {
            const auto sweep = std::make_shared<const SweepFolder>(SweepFolder::read(*request.folder));
            reply.post([this, sweep, planned = sweep->results().plan().runs().size(),
                        began = std::exchange(first, false)] {
                results_->present(sweep);
                progress_->setRange(0, static_cast<int>(planned));
                progress_->setValue(static_cast<int>(sweep->results().runs().size()));
                if (began) {
                    showResults();
                }
            });
        };
        if (job.unsaved) {
            saveScenarioOnce(request.source, *job.unsaved);
        }
        try {
            Sweep(request, *catalogue, watcher).run();
        } catch (const Stopped&) {
            watcher.warnings.clear();
        }
        watcher.show();
        if (!watcher.warnings.empty()) {
            reply.post([this, text = watcher.warnings.join('\n')] { bench_.offer(text, {}); });
        }
    });
    showState();
}

void ExperimentPanel::showState() {
    const bool live = bench_.session().left().live() && isVisible();
    form_->setEnabled(live);
    run_->setEnabled(live && !task_.running() && !form_->folder().empty());
    command_->setPlainText(live ? qt(jobAsSetUp().command())
                                : tr("Open a scenario to set up a sweep of it."));
    const bool unfinished =
        task_.running() || (job_ && progress_->maximum() > 0 && progress_->value() < progress_->maximum());
    progress_->setVisible(unfinished);
    stop_->setVisible(unfinished);
    stop_->setText(task_.running() ? tr("Stop") : tr("Carry on"));
}

void addExperiments(Workbench& bench) {
    auto* panel = new ExperimentPanel(bench);
    QDockWidget* dock = bench.addPanel(ExperimentPanel::tr("Sweep"), panel, Workbench::Place::Left, false);
    const auto bringOut = [&bench, panel, dock] {
        bringForward(dock);
        bench.mainWindow().resizeDocks({dock}, {std::max(dock->width(), panel->sizeHint().width())},
                                       Qt::Horizontal);
    };
    QAction* sweep = makeAction(bench, "sweep", ExperimentPanel::tr("S&weep…"), "", bringOut);
    sweep->setIconText(ExperimentPanel::tr("Sweep"));
    sweep->setToolTip(ExperimentPanel::tr("Run it over many values, strategies and seeds"));
    bench.addToMenu(Workbench::Menu::Run, nullptr);
    bench.addToMenu(Workbench::Menu::Run, sweep);
    bench.addToToolBar(nullptr);
    bench.addToToolBar(sweep);
    bench.addPicture("sweep", ExperimentPanel::tr("Sweep plot"), panel->results().chart());
    bench.addOpener([&bench, panel, bringOut, first = true](const QString& name) mutable {
        // The command line's choices are for the folder that it names.
        const bool asked = std::exchange(first, false);
        const std::filesystem::path path = pathOf(name);
        const std::filesystem::path folder = path.filename() == SweepFolder::manifestFile
                                                 ? std::filesystem::absolute(path).parent_path()
                                                 : path;
        if (!SweepFolder::isAt(folder)) {
            return false;
        }
        const auto read = std::make_shared<const SweepFolder>(SweepFolder::read(folder));
        panel->results().present(
            read,
            asked ? SweepView::asked(read->results(), [&](const char* flag) { return bench.option(flag); })
                  : SweepView::first(read->results()));
        panel->showResults();
        bringOut();
        return true;
    });
}

} // namespace antenna::gui
