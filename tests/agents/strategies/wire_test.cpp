#include "agents/allocation/baselines/auction.hpp"
#include "agents/allocation/blacklist/world_map.hpp"
#include "agents/allocation/relay/news.hpp"
#include "core/strategy/wire.hpp"
#include "tests/agents/strategies/scenes.hpp"
#include "tests/support/lone_agent.hpp"
#include "tests/support/suite.hpp"
#include <rapidcheck.h>

using namespace antenna;
using namespace antenna::test;

namespace {

int anyFrom(int least, int most) {
    return *rc::gen::resize(100, rc::gen::inRange(least, most + 1));
}

AgentId anyId() {
    return static_cast<AgentId>(anyFrom(0, limits::agents));
}

Vec2 anyPoint() {
    return Vec2{1.0 * anyFrom(0, 99'999), 1.0 * anyFrom(0, 99'999)} / 100;
}

baselines::Sighted anySighting(const LoneAgent& sender) {
    return {anyPoint(), anyId(), anyFrom(1, 500), sender.tick - anyFrom(0, 50), sender.body.id};
}

LoneAgent anySender() {
    LoneAgent sender(anyId(), anyPoint());
    sender.tick = anyFrom(50, limits::ticks);
    return sender;
}

Message received(const LoneAgent& sender, const MessageType& type) {
    return wire::decode(sender.sent.at(0), std::array{&type}, sender.tick).value();
}

/// The baselines' unit is at most a 1,024th of the sense radius.
void requireAlike(const baselines::Sighted& read, const baselines::Sighted& written) {
    RC_ASSERT(read.id == written.id && read.k == written.k && read.by == written.by);
    RC_ASSERT(length(read.position - written.position) < 0.1);
}

} // namespace

