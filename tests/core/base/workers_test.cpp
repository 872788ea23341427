#include "core/base/random.hpp"
#include "core/base/workers.hpp"
#include "tests/support/suite.hpp"

#include <latch>
#include <numeric>
#include <thread>

using namespace antenna;

class WorkersTest : public QObject {
    Q_OBJECT

private slots:
    void everyItemIsVisitedOnce() {
        Workers workers(3);
        std::vector<int> visits(10'001);
        workers.forEachChunk(visits.size(), [&](const Chunk& chunk) {
            for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
                ++visits[i];
            }
        });
        QCOMPARE(visits, std::vector<int>(10'001, 1));
    }

    // Each task waits for the others, so a thread that slept through its offer would hang the test.
    void everyThreadJoinsInAfterAnyPause() {
        Workers workers(3);
        for (int pause = 0; pause < 4000; pause += 50) {
            std::this_thread::sleep_for(std::chrono::microseconds(pause));
            std::latch together(3);
            std::vector<int> tasksOfThread(3);
            workers.forEach(3, [&](std::size_t /*index*/, std::size_t thread) {
                ++tasksOfThread[thread];
                together.arrive_and_wait();
            });
            QCOMPARE(tasksOfThread, std::vector<int>(3, 1));
        }
    }

    void theFirstFailureReachesTheCaller() {
        Workers workers(4);
        const auto task = [](std::size_t index, std::size_t /*thread*/) {
            if (index >= 7) {
                throw std::runtime_error(std::to_string(index));
            }
        };
        QCOMPARE(test::errorOf([&] { workers.forEach(100, task); }), std::string("7"));
    }

    // The first block of Philox4x32-10 for a zero key and counter is published with the generator.
    void randomStreamsArePhilox() {
        Random random(0, Purpose::Placement, Kind::Target, 0, 0);
        QCOMPARE(static_cast<std::uint32_t>(random.uniform() * 0x1p32), 0x6627E8D5U);
        QCOMPARE(static_cast<std::uint32_t>(random.uniform() * 0x1p32), 0xBC57AC4CU);
    }
};

ANTENNA_TEST(WorkersTest)
#include "workers_test.moc"
