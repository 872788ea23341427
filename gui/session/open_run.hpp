#pragma once

#include "core/history/message_log.hpp"
#include "core/history/presentation.hpp"
#include "gui/session/live_run.hpp"
#include "gui/session/summary.hpp"
#include "gui/session/worker_thread.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <functional>

namespace antenna::gui {

/// What the user has chosen. Every panel shows the same one.
struct Selection {
    /// In the order chosen. The inspector shows the last, and the view can follow it.
    std::vector<AgentId> agents;
    /// One row of the message log. With `to` as `nobody`, the world marks every copy of a broadcast.
    std::optional<LogRow> message;
    std::optional<Gap> gap;

    /// The last agent chosen, or `nobody`.
    AgentId agent() const { return agents.empty() ? nobody : agents.back(); }
};

/// How a newly loaded run is related to the one before.
enum class LoadCause {
    Opened,    ///< another file: forget everything
    Edited,    ///< the same document, changed: keep the camera and the selected agents
    Restarted, ///< from tick 0 again, maybe with another seed or strategy
    Switched,  ///< another of the session's runs has become the active one
};

/// One live run or recording, the frame of it that is shown, and what is selected in it. A Playhead chooses
/// that frame. It belongs to the window's thread; the simulation runs on another, so a tick that has not been
/// run yet arrives later, with frameChanged(). Nothing here throws: failures come as failed().
class OpenRun : public QObject {
    Q_OBJECT

public:
    OpenRun();

    /// Opens a scenario, a built-in name, a track file or a recording. On failure it keeps what was open.
    bool open(const QString& pathOrName, const Catalogue& catalogue, const Overrides& overrides = {});
    /// Starts a live run, paused at tick 0. On failure it keeps what was open.
    bool load(const Scenario& scenario, LoadCause cause = LoadCause::Opened);
    /// The same for what `make` gives, which may throw.
    bool start(const std::function<PokedScenario()>& make, LoadCause cause);
    /// Leaves nothing open, and emits only closed().
    void close();
    /// Settles the messages in flight, so that the history can be saved once the playhead's work is done.
    void conclude();

    /// Whether a simulation is behind the frames, which can be poked and restarted.
    bool live() const { return scenario_.has_value(); }
    /// The live run's scenario, with its seed and pokes so far. Null for a recording, or with nothing open.
    const Scenario* scenario() const { return live() ? &*scenario_ : nullptr; }
    /// Every tick so far. Null with nothing open. Ask again after loaded(): it is replaced then. While a live
    /// run is playing it may be a few ticks ahead of frame().
    const std::shared_ptr<const History>& history() const { return history_; }
    /// The same scenario, with its pokes apart. Only for a live run.
    const PokedScenario& poked() const { return *poked_; }
    /// The resolved scenario, of a recording too.
    const Json& played() const { return live() ? scenario_->resolved() : recorded_; }
    /// As strategiesOf() gives them.
    const QString& strategy() const { return strategy_; }
    const std::vector<EventMark>& eventMarks() const { return eventMarks_; }
    const std::vector<Caption>& captions() const { return captions_; }
    QString title() const { return title_; }
    /// The path or built-in name that was opened.
    QString source() const { return source_; }
    /// Of the whole run; empty until it has ended.
    QString fingerprint() const;
    /// Every tick that the run has or will have.
    TickRange ticks() const;

    /// The shown one. Null only with nothing open. Frames of big worlds lack some Detail.
    const std::shared_ptr<const Frame>& frame() const { return frame_; }
    /// -1 with nothing open.
    Tick tick() const { return frame_ != nullptr ? frame_->tick : -1; }
    /// The agent's account on the shown tick, or null. Big worlds keep only those of selected agents.
    const Account* accountOf(AgentId agent) const;

    const Selection& selection() const { return selection_; }
    /// These three do not move the shown tick.
    void selectAgents(std::vector<AgentId> agents);
    void selectMessage(const std::optional<LogRow>& message);
    void selectGap(const std::optional<Gap>& gap);

signals:
    /// There is a new history, and its first frame is shown. historyChanged() and frameChanged() follow.
    void loaded(antenna::gui::LoadCause cause);
    /// A poke was accepted or the run made longer, so scenario() has changed.
    void scenarioChanged();
    /// Ticks were added or dropped; at most about 60 times a second.
    void historyChanged();
    /// A poke after a rewind dropped every tick after this one. historyChanged() follows.
    void historyCut(antenna::Tick last);
    /// frame() or accountOf() has changed; at most about 60 times a second.
    void frameChanged();
    void selectionChanged();
    /// Play cannot go on: the run has failed, or is about to be replaced.
    void interrupted();
    void closed();
    /// Plain text, as the command line would print it.
    void failed(const QString& message);
    void noted(const QString& message);

private:
    friend class Playhead;

    /// Replaces what is open. `run` is null for a recording.
    void adopt(std::shared_ptr<const History> past, std::unique_ptr<LiveRun> run, LoadCause cause);
    /// On the tick after `last`, or else after the newest.
    void poke(const Json& event, std::optional<Tick> last);
    void lengthen(Tick count);
    /// On the simulation's thread: tells the window's of a changed scenario, and of ticks that were dropped.
    void postScenario(std::optional<Tick> cutAfter);
    void summarise();
    void forgetAfter(Tick last);
    void watchSelection();
    /// The nearest tick that is this run's.
    Tick nearest(Tick wanted) const { return std::clamp(wanted, ticks().first, ticks().last); }
    /// Sets the thread to bring the nearest tick into the history.
    void runTo(Tick goal);
    /// On the simulation's thread. Returns false if the history has the goal already.
    bool stepToward(Tick goal);
    void announceHistory();
    /// Shows the nearest tick, if the history has it. Returns false if it could not be read.
    bool show(Tick wanted);

    QString title_;
    QString source_;
    QString strategy_;
    std::vector<EventMark> eventMarks_;
    std::vector<Caption> captions_;
    Json recorded_;
    std::shared_ptr<const History> history_;
    /// The window thread's copies of the live run's.
    std::optional<PokedScenario> poked_;
    std::optional<Scenario> scenario_;
    Selection selection_;
    std::shared_ptr<const Frame> frame_;
    /// Of the shown tick, where the frame lacks them.
    std::vector<Account> lateAccounts_;
    TickRange announcedTicks_;
    std::uint64_t announcedRevision_ = 0;
    /// Only the simulation's thread uses it, which is why that ends first.
    std::unique_ptr<LiveRun> live_;
    WorkerThread thread_;
};

} // namespace antenna::gui