class WireTest : public QObject {
    Q_OBJECT

private slots:
    void aReportIsItsStatedBytesAndItsPlacesAreRounded() {
        // The unit is 1000 / 2^14. Three bytes an axis for the first point, and two for a near one.
        const Frame frame = framesOfScene(sceneOf({{510.01, 490}}, {{500, 500}}, "a_cmommt", 2, 1)).front();
        const SentMessage& report = frame.traffic.sent.at(0);
        QCOMPARE(report.bytes, 16U + 1 + 6 + 2 + 1 + (1 + 4 + 1));
        QCOMPARE(report.payload.size(), report.bytes - Message::headerBytes);
        const Json target =
            Json::parse(report.payloadJson(frame.info->world, frame.info->names))["targets"][0];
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

    void aHeaderIsItsStatedBytes() {
        const Bytes bytes = wire::encode({&blacklist::following, {}, 4, 65'535 + 1, 0x01020304, 0x050607, 8});
        QCOMPARE(QByteArray(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)).mid(2).toHex(' '),
                 "05 00 02 00 04 03 02 01 07 06 05 08 00 00");
    }

    void anyMessageComesBackWithItsHeader() {
        QVERIFY(rc::check([](const std::vector<std::uint8_t>& payload, bool broadcast) {
            const std::array types{&blacklist::tell,         &blacklist::following,  &blacklist::doNotFollow,
                                   &baselines::Report::type, &baselines::Bids::type, &relay::newsType};
            const Message sent{*rc::gen::elementOf(types),
                               std::as_bytes(std::span(payload)),
                               anyFrom(0, 65'534),
                               anyFrom(-1, 65'534),
                               anyFrom(1, limits::ticks),
                               anyId(),
                               broadcast ? nobody : anyId(),
                               broadcast ? static_cast<Kind>(anyFrom(0, 255)) : Kind::Follower};
            const Bytes bytes = wire::encode(sent);
            const Message read = wire::decode(bytes, types, sent.sent).value();
            const auto fields = [](const Message& it) {
                return std::tie(it.type, it.id, it.answers, it.sent, it.from, it.to, it.audience);
            };
            RC_ASSERT(bytes.size() == sent.bytes() && fields(read) == fields(sent) &&
                      std::ranges::equal(read.payload, sent.payload));
            RC_ASSERT(!wire::decode(bytes, types, sent.sent - 1) &&
                      !wire::decode(Payload(bytes).first(15), types, sent.sent));
        }));
    }

    void anyTellGivesTheSameMap() {
        QVERIFY(rc::check([] {
            LoneAgent sender = anySender();
            WorldMap told;
            MapMerger telling({});
            // Many of these ids want one row of the merger's table.
            for (int entries = anyFrom(0, 300); entries > 0; --entries) {
                telling.take({anyPoint(), static_cast<AgentId>(anyFrom(0, 400)) << 15U,
                              anyFrom(0, sender.tick), anyFrom(0, 1) == 1});
            }
            told.replaceAndTell(telling.finish(0, true), sender.situation().radio);
            MapMerger heard({});
            const Message tell = received(sender, blacklist::tell);
            heard.learn(std::array{&tell});
            RC_ASSERT(
                std::ranges::equal(std::as_bytes(heard.finish(0, true)), std::as_bytes(told.entries())));
        }));
    }

    void aTellIsItsStatedBytes() {
        const std::array entries{MapEntry{{1, -2}, 0x01020304, 5, true}};
        QCOMPARE(QByteArray(reinterpret_cast<const char*>(entries.data()), sizeof entries).toHex(),
                 "000000000000f03f00000000000000c00403020105000080");
    }

    void anyReportComesBackAndNoneThatIsCutShort() {
        QVERIFY(rc::check([](bool exploring) {
            LoneAgent sender = anySender();
            baselines::Report written{{anyPoint(), anyPoint(), exploring}};
            std::generate_n(std::back_inserter(written.sightings), anyFrom(0, 20),
                            [&] { return anySighting(sender); });
            Situation now = sender.situation();
            baselines::Report::broadcast(written.stance, written.sightings, now);
            Message message = received(sender, baselines::Report::type);
            baselines::Report read;
            RC_ASSERT(read.read(message, sender.world) && read.sightings.size() == written.sightings.size());
            RC_ASSERT(length(read.stance.position - written.stance.position) < 0.1 &&
                      read.stance.exploring == exploring);
            RC_ASSERT(length(read.stance.viewCentre - written.stance.viewCentre) < 0.1);
            for (std::size_t i = 0; i < read.sightings.size(); ++i) {
                requireAlike(read.sightings[i], written.sightings[i]);
            }
            message.payload = message.payload.first(message.payload.size() - 1);
            RC_ASSERT(!read.read(message, sender.world));
        }));
    }

    void anyBidsComeBack() {
        QVERIFY(rc::check([] {
            LoneAgent sender = anySender();
            baselines::Bids written;
            for (int entries = anyFrom(0, 20); entries > 0; --entries) {
                written.bids.push_back({anyId(), anyFrom(0, 99), anyId(), sender.tick - anyFrom(0, 50),
                                        anyFrom(0, 1000) / 1000.0});
                written.targets.push_back(anySighting(sender));
            }
            Situation now = sender.situation();
            written.broadcast(now);
            baselines::Bids read;
            RC_ASSERT(read.read(received(sender, baselines::Bids::type), sender.world));
            for (std::size_t i = 0; i < written.bids.size(); ++i) {
                const auto &bid = read.bids.at(i), &own = written.bids[i];
                RC_ASSERT(bid.lot() == own.lot() && bid.bidder == own.bidder && bid.stamp == own.stamp);
                RC_ASSERT(std::abs(bid.value - own.value) < 1e-4 &&
                          read.targets.at(i).stamp == written.targets[i].stamp);
                requireAlike(read.targets[i], written.targets[i]);
            }
        }));
    }

    void anyNewsComesBack() {
        QVERIFY(rc::check([] {
            LoneAgent sender = anySender();
            relay::Plan own;
            own.describe(sender.body, sender.abilities, sender.tick);
            own.setRoute({{{1, 0}, {1, 1}, {0, -2}}}, anyFrom(1, 200));
            own.named = anyFrom(0, 1) == 1 ? anyId() : nobody;
            relay::Plan mate = own;
            mate.id = anyId();
            mate.position = anyPoint();
            relay::Track track;
            static_cast<Fix&>(track) = {anyPoint(), anyPoint() / 200, sender.tick - anyFrom(0, 50)};
            track.id = anyId();
            track.k = anyFrom(1, 500);
            track.ruledOut = static_cast<std::uint32_t>(anyFrom(0, 0xFFFF));

            const Situation now = sender.situation();
            wire::Writer out = relay::beginNews(own, now);
            relay::addToNews(out, track);
            relay::addToNews(out, mate);
            now.radio.broadcast(relay::newsType, Kind::Follower, out.payload());
            const relay::Knowledge* news = relay::readNews(received(sender, relay::newsType), sender.world);
            RC_ASSERT(news != nullptr && news->mates.size() == 2U && news->tracks.size() == 1U);
            for (const auto& [read, written] : {std::pair(news->mates[0], own), {news->mates[1], mate}}) {
                RC_ASSERT(read.id == written.id && read.stamp == written.stamp &&
                          read.named == written.named && read.span == written.span);
                RC_ASSERT(length(read.position - written.position) < 1 &&
                          std::abs(read.speed - written.speed) < 0.04F);
            }
            const relay::Track& read = news->tracks[0];
            RC_ASSERT(read.id == track.id && read.k == track.k && read.stamp == track.stamp &&
                      read.ruledOut == track.ruledOut);
            RC_ASSERT(length(read.position - track.position) < 1 &&
                      length(read.velocity - track.velocity) < 0.05);
        }));
    }
};

ANTENNA_TEST(WireTest)
#include "wire_test.moc"
