#include "gui/session/session.hpp"

#include "core/jobs/outputs.hpp"
#include "gui/widgets/theme/theme.hpp"
#include "gui/widgets/theme/words.hpp"

#include <QFileInfo>
#include <QRandomGenerator>
#include <nlohmann/json.hpp>

#include <utility>

namespace antenna::gui {

Session::Session(const Catalogue& catalogue) : catalogue_(catalogue) {
    for (OpenRun* run : {&left_, &right_}) {
        playhead_.add(*run);
        connect(run, &OpenRun::failed, this, &Session::failed);
        connect(run, &OpenRun::noted, this, &Session::noted);
    }
    connect(&right_, &OpenRun::loaded, this, &Session::comparisonChanged);
    activate(left_);
}

std::vector<OpenRun*> Session::runs() {
    std::vector<OpenRun*> all{&left_, &right_};
    std::erase_if(all, [](const OpenRun* run) { return run->history() == nullptr; });
    return all;
}

QString Session::nameOf(const OpenRun& run) const {
    const bool alike = comparing() && !twins_ && left_.strategy() == right_.strategy();
    return alike || run.strategy().isEmpty() ? QFileInfo(run.source()).fileName() : run.strategy();
}

QColor Session::colourOf(const OpenRun& run) const {
    const auto own = [](const OpenRun& each) { return colourOfStrategy(each.strategy().toStdString()); };
    return own(left_) != own(right_) ? theme().of(own(run)) : &run == &right_ ? theme().accent : theme().ink;
}

void Session::activate(OpenRun& run) {
    if (std::exchange(active_, &run) == &run) {
        return;
    }
    for (const QMetaObject::Connection& connection : forwarded_) {
        disconnect(connection);
    }
    forwarded_ = {connect(&run, &OpenRun::loaded, this, &Session::loaded),
                  connect(&run, &OpenRun::scenarioChanged, this, &Session::scenarioChanged),
                  connect(&run, &OpenRun::historyChanged, this, &Session::historyChanged),
                  connect(&run, &OpenRun::historyCut, this, &Session::historyCut),
                  connect(&run, &OpenRun::frameChanged, this, &Session::frameChanged),
                  connect(&run, &OpenRun::selectionChanged, this, &Session::selectionChanged)};
    emit loaded(LoadCause::Switched);
    emit historyChanged();
    emit frameChanged();
    emit selectionChanged();
}

bool Session::open(const QString& pathOrName, const Overrides& overrides) {
    return openAlone([&] { return left_.open(pathOrName, catalogue_, overrides); });
}

bool Session::load(const Scenario& scenario) {
    return openAlone([&] { return left_.load(scenario); });
}

bool Session::openAlone(const std::function<bool()>& replace) {
    activate(left_);
    const bool replaced = replace();
    if (replaced) {
        stopComparing();
    }
    return replaced;
}

bool Session::edit(const Scenario& scenario) {
    if (!left_.load(scenario, LoadCause::Edited)) {
        return false;
    }
    const auto twin = [this] { return left_.poked().withStrategy(right_.strategy().toStdString()); };
    if (twins_ && (left_.strategy().isEmpty() || !right_.start(twin, LoadCause::Edited))) {
        stopComparing();
    }
    return true;
}

bool Session::setStrategy(const QString& strategy) {
    const bool playing = playhead_.playing();
    const bool started =
        live() && active_->start([&] { return active_->poked().withStrategy(strategy.toStdString()); },
                                 LoadCause::Restarted);
    if (playing) {
        playhead_.play();
    }
    return started;
}

bool Session::compareWithStrategy(const QString& strategy) {
    const auto twin = [&] {
        if (!left_.live() || left_.strategy().isEmpty()) {
            throw InputError(
                left_.live() ? "this scenario has no followers, so it has no strategies to compare"
                             : "a recording cannot take another strategy; compare it with another recording");
        }
        return left_.poked().withStrategy(strategy.toStdString());
    };
    const bool started = right_.start(twin, LoadCause::Opened);
    twins_ = twins_ || started;
    return started;
}

bool Session::compareWithFile(const QString& pathOrName, const Overrides& overrides) {
    const bool opened = left_.history() != nullptr && right_.open(pathOrName, catalogue_, overrides);
    twins_ = twins_ && !opened;
    return opened;
}

void Session::stopComparing() {
    if (comparing()) {
        activate(left_);
        twins_ = false;
        right_.close();
        emit comparisonChanged();
    }
}

void Session::poke(const Json& event) {
    if (!live()) {
        emit failed("A recording cannot be changed; open its scenario to poke it.");
        return;
    }
    playhead_.poke([&](const OpenRun& run) {
        if (&run == active_ || !twins_) {
            return &run == active_ ? event : Json();
        }
        const auto events =
            eventsForStrategy(*scenario(), {event}, run.strategy().section(" + ", 0, 0).toStdString());
        return events.empty() ? Json() : events.front();
    });
}

void Session::reseed() {
    // Small enough to read out and type in again.
    constexpr int largestNewSeed = 99'999;
    if (!live()) {
        return;
    }
    std::uint64_t seed = scenario()->settings().seed;
    while (seed == scenario()->settings().seed) {
        seed = static_cast<std::uint64_t>(QRandomGenerator::global()->bounded(1, largestNewSeed + 1));
    }
    playhead_.restart([seed](const PokedScenario& poked) {
        return poked.with({.assignments = {{"seed", std::to_string(seed)}}});
    });
}

bool Session::saveRecording(const QString& path, const std::function<bool(double)>& keepGoing) {
    if (history() == nullptr) {
        return false;
    }
    playhead_.pause();
    active_->conclude();
    playhead_.finishWork();
    try {
        // `keepGoing` may handle events, and one of those may open something else.
        const std::shared_ptr<const History> past = history();
        bool cancelled = false;
        antenna::saveRecording(*past, pathOf(path), catalogue_, [&](double share) {
            cancelled = cancelled || (keepGoing && !keepGoing(share));
            return !cancelled;
        });
        if (!cancelled) {
            const TickRange ticks = past->ticks();
            emit noted(QString("Saved ticks %1 to %2 as %3").arg(ticks.first).arg(ticks.last).arg(path));
        }
        return !cancelled;
    } catch (const std::exception& error) {
        emit failed(qt(error.what()));
        return false;
    }
}

} // namespace antenna::gui
