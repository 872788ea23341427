#include "gui/session/session_state.hpp"

#include "gui/widgets/theme/words.hpp"

#include <QCoreApplication>

// What passes between the window's thread and the simulation's.
namespace antenna::gui {

using namespace std::chrono_literals;

void Session::State::tell(std::function<void()> item) {
    const std::lock_guard lock(newsMutex);
    news.push_back(std::move(item));
}

bool Session::State::attempt(const std::function<bool()>& step) {
    try {
        return step();
    } catch (const std::exception& error) {
        tell([this, message = qt(error.what())] {
            search.reset();
            aim = std::min(aim, history->ticks().last);
            setPlaying(false);
            backstage->setTask({});
            emit session.failed(message);
        });
        return false;
    }
}

void Session::State::addErrand(std::function<void()> errand) {
    backstage->addErrand([this, errand = std::move(errand)] {
        try {
            errand();
        } catch (const std::exception& error) {
            tell([this, message = qt(error.what())] { emit session.failed(message); });
        }
    });
}

bool Session::State::searchOn(Search& hunt, Tick final) {
    const Tick next = hunt.reached + 1;
    if (next > final) {
        return false;
    }
    if (live != nullptr && stepLive(next)) {
        return true;
    }
    const auto candidate = history->frame(next);
    hunt.met = candidate != nullptr && hunt.condition(*candidate);
    hunt.reached = next;
    return !hunt.met;
}

std::function<void()> Session::State::takeNews() {
    const std::lock_guard lock(newsMutex);
    if (news.empty()) {
        return {};
    }
    auto item = std::move(news.front());
    news.pop_front();
    return item;
}

void Session::poke(const Json& event) {
    if (!live()) {
        emit failed("A recording cannot be changed; open its scenario to poke it.");
        return;
    }
    State& state = *state_;
    // While the run is on its way to a later tick, the shown one is only the last that happened to be drawn.
    const bool rewound = state.aim < history()->ticks().last && state.search == nullptr;
    state.addErrand([&state, event, rewound, shown = tick()] {
        const Tick newest = state.history->ticks().last;
        const Tick last = rewound ? std::min(shown, newest) : newest;
        state.live->poke(event, last);
        state.tell([&state, script = state.live->script(), scenario = state.live->scenario(), last,
                    cut = last < newest] {
            state.script = script;
            state.scenario = scenario;
            if (cut) {
                state.forgetAfter(last);
            }
            emit state.session.scenarioChanged();
        });
    });
    if (rewound) {
        // Nothing else is running then, and no tick that is about to be dropped may be shown meanwhile.
        state.backstage->setTask({});
        while (!state.backstage->waitForRest(100ms)) {
        }
        state.aim = tick();
        state.catchUp();
    }
}

void Session::State::forgetAfter(Tick last) {
    if (selection.message && selection.message->sent > last) {
        session.selectMessage({});
    }
    if (selection.gap && selection.gap->ticks.last > last) {
        session.selectGap({});
    }
    emit session.historyCut(last);
}

bool Session::busy() const {
    if (history() == nullptr) {
        return false;
    }
    if (state_->backstage->busy()) {
        return true;
    }
    const std::lock_guard lock(state_->newsMutex);
    return !state_->news.empty() || (tick() != state_->aim && history()->ticks().contains(state_->aim));
}

void Session::finishWork() {
    while (busy() || playing()) {
        if (state_->backstage->waitForRest(20ms) && playing()) {
            std::this_thread::sleep_for(1ms);
        }
        QCoreApplication::processEvents(QEventLoop::ExcludeUserInputEvents);
        state_->catchUp();
    }
    state_->catchUp();
}

} // namespace antenna::gui
