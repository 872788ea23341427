#include "core/base/random.hpp"
#include "core/space/bit_rows.hpp"
#include "core/space/world.hpp"
#include "tests/support/suite.hpp"

#include <rapidcheck.h>

using namespace antenna;

class BitRowsTest : public QObject {
    Q_OBJECT

private slots:
    void rowsEqualBruteForce() {
        QVERIFY(rc::check([](std::uint64_t seed, bool wraps) {
            Random random(seed, Purpose::Model, Kind::Target, 0, 0);
            const World world({{-5, 3}, {15, 13}}, wraps ? Edges::Wrap : Edges::Wall);
            const std::size_t count = std::min<std::size_t>(random.below(80), bitsInRow);
            // Whole numbers put many pairs exactly a radius apart.
            NearRows near;
            for (std::size_t i = 0; i < bitsInRow; ++i) {
                near.xs[i] = random.below(20) - 5;
                near.ys[i] = random.below(10) + 3;
                near.senseRadii[i] = random.below(6);
                near.commRadii[i] = random.below(25);
            }
            near.find(world, count);
            for (std::size_t i = 0; i < count; ++i) {
                const auto within = [&](double radius) {
                    BitRow row = 0;
                    for (std::size_t j = 0; j < count; ++j) {
                        const double squared =
                            world.squaredDistance({near.xs[i], near.ys[i]}, {near.xs[j], near.ys[j]});
                        row |= squared <= radius * radius ? bitAt(j) : 0;
                    }
                    return row;
                };
                RC_ASSERT(near.inSenseRadius[i] == within(near.senseRadii[i]));
                RC_ASSERT(near.inCommRadius[i] == within(near.commRadii[i]));
            }
        }));
    }

    void transposingTwiceGivesTheRowsBack() {
        QVERIFY(rc::check([](const BitRows& rows) {
            BitRows columns{};
            BitRows again{};
            transpose(rows, columns, bitsInRow);
            transpose(columns, again, bitsInRow);
            RC_ASSERT((columns[63] & 1U) == rows[0] >> 63U);
            RC_ASSERT(again == rows);
        }));
    }
};

ANTENNA_TEST(BitRowsTest)
#include "bit_rows_test.moc"
