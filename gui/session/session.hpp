#pragma once

#include "gui/session/playhead.hpp"

namespace antenna::gui {

/// The runs that the window has open, on one playhead. A panel takes this and nothing else, and so follows
/// the active run; what shows one run whichever is active, as a world view does, takes that OpenRun.
class Session : public QObject {
    Q_OBJECT

public:
    /// It starts with one run, which is active and has nothing open.
    explicit Session(const Catalogue& catalogue);

    const Catalogue& catalogue() const { return catalogue_; }
    Playhead& playhead() { return playhead_; }
    OpenRun& active() const { return *active_; }
    /// Another run on the same playhead, with nothing open yet.
    OpenRun& addRun();
    /// Makes panels follow this run, which must have something open. They get loaded(), as for a new one.
    void activate(OpenRun& run);

    /// Restarts every live run with one new seed.
    void reseed();
    /// Pauses, and writes the active run's history as a recording. `keepGoing` gets the share done, and can
    /// cancel. Returns whether the file was written.
    bool saveRecording(const QString& path, const std::function<bool(double)>& keepGoing = {});

    // The active run's, as OpenRun and Playhead describe them

    bool open(const QString& pathOrName, const Overrides& overrides = {}) {
        return active_->open(pathOrName, catalogue_, overrides);
    }
    bool load(const Scenario& scenario) { return active_->load(scenario); }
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
    void poke(const Json& event) { playhead_.poke(*active_, event); }
    void runUntil(Playhead::Condition condition) { playhead_.runUntil(*active_, std::move(condition)); }

signals:
    void loaded(antenna::gui::LoadCause cause);
    void scenarioChanged();
    void historyChanged();
    void historyCut(antenna::Tick last);
    void frameChanged();
    void selectionChanged();
    /// These two come from every run, and any panel may emit them. The window shows them above the world.
    void failed(const QString& message);
    void noted(const QString& message);

private:
    const Catalogue& catalogue_;
    std::list<OpenRun> runs_;
    Playhead playhead_;
    OpenRun* active_ = nullptr;
    /// From the active run's signals to these.
    std::vector<QMetaObject::Connection> forwarded_;
};

} // namespace antenna::gui
