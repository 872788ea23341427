#include "core/base/output_file.hpp"
#include "tests/gui/editor/editing_window.hpp"
#include "tests/gui/support/prompts.hpp"
#include "tests/support/program.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/suite.hpp"

#include <QSignalSpy>
#include <QTimer>
#include <QToolBar>

using namespace antenna;
using namespace antenna::gui;
using namespace antenna::test;

class SavingTest : public QObject {
    Q_OBJECT

    static constexpr const char* plain = R"({"ticks": 30, "followers": [{"count": 3}]})";
    static constexpr const char* walk = "time,id,x,y\n0,1,0,0\n9,1,90,90\n";

    static QString nameOf(const std::filesystem::path& path) { return QString::fromStdString(path.string()); }
    static int ticksIn(EditingWindow& window) { return window.session().scenario()->settings().ticks; }

    /// Presses the keys, gives the answers, and returns what was asked.
    static QStringList pressAnswering(EditingWindow& window, const QString& keys,
                                      std::initializer_list<QString> answers) {
        const Prompts prompts(answers);
        window.press(keys);
        window.comeBack();
        return prompts.asked();
    }

private slots:
    void savingElsewhereKeepsTheMap() {
        const Scratch scratch;
        std::filesystem::create_directory(scratch.path("other"));
        const auto map = scratch.write("a.map", "height 1\nwidth 2\nmap\n..\n");
        scratch.write("other/a.map", "height 1\nwidth 5\nmap\n.....\n");
        for (const auto& source : {scratch.write("s.json", R"({"world": {"map": "a.map"}})"), map}) {
            EditingWindow window(source);
            const auto saved = scratch.path("other") / source.filename().concat(".json");
            pressAnswering(window, "Ctrl+Shift+S", {nameOf(saved)});
            VERIFY_CONTAINS(contentOf(saved), "\"../a.map\"");
            QCOMPARE(window.session().scenario()->world().size().x, 2.0);
        }
    }

    void whatIsBeingTypedCountsOnceTheUserTurnsAway() {
        EditingWindow window(plain);
        int ticks = 40;
        for (const char* name : {"restart", "play", "reseed"}) {
            typeInto(window.field("ticks"), QString::number(++ticks));
            click(*window.child<QToolBar>("toolBar").widgetForAction(&window.child<QAction>(name)));
            QCOMPARE(ticksIn(window), ticks);
        }
        typeInto(window.field("ticks"), "50");
        window.child<QAction>("restart").trigger();
        QCOMPARE(ticksIn(window), 50);
    }

    void savingWritesWhatWasWrittenAndWhatIsBeingTyped() {
        const Scratch scratch;
        const auto file = scratch.write("s.json", plain);
        EditingWindow window(file);
        typeInto(window.field("warmup"), "5");
        const QSignalSpy checks(&window.child<QTimer>("fileSettling"), &QTimer::timeout);
        QVERIFY(pressAnswering(window, "Ctrl+S", {}).empty());
        QCOMPARE(Json::parse(contentOf(file)).dump(), R"({"ticks":30,"followers":[{"count":3}],"warmup":5})");
        QVERIFY(!window.isWindowModified());

        // The window's own writing is no reason to reload.
        window.goTo(7);
        QTRY_VERIFY(!checks.empty());
        VERIFY_CONTAINS(window.notice().toStdString(), "Saved");
        QCOMPARE(window.session().tick(), 7);
    }

    void anInvalidDocumentIsNotSaved() {
        const Scratch scratch;
        const auto file = scratch.write("s.json", plain);
        EditingWindow window(file);
        enterInto(window.field("k"), "0");
        window.press("Ctrl+S");
        VERIFY_CONTAINS(window.notice().toStdString(), "k: must be at least 1");
        QCOMPARE(contentOf(file), plain);
        const Prompts prompts{"Save"};
        QVERIFY(!window.close());
    }

    void aFileThatCannotBeWrittenLeavesTheWorkUnsaved() {
        const Scratch scratch;
        std::filesystem::create_directory(scratch.path("gone"));
        EditingWindow window(scratch.write("gone/s.json", plain));
        enterInto(window.field("k"), "3");
        std::filesystem::remove_all(scratch.path("gone"));
        QVERIFY(pressAnswering(window, "Ctrl+S", {}).empty());
        VERIFY_CONTAINS(window.notice().toStdString(), "s.json: cannot be written");
        QVERIFY(window.isWindowModified());
    }

    void commentsAreNotLostUnasked() {
        const Scratch scratch;
        const std::string commented = std::string("// mine\n") + plain;
        const auto file = scratch.write("s.json", commented);
        EditingWindow window(file);
        enterInto(window.field("k"), "3");
        VERIFY_CONTAINS(pressAnswering(window, "Ctrl+S", {"Cancel"}).join("").toStdString(),
                        "s.json has comments");
        QCOMPARE(contentOf(file), commented);
        pressAnswering(window, "Ctrl+S", {"Overwrite"});
        QVERIFY(Json::parse(contentOf(file))["k"] == 3);
        QVERIFY(pressAnswering(window, "Ctrl+S", {}).empty());
    }

