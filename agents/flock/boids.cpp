#include "agents/flock/aligning_flock.hpp"
#include "agents/swarm/describing.hpp"

namespace antenna {
namespace {

struct BoidSettings {
    double speed = 1;
    double vision = 15;
    double separation = 1;
    double cohere = 0.03;
    double separate = 0.015;
    double match = 0.05;

    void declare(Declaration& keys) {
        keys.add("speed", speed, "The length of each move.").in(Dimension::Speed).atLeast(0);
        keys.add("vision", vision, "It steers by the mates within this distance.")
            .in(Dimension::Length)
            .atLeast(0);
        keys.add("separation", separation, "It steers away from mates nearer than this.")
            .in(Dimension::Length)
            .atLeast(0);
        keys.add("cohere", cohere, "The factor on the pull toward its mates.").atLeast(0);
        keys.add("separate", separate, "The factor on the push from mates that are too near.").atLeast(0);
        keys.add("match", match, "The factor on its mates' headings.").atLeast(0);
    }

    double reach() const { return vision; }
    double close() const { return separation; }
};

class Boids final : public AligningFlock<BoidSettings> {
public:
    static constexpr std::string_view name = "boids";

    explicit Boids(WorldState& state) : AligningFlock(name, state) {}

    void dress(std::size_t row, Group& group) const override {
        const Settings& settings = rows()[row];
        group.abilities.speed = settings.speed;
        group.look.glyph = Glyph::Bird;
        group.look.colour = colours::sky;
        group.look.radii = {{"vision", settings.vision}, {"separation", settings.separation}};
    }

    void account(std::size_t member, const WorldState& state, Account& account) const override {
        const NeighbourSums sums = sumsOf(member, state);
        account.entries.push_back({"mates in sight", figure(sums.count)});
        showPulls(pulls(settingsOf(member), sums), mates().positionOf(member), settingsOf(member).vision,
                  account);
    }

private:
    static std::array<Pull, 3> pulls(const Settings& settings, const NeighbourSums& sums) {
        const double each = 1 / std::max(sums.count, 1.0);
        return {{{"cohesion", sums.offsets * (settings.cohere * each), colours::blue},
                 {"separation", sums.closeOffsets * (-settings.separate * each), colours::red},
                 {"alignment", sums.headings * (settings.match * each), colours::purple}}};
    }

    FlockSums fly(Turn& turn) override {
        return flyBy(
            turn, [](const Settings& settings, const Member&, Vec2 heading, const NeighbourSums& sums) {
                const auto [cohesion, separation, alignment] = pulls(settings, sums);
                return unit(heading + cohesion.change + separation.change + alignment.change, heading);
            });
    }
};

} // namespace

Behaviour boidsRule() {
    return flockRule<Boids>("Cohesion, separation and alignment at a constant speed.");
}

} // namespace antenna
