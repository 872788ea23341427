#pragma once

#include "gui/session/open_run.hpp"

#include <QElapsedTimer>
#include <QTimer>

#include <list>

namespace antenna::gui {

/// The clock of one or more runs. They all show the same tick, so it waits for the slowest; a run that ends
/// before the others stays on its last. Loading any of them pauses it at that run's first tick.
class Playhead : public QObject {
    Q_OBJECT

public:
    /// It is called on the simulation's thread, so it must own all that it uses.
    using Condition = std::function<bool(const Frame&)>;

    Playhead();
    /// The run must have nothing open yet, and last as long as the playhead is used.
    void add(OpenRun& run);

    /// The shown tick, and the last that any run has or will have; -1 with nothing open.
    Tick tick() const;
    Tick finalTick() const;

    void play();
    /// Also gives up a runUntil() or a long seek().
    void pause();
    bool playing() const { return playing_; }
    /// These three pause.
    void step();
    void back() { seek(tick() - 1); }
    /// Shows a tick of the history at once. Any other is run to first, from the start if need be.
    void seek(Tick wanted);
    /// Plays at full speed from the next tick, and pauses on the run's first frame that meets the condition.
    void runUntil(OpenRun& run, Condition condition);
    /// Ticks a second; infinity for as fast as it can.
    void setSpeed(double ticksPerSecond);
    double speed() const { return speed_; }

    /// Whether live runs are made longer whenever play reaches their end.
    void setEndless(bool endless) { endless_ = endless; }
    bool endless() const { return endless_; }

    using Change = std::function<PokedScenario(const PokedScenario&)>;
    /// Back to tick 0: live runs start afresh with their pokes, after `change` if it is given.
    void restart(const Change& change = {});
    /// Gives each run the event that `eventFor` has for it, if not null, on the tick after the shown one.
    /// After a rewind it first drops the later ticks and pokes. Runs answer with scenarioChanged() or
    /// failed().
    void poke(const std::function<Json(const OpenRun&)>& eventFor);

    /// Whether a simulation still owes an answer to something asked of it.
    bool busy() const;
    /// Handles events until none does, and play has ended: for exports and tests.
    void finishWork();

signals:
    void playingChanged(bool playing);
    void speedChanged(double ticksPerSecond);
    /// runUntil() found its frame, which is now shown.
    void conditionMet();

private:
    /// A runUntil() under way. Both threads use it.
    struct Search {
        OpenRun* run = nullptr;
        Condition condition;
        /// The last tick that was looked at.
        std::atomic<Tick> reached = 0;
        std::atomic<bool> met = false;
    };

    /// The last tick that every run is ready to show.
    Tick newest() const;
    bool threadsBusy() const;
    bool goesOnAtTheEnd() const;
    /// Makes a tick the one to show as soon as the histories have it.
    void setGoal(Tick wanted);
    void setPlaying(bool now);
    /// Gives up play, search and goal, without waiting for the threads.
    void halt();
    /// Moves the goal on by the time that has passed.
    void keepPace();
    /// Takes in what the threads have done, and shows the nearest tick to the goal.
    void catchUp();

    /// Those that have something open. A signal may add to them, which must not upset a loop.
    std::list<OpenRun*> runs_;
    Tick goal_ = -1;
    bool playing_ = false;
    bool endless_ = false;
    double speed_ = 30;
    double ticksOwed_ = 0;
    QElapsedTimer sincePaced_;
    QTimer timer_;
    std::shared_ptr<Search> search_;
};

} // namespace antenna::gui
