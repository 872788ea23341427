#include "core/space/ways/navigator.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/suite.hpp"

#include <fmt/core.h>
#include <stb/stb_image_write.h>

using namespace antenna;

/// ROS maps as robots and people really save them. Pixels are 0.1 m.
class FloorPlanTest : public QObject {
    Q_OBJECT

    static constexpr int width = 80;
    static constexpr int height = 60;
    static constexpr const char* nav2 = "origin: [0, 0, 0]\nmode: trinary\nfree_thresh: 0.25\n";

    /// Rooms, each given by its floor in pixels from the lower left, in walls one pixel thick.
    static std::string pixelsOf(int outside, const std::vector<Box>& rooms = {{{20, 20}, {40, 30}}},
                                int floor = 254, int wall = 0) {
        std::string pixels;
        for (int pixel = 0; pixel < width * height; ++pixel) {
            const auto [row, column] = std::div(pixel, width);
            const Vec2 centre{column + 0.5, height - row - 0.5};
            const auto within = [&](double margin) {
                return std::ranges::any_of(
                    rooms, [&](const Box& room) { return room.grown({margin, margin}).contains(centre); });
            };
            pixels += static_cast<char>(within(0) ? floor : within(1) ? wall : outside);
        }
        return pixels;
    }

    std::string planOf(const std::string& pixels, const std::string& keys = nav2,
                       const std::string& image = "room.pgm") const {
        scratch_.write("room.pgm", fmt::format("P5 {} {} 255\n{}", width, height, pixels));
        return scratch_.write("room.yaml", fmt::format("image: {}\nresolution: 0.1\n{}", image, keys));
    }

    static Scenario opened(const std::string& path, std::vector<Assignment> changes = {}) {
        changes.push_back({"ticks", "300"});
        return Scenario::open(path, test::catalogue(), {.assignments = std::move(changes)});
    }

    static bool allStayIn(const Scenario& scenario, const Box& room) {
        return std::ranges::all_of(test::framesOf(scenario), [&](const Frame& frame) {
            return std::ranges::all_of(frame.bodies,
                                       [&](const Body& body) { return room.contains(body.position); });
        });
    }

    test::Scratch scratch_;

private slots:
    void unknownGroundIsBlockedWhateverTheThreshold() {
        const Scenario scenario = opened(planOf(pixelsOf(205)));
        VERIFY_NEAR(scenario.world().navigator().openArea(), 2, 1e-5);
        QVERIFY(allStayIn(scenario, {{2, 2}, {4, 3}}));
        const std::string scale = "origin: [0, 0, 0]\nmode: scale\nfree_thresh: 0.25\n";
        VERIFY_NEAR(opened(planOf(pixelsOf(205), scale)).world().navigator().openArea(), 48 - 0.64, 1e-4);
    }

    void agentsStartInsideWallsThatAreDrawnOnWhite() {
        QVERIFY(allStayIn(opened(planOf(pixelsOf(254))), {{2, 2}, {4, 3}}));
        // A box of a quarter of a square metre is no room.
        const Scenario yard = opened(planOf(pixelsOf(254, {{{20, 20}, {25, 25}}})));
        QCOMPARE(yard.world().startingPart(), 0U);
    }

    void severalRoomsAreAskedAboutAndEachAnswerWorks() {
        const std::string plan = planOf(pixelsOf(254, {{{5, 5}, {35, 45}}, {{40, 5}, {70, 40}}}));
        const std::string question = test::errorOf([&] { opened(plan); });
        VERIFY_CONTAINS(question, "world.start: the floor plan has several parts");
        std::size_t at = 0;
        for (const Box& room : {Box{{0.5, 0.5}, {3.5, 4.5}}, Box{{4, 0.5}, {7, 4}}}) {
            at = question.find('[', at + 1);
            QVERIFY(allStayIn(
                opened(plan, {{"world.start", question.substr(at, question.find(']', at) + 1 - at)}}), room));
        }
        QVERIFY(
            allStayIn(opened(plan, {{"targets.0.position", "[1, 1]"}, {"followers.0.position", "[1, 1]"}}),
                      {{0.5, 0.5}, {3.5, 4.5}}));
    }

