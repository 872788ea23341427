#include "gui/session/session.hpp"

#include "core/record/file/recording.hpp"
#include "gui/widgets/theme/words.hpp"

#include <QRandomGenerator>

#include <utility>

namespace antenna::gui {

Session::Session(const Catalogue& catalogue) : catalogue_(catalogue) {
    activate(addRun());
}

OpenRun& Session::addRun() {
    OpenRun& run = runs_.emplace_back();
    playhead_.add(run);
    connect(&run, &OpenRun::failed, this, &Session::failed);
    connect(&run, &OpenRun::noted, this, &Session::noted);
    return run;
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
    playhead_.restart(seed);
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
        antenna::saveRecording(*past, pathOf(path), [&](double share) {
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
