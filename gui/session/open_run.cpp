#include "gui/session/open_run.hpp"

#include "core/recording/recording.hpp"
#include "gui/session/worker_thread.hpp"
#include "gui/widgets/theme/words.hpp"

namespace antenna::gui {

namespace {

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

OpenRun::OpenRun() {
    connect(&thread_, &WorkerThread::taskFailed, this, &OpenRun::interrupted);
    connect(&thread_, &WorkerThread::taskFailed, this, &OpenRun::failed);
    connect(&thread_, &WorkerThread::jobFailed, this, &OpenRun::failed);
}

bool OpenRun::open(const QString& pathOrName, const Catalogue& catalogue, const Overrides& overrides) {
    try {
        const std::filesystem::path path = pathOf(pathOrName);
        if (!looksLikeRecording(path)) {
            return load(Scenario::open(path.string(), catalogue, overrides));
        }
        auto recording = openRecording(path);
        if (recording->frame(recording->ticks().first) == nullptr) {
            throw InputError(Problem{.source = path.string(), .text = "the recording holds no tick"});
        }
        source_ = pathOrName;
        adopt(std::move(recording), nullptr, LoadCause::Opened);
        return true;
    } catch (const std::exception& error) {
        emit failed(qt(error.what()));
        return false;
    }
}

bool OpenRun::load(const Scenario& scenario, LoadCause cause) {
    return start([&] { return PokedScenario{scenario, {}}; }, cause);
}

bool OpenRun::start(const std::function<PokedScenario()>& make, LoadCause cause) {
    if (waitingPatiently()) {
        return false;
    }
    std::unique_ptr<LiveRun> run;
    try {
        // The first tick may wait for a controller, or place a million agents.
        if (!waitPatiently([&run, next = make()] { run = std::make_unique<LiveRun>(next); },
                           [this] {
                               emit interrupted();
                               emit noted("Waiting for the first tick. Esc gives up.");
                           })) {
            throw std::runtime_error("The run was given up before its first tick.");
        }
    } catch (const std::exception& error) {
        emit failed(qt(error.what()));
        return false;
    }
    const ScenarioSource& origin = run->scenario().source();
    source_ = origin.file.empty() ? qt(origin.name) : textOf(origin.file);
    std::shared_ptr<const History> past = run->history();
    adopt(std::move(past), std::move(run), cause);
    return true;
}

void OpenRun::adopt(std::shared_ptr<const History> past, std::unique_ptr<LiveRun> run, LoadCause cause) {
    emit interrupted();
    thread_.stop();

    const auto earlier = history_ != nullptr ? history_->info() : nullptr;
    history_ = std::move(past);
    live_ = std::move(run);
    poked_ = live_ != nullptr ? std::optional(live_->poked()) : std::nullopt;
    scenario_ = live_ != nullptr ? std::optional(live_->scenario()) : std::nullopt;
    title_ = qt(scenario_ ? scenario_->title() : history_->provenance().title);
    recorded_ = live() ? Json() : Json::parse(history_->provenance().scenario, nullptr, false);
    summarise();
    const QString omissions = live_ != nullptr ? omissionsOf(live_->detail()) : QString();
    announcedTicks_ = history_->ticks();
    announcedRevision_ = history_->revision();
    frame_ = history_->frame(announcedTicks_.first);
    lateAccounts_.clear();

    // An edit may have given the same names to other ids.
    std::vector<AgentId> kept;
    for (const AgentId agent :
         cause == LoadCause::Opened || earlier == nullptr ? std::vector<AgentId>() : selection_.agents) {
        kept.push_back(frame_->info->names.find(earlier->names.of(agent)));
    }
    std::erase(kept, nobody);
    selection_ = {.agents = std::move(kept)};
    watchSelection();

    emit loaded(cause);
    emit historyChanged();
    emit frameChanged();
    emit selectionChanged();
    if (!omissions.isEmpty() && cause == LoadCause::Opened) {
        emit noted(omissions);
    }
}

void OpenRun::close() {
    thread_.stop();
    live_.reset();
    poked_.reset();
    scenario_.reset();
    history_.reset();
    frame_.reset();
    selection_ = {};
    emit closed();
}

void OpenRun::summarise() {
    strategy_ = qt(strategiesOf(played()));
    captions_ = captionsOf(played());
    eventMarks_ = eventMarksOf(played());
}

void OpenRun::conclude() {
    if (live()) {
        thread_.addJob([this] { live_->conclude(); });
    }
}

QString OpenRun::fingerprint() const {
    const auto ending = history_ != nullptr ? history_->ending() : nullptr;
    return ending != nullptr && history_->ticks().last == ticks().last ? qt(ending->fingerprint) : QString();
}

TickRange OpenRun::ticks() const {
    if (live()) {
        return {0, scenario_->settings().ticks - 1};
    }
    return history_ != nullptr ? history_->ticks() : TickRange{0, -1};
}

void OpenRun::runTo(Tick goal) {
    goal = nearest(goal);
    if (live() && !history_->ticks().contains(goal)) {
        thread_.setTask([this, goal] { return stepToward(goal); });
    } else {
        thread_.setTask({});
    }
}

bool OpenRun::stepToward(Tick goal) {
    if (live_ == nullptr) {
        return false;
    }
    const Detail before = live_->detail();
    const bool more = live_->stepToward(goal);
    if (before.traffic != live_->detail().traffic || before.accounts != live_->detail().accounts) {
        thread_.post([this, omissions = omissionsOf(live_->detail())] { emit noted(omissions); });
    }
    return more;
}

void OpenRun::announceHistory() {
    const TickRange held = history_->ticks();
    if (held != announcedTicks_ || history_->revision() != announcedRevision_) {
        announcedTicks_ = held;
        announcedRevision_ = history_->revision();
        emit historyChanged();
    }
}

bool OpenRun::show(Tick wanted) {
    wanted = nearest(wanted);
    std::shared_ptr<const Frame> next;
    try {
        next = wanted != tick() && history_->ticks().contains(wanted) ? history_->frame(wanted) : nullptr;
    } catch (const std::exception& error) {
        emit interrupted();
        emit failed(qt(error.what()));
        return false;
    }
    if (next != nullptr) {
        frame_ = std::move(next);
        lateAccounts_.clear();
        emit frameChanged();
    }
    return true;
}

void OpenRun::poke(const Json& event, std::optional<Tick> last) {
    thread_.addJob([this, event, last] {
        while (last && history_->ticks().last < *last && stepToward(*last)) {
        }
        const Tick newest = history_->ticks().last;
        live_->poke(event, last.value_or(newest));
        postScenario(last && *last < newest ? last : std::nullopt);
    });
}

void OpenRun::lengthen(Tick count) {
    thread_.addJob([this, count] {
        live_->lengthen(count);
        postScenario({});
    });
}

void OpenRun::postScenario(std::optional<Tick> cutAfter) {
    thread_.post([this, changed = live_->poked(), now = live_->scenario(), cutAfter] {
        poked_ = changed;
        scenario_ = now;
        summarise();
        if (cutAfter) {
            forgetAfter(*cutAfter);
        }
        emit scenarioChanged();
    });
}

void OpenRun::forgetAfter(Tick last) {
    if (selection_.message && selection_.message->sent > last) {
        selectMessage({});
    }
    if (selection_.gap && selection_.gap->ticks.last > last) {
        selectGap({});
    }
    emit historyCut(last);
}

void OpenRun::watchSelection() {
    if (!live()) {
        return;
    }
    thread_.addJob([this, agents = selection_.agents, shown = tick()] {
        live_->watch(agents);
        if (live_->detail().accounts) {
            return;
        }
        thread_.post([this, shown, accounts = live_->accountsAt(shown)] {
            if (tick() == shown) {
                lateAccounts_ = accounts;
                emit frameChanged();
            }
        });
    });
}

const Account* OpenRun::accountOf(AgentId agent) const {
    if (const auto late = std::ranges::find(lateAccounts_, agent, &Account::agent);
        late != lateAccounts_.end()) {
        return &*late;
    }
    return frame_ != nullptr ? frame_->accountOf(agent) : nullptr;
}

void OpenRun::selectAgents(std::vector<AgentId> agents) {
    std::erase(agents, nobody);
    if (agents != selection_.agents) {
        selection_.agents = std::move(agents);
        watchSelection();
        emit selectionChanged();
    }
}

void OpenRun::selectMessage(const std::optional<LogRow>& message) {
    const auto key = [](const std::optional<LogRow>& row) {
        return row ? std::tuple(row->message, row->to, row->outcome)
                   : std::tuple(noMessage, nobody, Outcome{});
    };
    if (key(message) != key(selection_.message)) {
        selection_.message = message;
        emit selectionChanged();
    }
}

void OpenRun::selectGap(const std::optional<Gap>& gap) {
    if (gap != selection_.gap) {
        selection_.gap = gap;
        emit selectionChanged();
    }
}

} // namespace antenna::gui
