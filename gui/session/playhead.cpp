#include "gui/session/playhead.hpp"

#include "core/base/types.hpp"

#include <QCoreApplication>

#include <algorithm>
#include <cmath>
#include <utility>

namespace antenna::gui {

using namespace std::chrono_literals;

namespace {

/// What full speed means for ticks that have been run already.
constexpr double fullReplaySpeed = 3000;
/// A run that cannot keep pace is never asked to make up for more than this many seconds.
constexpr double longestLag = 0.1;

} // namespace

Playhead::Playhead() {
    timer_.setTimerType(Qt::PreciseTimer);
    timer_.setInterval(16);
    connect(&timer_, &QTimer::timeout, this, [this] {
        keepPace();
        catchUp();
    });
}

void Playhead::add(OpenRun& run) {
    connect(&run.thread_, &WorkerThread::idle, this, &Playhead::catchUp);
    connect(&run, &OpenRun::interrupted, this, &Playhead::halt);
    connect(&run, &OpenRun::closed, this, [this, &run] {
        runs_.remove(&run);
        halt();
        setGoal(tick());
    });
    connect(&run, &OpenRun::loaded, this, [this, &run] {
        if (std::ranges::count(runs_, &run) == 0) {
            runs_.push_back(&run);
        }
        setGoal(run.tick());
        for (OpenRun* other : runs_) {
            other->show(goal_);
        }
    });
}

Tick Playhead::tick() const {
    Tick shown = -1;
    for (const OpenRun* run : runs_) {
        // A recording that begins later waits on its first tick.
        if (run->tick() > run->ticks().first || run->tick() <= goal_) {
            shown = std::max(shown, run->tick());
        }
    }
    return shown;
}

Tick Playhead::finalTick() const {
    Tick last = -1;
    for (const OpenRun* run : runs_) {
        last = std::max(last, run->ticks().last);
    }
    return last;
}

Tick Playhead::newest() const {
    Tick ready = finalTick();
    for (const OpenRun* run : runs_) {
        if (const Tick held = run->history()->ticks().last; held < run->ticks().last) {
            ready = std::min(ready, held);
        }
    }
    return ready;
}

bool Playhead::threadsBusy() const {
    return std::ranges::any_of(runs_, [](const OpenRun* run) { return run->thread_.busy(); });
}

bool Playhead::goesOnAtTheEnd() const {
    return endless_ && finalTick() + 1 < limits::ticks && std::ranges::all_of(runs_, &OpenRun::live);
}

void Playhead::setGoal(Tick wanted) {
    Tick first = finalTick();
    for (OpenRun* run : runs_) {
        first = std::min(first, run->ticks().first);
        if (search_ == nullptr || search_->run != run) {
            run->runTo(wanted);
        }
    }
    goal_ = std::clamp(wanted, first, finalTick());
    if (!timer_.isActive()) {
        timer_.start();
    }
}

void Playhead::setPlaying(bool now) {
    if (playing_ != now) {
        playing_ = now;
        ticksOwed_ = 0;
        sincePaced_.start();
        timer_.start();
        emit playingChanged(now);
    }
}

void Playhead::halt() {
    if (search_ != nullptr) {
        goal_ = std::exchange(search_, nullptr)->reached;
    }
    goal_ = std::min(goal_, newest());
    for (OpenRun* run : runs_) {
        run->thread_.setTask({});
        if (run->nearest(goal_) < run->history()->ticks().first) {
            goal_ = run->tick();
        }
    }
    setPlaying(false);
}

void Playhead::keepPace() {
    if (!playing_ || search_ != nullptr) {
        return;
    }
    const double seconds = std::min(static_cast<double>(sincePaced_.nsecsElapsed()) * 1e-9, longestLag);
    sincePaced_.start();
    const double rate =
        std::isinf(speed_) ? fullReplaySpeed : 1 / secondsOfTick(runs_.front()->captions(), goal_, speed_);
    ticksOwed_ += rate * seconds;
    const auto due = static_cast<Tick>(ticksOwed_);
    ticksOwed_ -= due;

    const Tick ready = newest();
    const Tick next = std::isinf(speed_) && goal_ + due > ready
                          ? finalTick()
                          : std::min(goal_ + due, ready + 2 + static_cast<Tick>(rate * longestLag));
    if (next != goal_) {
        setGoal(next);
    }
}

void Playhead::catchUp() {
    for (OpenRun* run : runs_) {
        run->thread_.deliver();
    }
    // Asked first, so that whatever the threads did before they fell idle is seen below.
    const bool idle = !threadsBusy();
    const std::shared_ptr<Search> search = search_;
    if (search != nullptr && search->reached != goal_) {
        setGoal(search->reached);
    }
    const Tick ready = newest();
    // Any of these signals may move the goal, or lead to something else being opened.
    for (OpenRun* run : runs_) {
        run->announceHistory();
    }
    for (OpenRun* run : runs_) {
        if (!run->show(std::min(goal_, ready))) {
            setGoal(run->tick());
        }
    }

    if (search != nullptr && search == search_ && idle && ready >= goal_) {
        halt();
        if (search->met) {
            emit conditionMet();
        } else {
            emit search->run->noted("The run ended before that happened.");
        }
    } else if (search_ == nullptr && tick() == finalTick()) {
        if (!playing_ || !goesOnAtTheEnd()) {
            setPlaying(false);
        } else if (!threadsBusy()) {
            for (OpenRun* run : runs_) {
                run->lengthen(std::min(2 * (finalTick() + 1), limits::ticks));
            }
        }
    }
    if (!playing_ && !threadsBusy()) {
        timer_.stop();
    }
}

void Playhead::play() {
    if (runs_.empty() || playing_) {
        return;
    }
    if (tick() == finalTick() && !goesOnAtTheEnd()) {
        seek(0);
        if (tick() == finalTick()) {
            restart();
        }
    }
    setGoal(tick());
    setPlaying(true);
}

void Playhead::pause() {
    for (OpenRun* run : runs_) {
        run->thread_.setTask({});
        // Stopping on the newest tick spares the next poke from having to run everything again.
        run->thread_.waitUntilIdle(100ms);
    }
    halt();
    catchUp();
}

void Playhead::step() {
    if (playing_) {
        pause();
    }
    seek(goal_ + 1);
}

void Playhead::seek(Tick wanted) {
    search_.reset();
    setPlaying(false);
    setGoal(wanted);
    catchUp();
}

void Playhead::runUntil(OpenRun& run, Condition condition) {
    if (run.history() == nullptr) {
        return;
    }
    pause();
    search_ = std::make_shared<Search>();
    search_->run = &run;
    search_->condition = std::move(condition);
    search_->reached = run.tick();
    run.thread_.setTask([&run, search = search_, last = run.ticks().last] {
        const Tick next = search->reached + 1;
        if (next > last || run.stepToward(next)) {
            return next <= last;
        }
        const auto candidate = run.history()->frame(next);
        search->met = candidate != nullptr && search->condition(*candidate);
        search->reached = next;
        return !search->met;
    });
    setPlaying(true);
}

void Playhead::setSpeed(double ticksPerSecond) {
    if (ticksPerSecond > 0 && ticksPerSecond != speed_) {
        speed_ = ticksPerSecond > 1e6 ? INFINITY : ticksPerSecond;
        emit speedChanged(speed_);
    }
}

void Playhead::restart(const Change& change) {
    if (std::ranges::none_of(runs_, &OpenRun::live)) {
        seek(0);
        return;
    }
    const bool wasPlaying = playing_ && search_ == nullptr;
    pause();
    const auto restarted = [&](OpenRun* run) {
        return !run->live() ||
               run->start([&] { return change ? change(run->poked()) : run->poked(); }, LoadCause::Restarted);
    };
    if (std::ranges::all_of(runs_, restarted) && wasPlaying) {
        play();
    }
}

void Playhead::poke(const std::function<Json(const OpenRun&)>& eventFor) {
    Tick held = -1;
    for (const OpenRun* run : runs_) {
        held = std::max(held, run->history()->ticks().last);
    }
    // While a run is on its way to a later tick, the shown one is only the last that happened to be drawn.
    const bool rewound = goal_ < held && search_ == nullptr;
    // Runs that are compared get it on one tick, though one of them is ahead.
    const std::optional<Tick> last = rewound            ? std::optional(tick())
                                     : runs_.size() > 1 ? std::optional(held)
                                                        : std::nullopt;
    for (OpenRun* run : runs_) {
        if (const Json event = run->live() ? eventFor(*run) : Json(); !event.is_null()) {
            run->poke(event, last);
        }
    }
    if (rewound) {
        // Nothing else is running then, and no tick that is about to be dropped may be shown meanwhile.
        for (OpenRun* run : runs_) {
            run->thread_.setTask({});
            while (!run->thread_.waitUntilIdle(100ms)) {
            }
        }
        goal_ = tick();
        catchUp();
    }
}

bool Playhead::busy() const {
    return threadsBusy() || std::ranges::any_of(runs_, [this](const OpenRun* run) {
               const Tick due = run->nearest(std::min(goal_, newest()));
               return run->tick() != due && run->history()->ticks().contains(due);
           });
}

void Playhead::finishWork() {
    while (busy() || playing_) {
        const auto idle = [](const OpenRun* run) { return run->thread_.waitUntilIdle(20ms); };
        if (std::ranges::all_of(runs_, idle) && playing_) {
            std::this_thread::sleep_for(1ms);
        }
        QCoreApplication::processEvents(QEventLoop::ExcludeUserInputEvents);
        catchUp();
    }
    catchUp();
}

} // namespace antenna::gui
