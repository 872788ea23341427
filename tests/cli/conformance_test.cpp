#include "tests/support/program.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/suite.hpp"

#include <nlohmann/json.hpp>

#include <QDir>

#include <set>

using namespace antenna;

/// Each case is a scenario without randomness, and the outputs that docs/rules.md gives for it.
class ConformanceTest : public QObject {
    Q_OBJECT

    static std::multiset<std::map<std::string, std::string>> messageRows(const std::filesystem::path& path) {
        auto rows = test::csvRows(path);
        std::ranges::for_each(rows, [](auto& row) {
            row.erase("message");
            row.erase("bytes");
        });
        return {rows.begin(), rows.end()};
    }

private slots:
    void outputsFollowTheRules_data() {
        QTest::addColumn<QString>("folder");
        const QFileInfoList cases =
            QDir("tests/fixtures/conformance").entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot);
        QVERIFY(cases.size() >= 12);
        for (const QFileInfo& folder : cases) {
            QTest::newRow(qPrintable(folder.fileName())) << folder.filePath();
        }
    }

    void outputsFollowTheRules() {
        QFETCH(QString, folder);
        const std::filesystem::path expected = folder.toStdString();
        const test::Scratch scratch;
        const auto run = test::runAntenna({"run", expected / "scenario.json", "--json", "--messages",
                                           scratch.path("m.csv"), "--positions", scratch.path("p.csv")});
        QCOMPARE(run.status, 0);
        QVERIFY(messageRows(scratch.path("m.csv")) == messageRows(expected / "messages.csv"));

        auto places = test::csvRows(scratch.path("p.csv"));
        auto expectedPlaces = test::csvRows(expected / "positions.csv");
        QCOMPARE(places.size(), expectedPlaces.size());
        for (std::size_t i = 0; i < places.size(); ++i) {
            for (const char* axis : {"x", "y"}) {
                VERIFY_NEAR(QString::fromStdString(places[i].extract(axis).mapped()).toDouble(),
                            QString::fromStdString(expectedPlaces[i].extract(axis).mapped()).toDouble(),
                            1e-6);
            }
            QVERIFY(places[i] == expectedPlaces[i]);
        }

        const auto result = nlohmann::json::parse(run.out).flatten();
        const auto summary = nlohmann::json::parse(test::contentOf(expected / "summary.json")).flatten();
        for (const auto& figure : summary.items()) {
            QVERIFY2(result.contains(figure.key()), figure.key().c_str());
            const auto& found = result[figure.key()];
            QVERIFY2(found == figure.value() ||
                         std::abs(found.get<double>() - figure.value().get<double>()) < 1e-5,
                     figure.key().c_str());
        }
    }
};

ANTENNA_TEST(ConformanceTest)
#include "conformance_test.moc"
