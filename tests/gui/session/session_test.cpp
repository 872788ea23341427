#include "gui/session/live_run.hpp"
#include "gui/session/session.hpp"
#include "gui/widgets/theme/words.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/suite.hpp"

#include <QSignalSpy>
#include <QThread>

using namespace antenna;
using namespace antenna::test;
using gui::Playhead;
using gui::Session;

namespace {

const std::string smallChase =
    R"({"ticks": 40, "world": {"width": 300, "height": 300}, "network": {"loss": 0.2},
    "targets": [{"count": 2}], "followers": [{"count": 5}]})";

void reach(Session& session, Tick tick) {
    session.playhead().seek(tick);
    session.playhead().finishWork();
}

void pokeAndWait(Session& session, const char* event) {
    session.poke(Json::parse(event));
    session.playhead().finishWork();
}

QString headlessFingerprint(const Scenario& scenario) {
    return gui::qt(resultOf(scenario)["fingerprint"].get<std::string>());
}

bool isPresent(const Session& session, std::string_view name) {
    return session.frame()->bodies.find(session.frame()->info->names.find(name)) != nullptr;
}

/// Stands still, notes the thread that it runs on, and fails on tick 5.
class Brittle final : public Population {
public:
    static inline std::atomic<Qt::HANDLE> thread = nullptr;

    void configure(std::size_t /*row*/, const Json& /*settings*/) override {}
    void prepare(WorldState& state) override {
        thread = QThread::currentThreadId();
        if (state.tick() == 5) {
            throw std::runtime_error("it broke on tick 5");
        }
    }
};

} // namespace

class SessionTest : public QObject {
    Q_OBJECT

private slots:
    void doesNothingWithNothingOpen() {
        Session session(catalogue());
        session.playhead().play();
        session.playhead().step();
        session.playhead().back();
        session.playhead().restart();
        session.reseed();
        session.runUntil([](const Frame&) { return true; });
        session.playhead().finishWork();
        QCOMPARE(session.tick(), -1);
        QVERIFY(!session.playhead().playing());
    }

    void playsToTheEndWithTheHeadlessFingerprint_data() {
        QTest::addColumn<double>("speed");
        QTest::newRow("paced") << 1000.0;
        QTest::newRow("full speed") << std::numeric_limits<double>::infinity();
    }

    void playsToTheEndWithTheHeadlessFingerprint() {
        QFETCH(double, speed);
        Session session(catalogue());
        session.load(scenarioOf(smallChase));
        QCOMPARE(session.active().fingerprint(), "");
        session.playhead().setSpeed(speed);
        session.playhead().play();
        session.playhead().finishWork();
        QCOMPARE(session.tick(), 39);
        QVERIFY(!session.playhead().playing());
        QCOMPARE(session.active().fingerprint(), headlessFingerprint(scenarioOf(smallChase)));
    }

    void countsEveryStepAskedForAtOnce() {
        Session session(catalogue());
        session.load(scenarioOf(smallChase));
        for (int i = 0; i < 7; ++i) {
            session.playhead().step();
        }
        session.playhead().finishWork();
        QCOMPARE(session.tick(), 7);
        reach(session, 1000);
        QCOMPARE(session.tick(), 39);
        reach(session, -5);
        QCOMPARE(session.tick(), 0);
    }

    void rewindingRepeatsTheStatesAndDoublesNoRows() {
        Session session(catalogue());
        session.load(scenarioOf(smallChase));
        const std::vector<Frame> expected = framesOf(scenarioOf(smallChase));
        std::optional<std::size_t> rows;
        for (int round = 0; round < 3; ++round) {
            for (const Tick tick : {10, 0}) {
                reach(session, tick);
                QCOMPARE(session.frame()->digest, expected[tick].digest);
            }
            const std::size_t now = logRows(*session.history(), {}).size();
            QVERIFY(now > 0);
            QCOMPARE(now, rows.value_or(now));
            rows = now;
        }
    }

    void aPokedRunSavesAsAScenarioThatRepeatsIt() {
        Session session(catalogue());
        session.load(scenarioOf(smallChase));
        reach(session, 10);
        pokeAndWait(session, R"({"remove": "F1"})");
        pokeAndWait(session, R"({"set": {"network.loss": 0.9}})");
        reach(session, 11);
        QVERIFY(!isPresent(session, "F1"));
        reach(session, 39);
        QCOMPARE(session.scenario()->written()["events"].size(), 2U);
        QCOMPARE(session.active().fingerprint(),
                 headlessFingerprint(scenarioOf(session.scenario()->written().dump())));
        QVERIFY(session.active().fingerprint() != headlessFingerprint(scenarioOf(smallChase)));
    }

