#pragma once

#include "core/jobs/jobs.hpp"
#include "gui/session/worker_thread.hpp"

#include <QWidget>

class QPlainTextEdit;
class QProgressBar;
class QPushButton;
class QTabWidget;

namespace antenna::gui {

class ExperimentForm;
class SweepPanel;
class Workbench;

/// Sets up a sweep of the open scenario, runs it beside the window, and shows its results as they come.
class ExperimentPanel : public QWidget {
    Q_OBJECT

public:
    explicit ExperimentPanel(Workbench& bench);

    SweepPanel& results() { return *results_; }
    void showResults();
    QSize sizeHint() const override { return {520, 600}; }

protected:
    void showEvent(QShowEvent* event) override;

private:
    /// All that a sweep needs, so that it can carry on whatever is opened meanwhile.
    struct Job {
        SweepRequest request;
        std::vector<std::string> varied;
        /// The scenario's text, if no file has it as it is. It is then saved as the request's source.
        std::optional<std::string> unsaved;

        std::string command() const;
    };

    void followScenario();
    Job jobAsSetUp() const;
    void start(const Job& job);
    void showState();

    Workbench& bench_;
    QTabWidget* tabs_;
    ExperimentForm* form_;
    SweepPanel* results_;
    QPlainTextEdit* command_;
    QPushButton* run_;
    QPushButton* stop_;
    QProgressBar* progress_;
    /// Whether its source gives the open scenario.
    bool isSaved_ = false;
    std::optional<Job> job_;
    std::shared_ptr<std::atomic<bool>> stopping_;
    BackgroundTask task_;
};

} // namespace antenna::gui