    void groundBeyondTheImageIsBlocked() {
        planOf(pixelsOf(205));
        scratch_.write("walk.csv", "t,x,y\n0,2.5,2.5\n1,3,2.5\n2,20,2.5\n3,3.5,2.5\n");
        const Scenario scenario = opened(scratch_.write(
            "s.json", R"({"world": {"map": "room.yaml"}, "targets": [{"tracks": "walk.csv"}]})"));
        QCOMPARE(scenario.world().size().x, 20.0);
        VERIFY_NEAR(scenario.world().navigator().openArea(), 2, 1e-5);
    }

    void theOriginMayBeTurned() {
        const auto worldWith = [&](const char* yaw) {
            return opened(
                       planOf(pixelsOf(205), fmt::format("origin: [10, 20, {}]\nfree_thresh: 0.196\n", yaw)))
                .world();
        };
        for (const char* none : {"-nan", ".nan", "1.2e-17"}) {
            QVERIFY2(worldWith(none).bounds() == Box({{10, 20}, {18, 26}}), none);
        }
        for (const auto& [yaw, radians] : {std::pair("3.14", 3.14), {"0.5", 0.5}}) {
            const World world = worldWith(yaw);
            VERIFY_NEAR(world.navigator().openArea(), 2, 1e-5);
            const double cosine = std::cos(radians);
            const double sine = std::sin(radians);
            QVERIFY(!world.inObstacle({10 + 3.9 * cosine - 2.9 * sine, 20 + 3.9 * sine + 2.9 * cosine}));
        }
    }

    void otherImagesAndRawModeAreRead() {
        const std::string pixels = pixelsOf(205);
        stbi_write_bmp(scratch_.path("room.bmp").c_str(), width, height, 1, pixels.data());
        stbi_write_jpg(scratch_.path("room.jpg").c_str(), width, height, 1, pixels.data(), 90);
        std::string colours = fmt::format("P6 {} {} 255\n", width, height);
        std::ranges::for_each(pixels, [&](char grey) { colours.append(3, grey); });
        scratch_.write("room.ppm", colours);
        for (const char* image : {"room.bmp", "room.jpg", "room.ppm"}) {
            const Scenario scenario = opened(planOf(pixels, nav2, image));
            VERIFY_NEAR(scenario.world().navigator().parts().at(0).area, 2, 1e-5);
            VERIFY_NEAR(scenario.world().navigator().openArea(), 2, 0.05);
            std::filesystem::resize_file(scratch_.path(image),
                                         std::filesystem::file_size(scratch_.path(image)) - 40);
            VERIFY_CONTAINS(test::errorOf([&] { opened(planOf(pixels, nav2, image)); }), "cut short");
        }
        const std::string raw = planOf(pixelsOf(255, {{{20, 20}, {40, 30}}}, 0, 100),
                                       "origin: [0, 0, 0]\nmode: raw\nfree_thresh: 0.25\n");
        VERIFY_NEAR(opened(raw).world().navigator().openArea(), 2, 1e-5);
    }

    void aStalePathTakesTheImageBesideTheYaml() {
        for (const char* path : {"/no/such/robot/room.pgm", R"(C:\maps\room.pgm)"}) {
            const Scenario scenario = opened(planOf(pixelsOf(205), nav2, path));
            VERIFY_CONTAINS(scenario.notes().at(0), R"(from the "room.pgm" beside it)");
            QCOMPARE(std::ranges::count(scenario.files(), scratch_.path("room.pgm")), 1);
        }
    }
};

ANTENNA_TEST(FloorPlanTest)
#include "floor_plan_test.moc"
