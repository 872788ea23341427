#include "core/base/error.hpp"
#include "core/recording/codec/codec.hpp"
#include "core/recording/recording.hpp"
#include "tests/support/histories.hpp"
#include "tests/support/program.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/suite.hpp"

#include <SQLiteCpp/SQLiteCpp.h>

using namespace antenna;

namespace {

const std::filesystem::path fixture = "tests/fixtures/recordings/format1.antenna";

/// Everything that a reader can be given, or the refusal.
std::string readingOf(const std::filesystem::path& path) {
    try {
        const auto recording = openRecording(path);
        std::string all = test::contentOf(logRows(*recording, {}));
        for (const Tick tick : {recording->ticks().first, recording->ticks().last}) {
            all += test::contentOf(*recording->frame(tick));
        }
        return all;
    } catch (const InputError& error) {
        return error.what();
    }
}

/// Whether all that observers use as an index is in range.
bool isSafe(const Frame& frame) {
    const RunInfo& info = *frame.info;
    const auto known = [&](AgentId id) { return id == nobody || id < info.names.size(); };
    return std::ranges::all_of(frame.bodies,
                               [&](const Body& body) {
                                   return body.group < info.groups.size() &&
                                          static_cast<std::size_t>(body.kind) < info.kinds.size() &&
                                          frame.bodies.find(body.id) == &body && known(body.following) &&
                                          std::isfinite(body.position.x);
                               }) &&
           std::ranges::all_of(
               frame.covers,
               [&](const Cover& cover) { return cover.k > 0 && frame.bodies.find(cover.target); }) &&
           std::ranges::all_of(frame.sightings,
                               [&](const Sighting& each) {
                                   return frame.bodies.find(each.follower) && frame.bodies.find(each.target);
                               }) &&
           std::ranges::all_of(frame.traffic.sent,
                               [&](const SentMessage& each) {
                                   return each.type < info.messageTypes.size() && known(each.to);
                               }) &&
           std::ranges::all_of(frame.traffic.settled, [&](const Settlement& row) {
               return row.type < info.messageTypes.size() && row.outcome <= Outcome::Collided &&
                      known(row.from);
           });
}

} // namespace

class DamageTest : public QObject {
    Q_OBJECT

private slots:
    void whatIsNoRecordingSaysSo() {
        const test::Scratch scratch;
        VERIFY_CONTAINS(readingOf(scratch.path("none")), "none: cannot be read: No such file");
        VERIFY_CONTAINS(readingOf(scratch.path("")), "is a folder, not a recording");
        VERIFY_CONTAINS(readingOf(scratch.write("empty", "")), "empty: is not an Antenna recording");
        VERIFY_CONTAINS(readingOf(scratch.write("text", test::roughRun)), "is not an Antenna recording");
        SQLite::Database(scratch.path("other").string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE)
            .exec("CREATE TABLE t(x)");
        VERIFY_CONTAINS(readingOf(scratch.path("other")), "is a database, but not an Antenna recording");
        QVERIFY(looksLikeRecording(scratch.path("other")) && looksLikeRecording("x.antenna") &&
                !looksLikeRecording(scratch.path("text")));
    }

    void anAlteredFileSaysWhatIsWrong_data() {
        QTest::addColumn<std::string>("sql");
        QTest::addColumn<std::string>("message");
        const auto row = [](const char* sql, const char* message) {
            QTest::newRow(sql) << std::string(sql) << std::string(message);
        };
        row("PRAGMA user_version = 4", "is a recording of format 4, and this Antenna reads up to format 3");
        row("DROP TABLE blocks", "damaged: no such table");
        row("DELETE FROM blocks", "damaged: it holds no tick");
        row("DELETE FROM casts", "damaged: a part is missing");
        row("UPDATE blocks SET states = substr(states, 1, 99)", "damaged: a block fails its checksum");
        row("UPDATE blocks SET traffic = NULL", "damaged: a block is not compressed data");
        row("UPDATE blocks SET states = traffic", "damaged");
        row("INSERT INTO blocks SELECT 99, timeline, traffic, states FROM blocks LIMIT 1",
            "damaged: some ticks are missing");
        row("DROP TABLE casts; CREATE VIEW casts AS SELECT 1 AS id", "damaged");
    }

    void anAlteredFileSaysWhatIsWrong() {
        QFETCH(std::string, sql);
        QFETCH(std::string, message);
        const test::Scratch scratch;
        const auto path = scratch.write("copy.antenna", test::contentOf(fixture));
        SQLite::Database(path.string(), SQLite::OPEN_READWRITE).exec(sql);
        VERIFY_CONTAINS(readingOf(path), message);
    }

    void aCutOrScratchedFileIsRefusedOrReadsTheSame() {
        const test::Scratch scratch;
        const std::string whole = test::contentOf(fixture);
        const std::string expected = readingOf(fixture);
        int refusals = 0;
        for (std::size_t place = 17; place < whole.size(); place += 499) {
            std::string scratched = whole;
            scratched[place] = static_cast<char>(~scratched[place]);
            for (const std::string& bytes : {scratched, whole.substr(0, place)}) {
                const std::string reading = readingOf(scratch.write("copy.antenna", bytes));
                QVERIFY2(reading == expected || reading.find("copy.antenna: ") != std::string::npos,
                         std::to_string(place).c_str());
                refusals += reading != expected ? 1 : 0;
            }
        }
        QVERIFY(refusals > 100);
    }

    /// Beneath the checksum, where only a forger could reach.
    void noForgedByteGivesAnUnsafeFrame() {
        const Frame frame = *openRecording(fixture)->frame(2);
        const std::array parts{codec::packInfo(*frame.info),
                               codec::packState(frame, 0, codec::Payloads::Json),
                               codec::packTraffic(frame.traffic)};
        int refusals = 0;
        for (std::size_t part = 0; part < parts.size(); ++part) {
            for (std::size_t place = 0; place < parts[part].size(); ++place) {
                for (const char byte : {'\x00', '\x09', '\x7F', '\xFF'}) {
                    auto forged = parts;
                    forged[part][place] = byte;
                    try {
                        const auto info = std::make_shared<const RunInfo>(
                            codec::unpackInfo(codec::newestFormat, forged[0]));
                        QVERIFY(
                            isSafe(codec::unpackFrame(codec::newestFormat, 2, forged[1], forged[2],
                                                      [&](std::uint64_t) { return std::shared_ptr(info); })));
                    } catch (const codec::Damage&) {
                        ++refusals;
                    }
                }
            }
        }
        QVERIFY(refusals > 500);
    }
};

ANTENNA_TEST(DamageTest)
#include "damage_test.moc"
