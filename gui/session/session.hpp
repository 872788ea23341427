#pragma once

#include "gui/session/playhead.hpp"

#include <QColor>

namespace antenna::gui {

/// What the window has open: the left run, which is the document's, and in a comparison the right one too, on
/// one playhead. A panel takes this and nothing else, and so follows the active run.
class Session : public QObject {
    Q_OBJECT

public:
    explicit Session(const Catalogue& catalogue);

    const Catalogue& catalogue() const { return catalogue_; }
    Playhead& playhead() { return playhead_; }
    OpenRun& active() const { return *active_; }
    OpenRun& left() { return left_; }
    OpenRun& right() { return right_; }
    bool comparing() const { return right_.history() != nullptr; }
    /// Those that have something open, from the left.
    std::vector<OpenRun*> runs();
    /// What tells a run from the other: its strategy, or else its file.
    QString nameOf(const OpenRun& run) const;
    /// Its strategy's, if that tells it from the other.
    QColor colourOf(const OpenRun& run) const;
    /// Makes panels follow this run, which must have something open. They get loaded(), as for a new one.
    void activate(OpenRun& run);

    /// These two end a comparison. On failure they keep what was open.
    bool open(const QString& pathOrName, const Overrides& overrides = {});
    bool load(const Scenario& scenario);
    /// Restarts the left run with an edited scenario, and the right one too if it differs only in strategy.
    bool edit(const Scenario& scenario);
    /// Restarts with another strategy for the active run's followers.
    bool setStrategy(const QString& strategy);
    /// Opens the left run's scenario on the right, with this strategy. Edits and pokes then go to both.
    bool compareWithStrategy(const QString& strategy);
    /// Opens a recording, or another scenario, on the right.
    bool compareWithFile(const QString& pathOrName, const Overrides& overrides = {});
    void stopComparing();
    /// Adds an event, given without its `tick`, as Playhead::poke() does.
    void poke(const Json& event);

    /// Restarts every live run with one new seed.
    void reseed();
    /// Pauses, and writes the active run's history as a recording. `keepGoing` gets the share done, and can
    /// cancel. Returns whether the file was written.
    bool saveRecording(const QString& path, const std::function<bool(double)>& keepGoing = {});

    // The active run's, as OpenRun and Playhead describe them

    bool live() const { return active_->live(); }
    const Scenario* scenario() const { return active_->scenario(); }
    const std::shared_ptr<const History>& history() const { return active_->history(); }
    const std::shared_ptr<const Frame>& frame() const { return active_->frame(); }
    Tick tick() const { return active_->tick(); }
    Tick finalTick() const { return active_->ticks().last; }
    const Selection& selection() const { return active_->selection(); }
    void selectAgents(std::vector<AgentId> agents) { active_->selectAgents(std::move(agents)); }
    void selectMessage(const std::optional<LogRow>& message) { active_->selectMessage(message); }
    void selectGap(const std::optional<Gap>& gap) { active_->selectGap(gap); }

    void runUntil(Playhead::Condition condition) { playhead_.runUntil(*active_, std::move(condition)); }

signals:
    void loaded(antenna::gui::LoadCause cause);
    void scenarioChanged();
    void historyChanged();
    void historyCut(antenna::Tick last);
    void frameChanged();
    void selectionChanged();
    /// A comparison has begun or ended, or its right run has been replaced.
    void comparisonChanged();
    /// These two come from every run, and any panel may emit them. The window shows them above the world.
    void failed(const QString& message);
    void noted(const QString& message);

private:
    /// Ends a comparison once the left run has been replaced.
    bool openAlone(const std::function<bool()>& replace);

    const Catalogue& catalogue_;
    OpenRun left_;
    OpenRun right_;
    /// Whether the right run is the left one's scenario with another strategy.
    bool twins_ = false;
    Playhead playhead_;
    OpenRun* active_ = nullptr;
    /// From the active run's signals to these.
    std::vector<QMetaObject::Connection> forwarded_;
};

} // namespace antenna::gui