    void unsavedWorkIsAskedAboutBeforeOpeningAndClosing() {
        const Scratch scratch;
        const auto file = scratch.write("s.json", plain);
        const QString other = nameOf(scratch.write("other.json", R"({"ticks": 9})"));
        EditingWindow window(file);
        typeInto(window.field("ticks"), "40");
        const Prompts prompts{"Cancel", "Cancel", "Save", "Discard"};
        QVERIFY(!window.open(other));
        QVERIFY(!window.close());
        QCOMPARE(ticksIn(window), 40);
        QVERIFY(window.open(other));
        QVERIFY(Json::parse(contentOf(file))["ticks"] == 40);

        enterInto(window.field("ticks"), "10");
        QVERIFY(window.close());
        QCOMPARE(prompts.asked().size(), 4);
        QCOMPARE(contentOf(scratch.path("other.json")), R"({"ticks": 9})");
    }

    void aNewSeedIsSavedButNotAskedAbout() {
        const Scratch scratch;
        const auto file = scratch.write("s.json", plain);
        EditingWindow window(file);
        window.session().reseed();
        QVERIFY(!window.isWindowModified());
        window.press("Ctrl+S");
        QVERIFY(Json::parse(contentOf(file))["seed"] == window.session().scenario()->settings().seed);
    }

    void trackPathsStayRightInAnotherFolder() {
        const Scratch scratch;
        std::filesystem::create_directories(scratch.path("a/data"));
        std::filesystem::create_directories(scratch.path("b/c"));
        scratch.write("a/data/t.csv", walk);
        const auto file = scratch.write("a/s.json", R"({"targets": [{"tracks": "data/t.csv"},
            {"name": "U", "tracks": {"file": "data/t.csv", "scale": 0.5}}], "followers": [{}]})");
        EditingWindow window(file);
        window.goTo(4);
        pressAnswering(window, "Ctrl+Shift+S", {nameOf(scratch.path("b/c/copy"))});

        const Scenario copy = Scenario::open(scratch.path("b/c/copy.json"), catalogue());
        QVERIFY(copy.written()["targets"][0]["tracks"] == "../../a/data/t.csv");
        QVERIFY(resultOf(copy)["fingerprint"] == resultOf(Scenario::open(file, catalogue()))["fingerprint"]);
        QCOMPARE(window.session().tick(), 4);
        enterInto(window.field("k"), "1");
        QVERIFY(pressAnswering(window, "Ctrl+S", {}).empty());
        QCOMPARE(Scenario::open(scratch.path("b/c/copy.json"), catalogue()).settings().k, 1);
        QCOMPARE(Scenario::open(file, catalogue()).settings().k, 2);
    }

    void aScenarioMadeFromATrackFileIsSavedBesideIt() {
        const Scratch scratch;
        std::filesystem::create_directory(scratch.path("out"));
        const auto tracks = scratch.write("t.csv", walk);
        EditingWindow window(tracks);
        pressAnswering(window, "Ctrl+S", {nameOf(tracks), "Yes"});
        VERIFY_CONTAINS(window.notice().toStdString(),
                        "would overwrite the scenario, or a file that it reads");
        pressAnswering(window, "Ctrl+S", {nameOf(scratch.path("out/s.json"))});
        QCOMPARE(contentOf(tracks), walk);
        QVERIFY(resultOf(Scenario::open(scratch.path("out/s.json"), catalogue()))["fingerprint"] ==
                resultOf(Scenario::open(tracks, catalogue()))["fingerprint"]);
    }

    void aChangeOnDiskIsReloadedHoweverItIsWritten() {
        const Scratch scratch;
        const auto file = scratch.write("s.json", plain);
        EditingWindow window(file);
        scratch.write("s.json", R"({"ticks": 31})");
        QTRY_COMPARE(ticksIn(window), 31);
        for (const int ticks : {32, 33}) {
            saveFile(file, Json{{"ticks", ticks}}.dump());
            QTRY_COMPARE(ticksIn(window), ticks);
        }
        std::filesystem::remove(file);
        QVERIFY(QSignalSpy(&window.child<QTimer>("fileSettling"), &QTimer::timeout).wait());
        scratch.write("s.json", R"({"ticks": 34})");
        QTRY_COMPARE(ticksIn(window), 34);
        QVERIFY(!window.isWindowModified());
        window.press("Ctrl+Z");
        QCOMPARE(ticksIn(window), 33);
    }

    void aBrokenFileShowsItsErrorAndKeepsWhatWasOpen() {
        const Scratch scratch;
        const auto file = scratch.write("s.json", plain);
        EditingWindow window(file);
        window.goTo(3);
        saveFile(file, "{\n\"tiks\": 31}");
        QTRY_VERIFY(window.notice().contains("s.json:2: tiks: unknown key"));
        QCOMPARE(window.session().tick(), 3);
        VERIFY_CONTAINS(pressAnswering(window, "Ctrl+S", {"Cancel"}).join("").toStdString(),
                        "changed on disk");
        saveFile(file, R"({"ticks": 31})");
        QTRY_COMPARE(ticksIn(window), 31);
        QVERIFY(!window.notice().contains("tiks"));
    }

    void aChangeOnDiskAsksBeforeReplacingEdits() {
        const Scratch scratch;
        const auto file = scratch.write("s.json", plain);
        EditingWindow window(file);
        enterInto(window.field("ticks"), "40");
        const Prompts prompts{"Keep mine", "Reload"};
        saveFile(file, R"({"ticks": 31})");
        QTRY_COMPARE(prompts.asked().size(), 1);
        QCOMPARE(ticksIn(window), 40);
        saveFile(file, R"({"ticks": 32})");
        QTRY_COMPARE(ticksIn(window), 32);
        QCOMPARE(prompts.asked().size(), 2);
    }
};

ANTENNA_TEST(SavingTest)
#include "saving_test.moc"
