#include "agents/allocation/wire.hpp"
#include "tests/agents/strategies/scenes.hpp"
#include "tests/support/suite.hpp"

using namespace antenna;
using namespace antenna::test;

class WireTest : public QObject {
    Q_OBJECT

private slots:
    void aReportIsItsStatedBytesAndItsPlacesAreRounded() {
        // The unit is 1000 / 2^14. Three bytes an axis for the first point, and two for a near one.
        const Frame frame = framesOfScene(sceneOf({{510.01, 490}}, {{500, 500}}, "a_cmommt", 2, 1)).front();
        const SentMessage& report = frame.traffic.sent.at(0);
        QCOMPARE(report.bytes, 16U + 1 + 6 + 2 + 1 + (1 + 4 + 1));
        QCOMPARE(report.payload.size() - sizeof(wire::Context), report.bytes - Message::headerBytes);
        const Json target = Json::parse(report.payloadJson(frame.info->names))["targets"][0];
        QCOMPARE(target["position"][0].get<double>(), 8356 * 1000.0 / 16384);
    }

    void placesFarFromZeroKeepTheirPrecision() {
        for (const char* strategy : {"a_cmommt", "auction", "linpro", "relay"}) {
            // Only the radio can tell F1 of the target.
            const Vec2 far{6e8, -6e8};
            Json scene = sceneOf({far + Vec2{500, 500}}, {far + Vec2{500, 510}, far + Vec2{500, 610}},
                                 strategy, 2, 120);
            scene["world"] = {{"origin", {far.x, far.y}}};
            QVERIFY2(framesOfScene(scene).back().covers[0].covering == 2, strategy);
        }
    }

    void anIntervalThinsTheTalkAndNewsLastsUntilTheNext() {
        for (const char* type : {"a_cmommt", "auction", "linpro"}) {
            Json scene =
                sceneOf({{500, 500}}, {{500, 510}, {500, 610}}, {{"type", type}, {"interval", 20}}, 2, 200);
            scene["followers"][1]["speed"] = 0;
            const auto frames = framesOfScene(scene);
            std::size_t sent = 0;
            for (const Frame& frame : frames) {
                sent += frame.traffic.sent.size();
                QVERIFY2(frame.tick < 2 || bodyOf(frame, "F1").following == 0, type);
            }
            QCOMPARE(sent, 20U);
        }
    }
};

ANTENNA_TEST(WireTest)
#include "wire_test.moc"