    void aPokeAfterARewindDropsLaterPokesButNotTheScenariosOwnEvents() {
        Json document = Json::parse(smallChase);
        document["events"] = Json::parse(R"([{"tick": 30, "remove": "F4"}])");
        Session session(catalogue());
        session.load(scenarioOf(document.dump()));
        const QSignalSpy cuts(&session, &Session::historyCut);
        reach(session, 5);
        pokeAndWait(session, R"({"remove": "F0"})");
        reach(session, 20);
        pokeAndWait(session, R"({"remove": "F1"})");
        reach(session, 35);
        reach(session, 12);
        pokeAndWait(session, R"({"remove": "F2"})");
        QCOMPARE(cuts.size(), 1);
        QCOMPARE(session.history()->ticks().last, 12);
        reach(session, 39);
        QVERIFY(!isPresent(session, "F0") && isPresent(session, "F1"));
        QVERIFY(!isPresent(session, "F2") && !isPresent(session, "F4"));
        QCOMPARE(session.active().fingerprint(), headlessFingerprint(*session.scenario()));
    }

    void aBadPokeLosesNothing() {
        Session session(catalogue());
        session.load(scenarioOf(smallChase));
        const QSignalSpy failures(&session, &Session::failed);
        reach(session, 20);
        pokeAndWait(session, R"({"remove": "F99"})");
        reach(session, 5);
        pokeAndWait(session, R"({"remove": "F99"})");
        QCOMPARE(session.history()->ticks().last, 20);
        reach(session, 39);
        pokeAndWait(session, R"({"remove": "F1"})");
        QCOMPARE(failures.size(), 3);
        VERIFY_CONTAINS(failures[1][0].toString().toStdString(), "F99");
        VERIFY_CONTAINS(failures[2][0].toString().toStdString(), "ended");
        QCOMPARE(session.active().fingerprint(), headlessFingerprint(scenarioOf(smallChase)));
    }

    void restartKeepsPokesAndReseedChangesTheRun() {
        Session session(catalogue());
        session.load(scenarioOf(smallChase));
        session.selectAgents({3});
        pokeAndWait(session, R"({"remove": "F0"})");
        reach(session, 39);
        const QString first = session.active().fingerprint();
        session.playhead().restart();
        QCOMPARE(session.tick(), 0);
        reach(session, 39);
        QCOMPARE(session.active().fingerprint(), first);
        session.reseed();
        reach(session, 39);
        QVERIFY(session.scenario()->settings().seed != 1);
        QVERIFY(session.active().fingerprint() != first && !isPresent(session, "F0"));
        QCOMPARE(session.selection().agent(), 3U);
    }

    void runsUntilAConditionThroughOldTicksAndNew() {
        Session session(catalogue());
        session.load(scenarioOf(smallChase));
        const QSignalSpy met(&session.playhead(), &Playhead::conditionMet);
        const QSignalSpy notes(&session, &Session::noted);
        reach(session, 20);
        reach(session, 0);
        for (const Tick expected : {13, 26, 39}) {
            session.runUntil([](const Frame& frame) { return frame.tick % 13 == 0; });
            session.playhead().finishWork();
            QCOMPARE(session.tick(), expected);
        }
        reach(session, 30);
        session.runUntil([](const Frame&) { return false; });
        session.playhead().finishWork();
        QCOMPARE(session.tick(), 39);
        QCOMPARE(met.size(), 3);
        QCOMPARE(notes.size(), 1);
    }

    void aSavedRecordingPlaysTheSameFrames() {
        const Scratch scratch;
        const QString path = gui::textOf(scratch.path("run.antenna"));
        Session session(catalogue());
        session.load(scenarioOf(smallChase));
        reach(session, 39);
        const QString fingerprint = session.active().fingerprint();
        QVERIFY(!session.saveRecording(path, [](double) { return false; }));
        QVERIFY(!std::filesystem::exists(scratch.path("run.antenna")));
        QVERIFY(session.saveRecording(path));
        QVERIFY(session.open(path));
        QVERIFY(!session.live());
        reach(session, 17);
        QCOMPARE(session.frame()->digest, framesOf(scenarioOf(smallChase))[17].digest);
        QCOMPARE(session.active().fingerprint(), fingerprint);
    }

    void aRunThatFailsOnItsOwnThreadKeepsItsTicks() {
        Catalogue extended = catalogue();
        extended.add(
            {.family = std::string(families::motion),
             .name = "brittle",
             .population = [](WorldState& state) -> Population& { return state.population<Brittle>(); }});
        Session session(extended);
        const QSignalSpy failures(&session, &Session::failed);
        QVERIFY(session.load(Scenario::parse(R"({"targets": [{"motion": "brittle"}]})", extended)));
        reach(session, 100);
        QCOMPARE(session.tick(), 4);
        QCOMPARE(failures.size(), 1);
        VERIFY_CONTAINS(failures[0][0].toString().toStdString(), "it broke on tick 5");
        QVERIFY(Brittle::thread != QThread::currentThreadId());
        session.playhead().back();
        QCOMPARE(session.tick(), 3);
    }

