#include "agents/allocation/blacklist/messages.hpp"
#include "agents/allocation/relay/news.hpp"
#include "agents/allocation/strategies.hpp"
#include "tests/support/lone_agent.hpp"
#include "tests/support/suite.hpp"

using namespace antenna;
using namespace antenna::test;

/// Strategies with no simulation behind them.
class LoneTest : public QObject {
    Q_OBJECT

private slots:
    void blackListAsksIsRefusedAndTurnsAway() {
        const std::vector types{&blacklist::tell, &blacklist::following, &blacklist::doNotFollow};
        LoneAgent target(0, {500, 500}, types);
        LoneAgent near(1, {510, 500}, types);
        LoneAgent far(2, {700, 500}, types);
        target.follow(blacklistTarget());
        near.follow(blacklistFollower());
        far.follow(blacklistFollower());
        near.targetsInView = {{0, Kind::Target, {500, 500}, {}, 1}};
        target.followersInView = {{1, Kind::Follower, {510, 500}}};

        QCOMPARE(near.step().follow, 0U);
        far.tick = 1;
        const Decision told = far.step({near.sent.at(0)});
        QCOMPARE(told.follow, 0U);
        QVERIFY(told.move == Vec2(-200, 0));

        target.tick = 2;
        target.step({near.sent.at(1), far.sent.at(1)});
        QCOMPARE(target.sent.size(), 1U);
        const Message refusal = wire::decode(target.sent[0], types, 2).value();
        QVERIFY(refusal.is(blacklist::doNotFollow) && refusal.to == 2 && refusal.answers == 1);

        far.tick = 3;
        QCOMPARE(far.step(target.sent).follow, nobody);
        QCOMPARE(far.account().reasons.at(0).cause, std::string("blacklisted"));
    }

    void relayGoesToATargetThatItHasOnlyHeardOf() {
        LoneAgent witness(1, {510, 500}, {&relay::newsType});
        LoneAgent hearer(2, {680, 500}, {&relay::newsType});
        witness.follow(relay::protocol());
        hearer.follow(relay::protocol());
        witness.targetsInView = {{0, Kind::Target, {500, 500}, {}, 2}};
        for (std::vector<Bytes> toWitness, toHearer; hearer.tick < 100;) {
            QCOMPARE(witness.step(toWitness).follow, 0U);
            hearer.step(toHearer);
            toWitness = hearer.sent;
            toHearer = witness.sent;
        }
        QVERIFY(length(hearer.body.position - Vec2{500, 500}) < hearer.abilities.senseRadius);
    }
};

ANTENNA_TEST(LoneTest)
#include "lone_test.moc"
