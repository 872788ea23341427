#include "gui/session/session_state.hpp"

#include "core/record/file/recording.hpp"
#include "gui/widgets/theme/words.hpp"

#include <QRandomGenerator>

namespace antenna::gui {
namespace {

/// Small enough to read out and type in again.
constexpr int largestNewSeed = 99'999;

/// Empty if nothing is left out.
QString omissionsOf(const Detail& detail) {
    if (!detail.traffic) {
        return "This world is large, so the window keeps no messages, and only selected agents' own state.";
    }
    if (!detail.accounts) {
        return "This world is large, so the window keeps no payloads, and only selected agents' own state.";
    }
    return {};
}

} // namespace

Session::State::State(Session& owner, const Catalogue& known) : session(owner), catalogue(known) {
    pulse.setTimerType(Qt::PreciseTimer);
    pulse.setInterval(16);
    connect(&pulse, &QTimer::timeout, &session, [this] {
        keepPace();
        catchUp();
    });
}

Session::Session(const Catalogue& catalogue, QObject* parent)
    : QObject(parent), state_(std::make_unique<State>(*this, catalogue)) {}

Session::~Session() = default;

void Session::State::adopt(std::shared_ptr<const History> past, std::unique_ptr<LiveRun> run, Cause cause) {
    setPlaying(false);
    backstage.reset();
    news.clear();
    search.reset();
    const auto earlierInfo = history != nullptr ? history->info() : nullptr;
    history = std::move(past);
    live = std::move(run);
    script = live != nullptr ? std::optional(live->script()) : std::nullopt;
    scenario = live != nullptr ? std::optional(live->scenario()) : std::nullopt;
    title = qt(scenario ? scenario->title() : history->provenance().title);
    const QString omissions = live != nullptr ? omissionsOf(live->detail()) : QString();
    announcedTicks = history->ticks();
    announcedRevision = history->revision();
    aim = announcedTicks.first;
    frame = history->frame(aim);
    lateAccounts.clear();

    // An edit may have given the same names to other ids.
    std::vector<AgentId> kept;
    for (const AgentId agent : cause == Cause::Opened ? std::vector<AgentId>() : selection.agents) {
        kept.push_back(frame->info->names.find(earlierInfo->names.of(agent)));
    }
    std::erase(kept, nobody);
    selection = {.agents = std::move(kept)};

    backstage = std::make_unique<Backstage>(
        [this] { QMetaObject::invokeMethod(&session, [this] { catchUp(); }, Qt::QueuedConnection); });
    watchSelection();
    emit session.loaded(cause);
    emit session.historyChanged();
    emit session.frameChanged();
    emit session.selectionChanged();
    if (!omissions.isEmpty() && cause == Cause::Opened) {
        emit session.noted(omissions);
    }
}

bool Session::State::start(Script next, Cause cause) {
    std::unique_ptr<LiveRun> run;
    try {
        run = std::make_unique<LiveRun>(std::move(next));
    } catch (const std::exception& error) {
        emit session.failed(qt(error.what()));
        return false;
    }
    const ScenarioSource& origin = run->scenario().source();
    source = origin.file.empty() ? qt(origin.name) : textOf(origin.file);
    std::shared_ptr<const History> past = run->history();
    adopt(std::move(past), std::move(run), cause);
    return true;
}

bool Session::State::stepLive(Tick goal) {
    const Detail before = live->detail();
    const bool more = live->stepToward(goal);
    if (before.traffic != live->detail().traffic || before.accounts != live->detail().accounts) {
        tell([this, omissions = omissionsOf(live->detail())] { emit session.noted(omissions); });
    }
    return more;
}

bool Session::open(const QString& pathOrName, const Overrides& overrides) {
    try {
        const std::filesystem::path path = pathOf(pathOrName);
        if (!looksLikeRecording(path)) {
            return load(Scenario::open(path.string(), catalogue(), overrides));
        }
        auto recording = openRecording(path);
        if (recording->frame(recording->ticks().first) == nullptr) {
            throw InputError(Problem{.source = path.string(), .text = "the recording holds no tick"});
        }
        state_->source = pathOrName;
        state_->adopt(std::move(recording), nullptr, Cause::Opened);
        return true;
    } catch (const std::exception& error) {
        emit failed(qt(error.what()));
        return false;
    }
}

bool Session::load(const Scenario& scenario, Cause cause) {
    return state_->start({scenario, {}}, cause);
}

bool Session::saveRecording(const QString& path, const std::function<bool(double)>& keepGoing) {
    if (history() == nullptr) {
        return false;
    }
    pause();
    if (live()) {
        state_->addErrand([this] { state_->live->conclude(); });
    }
    finishWork();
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

void Session::restart() {
    if (!live()) {
        seek(0);
        return;
    }
    const bool wasPlaying = playing() && state_->search == nullptr;
    pause();
    if (state_->start(*state_->script, Cause::Restarted) && wasPlaying) {
        play();
    }
}

void Session::reseed() {
    if (!live()) {
        return;
    }
    const bool wasPlaying = playing() && state_->search == nullptr;
    pause();
    Script script = *state_->script;
    Json document = script.original.written();
    std::uint64_t seed = script.original.settings().seed;
    while (seed == script.original.settings().seed) {
        seed = static_cast<std::uint64_t>(QRandomGenerator::global()->bounded(1, largestNewSeed + 1));
    }
    document["seed"] = seed;
    try {
        script.original = script.original.withDocument(std::move(document));
    } catch (const std::exception& error) {
        emit failed(qt(error.what()));
        return;
    }
    if (state_->start(std::move(script), Cause::Restarted) && wasPlaying) {
        play();
    }
}

const Catalogue& Session::catalogue() const {
    return state_->catalogue;
}

bool Session::live() const {
    return state_->scenario.has_value();
}

const Scenario* Session::scenario() const {
    return live() ? &*state_->scenario : nullptr;
}

const std::shared_ptr<const History>& Session::history() const {
    return state_->history;
}

QString Session::title() const {
    return state_->title;
}

QString Session::source() const {
    return state_->source;
}

QString Session::fingerprint() const {
    const auto ending = history() != nullptr ? history()->ending() : nullptr;
    if (ending == nullptr || history()->ticks().last != finalTick()) {
        return {};
    }
    if (ending != state_->ending) {
        const Json result = Json::parse(ending->result, nullptr, false);
        const auto found = result.find("fingerprint");
        state_->fingerprint =
            found != result.end() && found->is_string() ? qt(found->get<std::string>()) : "";
        state_->ending = ending;
    }
    return state_->fingerprint;
}

} // namespace antenna::gui
