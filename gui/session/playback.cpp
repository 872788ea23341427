#include "gui/session/session_state.hpp"

#include "gui/widgets/theme/words.hpp"

namespace antenna::gui {
namespace {

/// What full speed means for ticks that have been run already.
constexpr double fullReplaySpeed = 3000;
/// A run that cannot keep pace is never asked to make up for more than this many seconds.
constexpr double longestLag = 0.1;

} // namespace

void Session::State::aimAt(Tick tick) {
    aim = std::clamp(tick, live != nullptr ? 0 : history->ticks().first, session.finalTick());
    if (live != nullptr && !history->ticks().contains(aim)) {
        backstage->setTask([this, goal = aim] { return attempt([&] { return stepLive(goal); }); });
        if (!pulse.isActive()) {
            pulse.start();
        }
    } else {
        backstage->setTask({});
    }
}

void Session::State::setPlaying(bool now) {
    if (playing != now) {
        playing = now;
        ticksOwed = 0;
        sincePaced.start();
        pulse.start();
        emit session.playingChanged(now);
    }
}

void Session::State::keepPace() {
    if (!playing || search != nullptr) {
        return;
    }
    const double seconds = std::min(static_cast<double>(sincePaced.nsecsElapsed()) * 1e-9, longestLag);
    sincePaced.start();
    const double rate = std::isinf(speed) ? fullReplaySpeed : speed;
    ticksOwed += rate * seconds;
    const auto due = static_cast<Tick>(ticksOwed);
    ticksOwed -= due;
    const Tick newest = history->ticks().last;
    const Tick next = std::isinf(speed) && aim + due > newest
                          ? session.finalTick()
                          : std::min(aim + due, newest + 2 + static_cast<Tick>(rate * longestLag));
    if (next != aim) {
        aimAt(next);
    }
}

void Session::State::catchUp() {
    if (history == nullptr) {
        return;
    }
    // Asked first, so that whatever the thread did before it came to rest is seen below.
    const bool resting = !backstage->busy();
    const std::shared_ptr<const History> past = history;
    // Any signal may have led to something else being opened.
    const auto replaced = [&] { return history != past; };
    while (const auto item = takeNews()) {
        item();
    }
    if (replaced()) {
        return;
    }
    const TickRange held = history->ticks();
    if (held != announcedTicks || history->revision() != announcedRevision) {
        announcedTicks = held;
        announcedRevision = history->revision();
        emit session.historyChanged();
    }
    const std::shared_ptr<Search> hunt = search;
    if (hunt != nullptr) {
        aim = hunt->reached;
    }
    if (!replaced() && aim >= held.first) {
        show(std::min(aim, held.last));
    }
    if (replaced()) {
        return;
    }
    if (hunt != nullptr && hunt == search && resting) {
        search.reset();
        setPlaying(false);
        if (hunt->met) {
            emit session.conditionMet();
        } else {
            emit session.noted("The run ended before that happened.");
        }
    } else if (search == nullptr && frame->tick == session.finalTick()) {
        setPlaying(false);
    }
    if (!playing && !backstage->busy()) {
        pulse.stop();
    }
}

void Session::State::show(Tick tick) {
    if (tick == frame->tick) {
        return;
    }
    try {
        auto next = history->frame(tick);
        if (next == nullptr) {
            return;
        }
        frame = std::move(next);
    } catch (const std::exception& error) {
        search.reset();
        aimAt(frame->tick);
        setPlaying(false);
        emit session.failed(qt(error.what()));
        return;
    }
    lateAccounts.clear();
    emit session.frameChanged();
}

const std::shared_ptr<const Frame>& Session::frame() const {
    return state_->frame;
}

Tick Session::tick() const {
    return frame() != nullptr ? frame()->tick : -1;
}

Tick Session::finalTick() const {
    if (live()) {
        return scenario()->settings().ticks - 1;
    }
    return history() != nullptr ? history()->ticks().last : -1;
}

void Session::play() {
    if (history() == nullptr || playing()) {
        return;
    }
    if (tick() == finalTick()) {
        state_->aimAt(0);
        state_->catchUp();
        if (tick() == finalTick()) {
            restart();
        }
    }
    state_->aimAt(tick());
    state_->setPlaying(true);
}

void Session::pause() {
    if (history() == nullptr) {
        return;
    }
    State& state = *state_;
    state.backstage->setTask({});
    // Stopping on the newest tick spares the next poke from having to run everything again.
    state.backstage->waitForRest(std::chrono::milliseconds(100));
    if (state.search != nullptr) {
        state.aim = std::exchange(state.search, nullptr)->reached;
    }
    const TickRange held = history()->ticks();
    state.aim = state.aim < held.first ? tick() : std::min(state.aim, held.last);
    state.setPlaying(false);
    state.catchUp();
}

bool Session::playing() const {
    return state_->playing;
}

void Session::step() {
    if (playing()) {
        pause();
    }
    seek(state_->aim + 1);
}

void Session::back() {
    seek(tick() - 1);
}

void Session::seek(Tick tick) {
    if (history() == nullptr) {
        return;
    }
    state_->search.reset();
    state_->setPlaying(false);
    state_->aimAt(tick);
    state_->catchUp();
}

void Session::runUntil(Condition condition) {
    if (history() == nullptr) {
        return;
    }
    pause();
    State& state = *state_;
    state.search = std::make_shared<State::Search>();
    state.search->condition = std::move(condition);
    state.search->reached = tick();
    state.backstage->setTask([&state, search = state.search, final = finalTick()] {
        return state.attempt([&] { return state.searchOn(*search, final); });
    });
    state.setPlaying(true);
}

void Session::setSpeed(double ticksPerSecond) {
    if (ticksPerSecond > 0 && ticksPerSecond != speed()) {
        state_->speed = ticksPerSecond > 1e6 ? std::numeric_limits<double>::infinity() : ticksPerSecond;
        emit speedChanged(speed());
    }
}

double Session::speed() const {
    return state_->speed;
}

} // namespace antenna::gui