    void aLargeWorldKeepsOnlyTheSelectedAccountsAndSaysSo() {
        const Scenario large = scenarioOf(R"({"ticks": 4, "world": {"width": 8000, "height": 8000},
            "targets": [{"count": 300}], "followers": [{"count": 900}]})");
        Session session(catalogue());
        const QSignalSpy notes(&session, &Session::noted);
        session.load(large);
        QCOMPARE(notes.size(), 1);
        QVERIFY(session.active().accountOf(500) == nullptr);
        session.selectAgents({500});
        session.playhead().finishWork();
        QVERIFY(session.active().accountOf(500) != nullptr &&
                !session.active().accountOf(500)->entries.empty());
        reach(session, 3);
        QCOMPARE(session.frame()->accounts.size(), 1U);
        QCOMPARE(session.active().fingerprint(), headlessFingerprint(large));
    }

    void twoRunsOnOnePlayheadShowTheSameTickAndKeepTheirFingerprints() {
        const Scenario shorter = scenarioOf(smallChase, {.assignments = {{"ticks", "25"}}});
        const Scenario slower = scenarioOf(smallChase, {.assignments = {{"followers.0.count", "60"}}});
        Session session(catalogue());
        Playhead& playhead = session.playhead();
        gui::OpenRun& left = session.active();
        gui::OpenRun& right = session.right();
        QVERIFY(left.load(shorter) && right.load(slower));
        int framesApart = 0;
        connect(&right, &gui::OpenRun::frameChanged, this,
                [&] { framesApart += left.tick() != std::min(right.tick(), 24) ? 1 : 0; });
        playhead.setSpeed(std::numeric_limits<double>::infinity());
        playhead.play();
        playhead.finishWork();
        QCOMPARE(playhead.tick(), 39);
        QCOMPARE(left.fingerprint(), headlessFingerprint(shorter));
        QCOMPARE(right.fingerprint(), headlessFingerprint(slower));
        reach(session, 10);
        playhead.back();
        QCOMPARE(left.frame()->digest, framesOf(shorter)[9].digest);
        QCOMPARE(right.frame()->digest, framesOf(slower)[9].digest);
        QCOMPARE(framesApart, 0);

        session.reseed();
        QVERIFY(left.scenario()->settings().seed != 1);
        QCOMPARE(right.scenario()->settings().seed, left.scenario()->settings().seed);
        Tick rightWhenMet = -1;
        connect(&playhead, &Playhead::conditionMet, this, [&] { rightWhenMet = right.tick(); });
        session.runUntil([](const Frame& frame) { return frame.tick == 20; });
        playhead.finishWork();
        QCOMPARE(rightWhenMet, 20);
    }

    void theSessionSpeaksForTheActiveRunAlone() {
        Session session(catalogue());
        gui::OpenRun& left = session.active();
        gui::OpenRun& right = session.right();
        QVERIFY(left.load(scenarioOf(smallChase)) && right.load(scenarioOf(smallChase)));
        reach(session, 10);
        const QSignalSpy loads(&session, &Session::loaded);
        session.activate(right);
        QCOMPARE(loads.size(), 1);
        QCOMPARE(session.history(), right.history());
        QCOMPARE(session.tick(), 10);

        const QSignalSpy selections(&session, &Session::selectionChanged);
        left.selectAgents({1});
        session.selectAgents({2});
        QCOMPARE(selections.size(), 1);
        QCOMPARE(left.selection().agent(), 1U);
        QCOMPARE(right.selection().agent(), 2U);

        pokeAndWait(session, R"({"remove": "F1"})");
        reach(session, 11);
        QVERIFY(!isPresent(session, "F1"));
        session.activate(left);
        QVERIFY(isPresent(session, "F1"));
    }

    void ticksBeyondTheHistorysBudgetAreRunAgain() {
        const Scenario scenario = scenarioOf(smallChase, {.assignments = {{"ticks", "600"}}});
        gui::LiveRun run({scenario, {}}, 1);
        while (run.stepToward(599)) {
        }
        QVERIFY(!run.history()->ticks().contains(100));
        while (run.stepToward(100)) {
        }
        QCOMPARE(run.history()->frame(100)->digest, framesOf(scenario)[100].digest);
    }
};

ANTENNA_TEST(SessionTest)
#include "session_test.moc"
