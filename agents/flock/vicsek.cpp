#include "agents/flock/aligning_flock.hpp"
#include "agents/swarm/describing.hpp"

namespace antenna {
namespace {

struct VicsekSettings {
    double speed = 0.03;
    double radius = 1;
    double noise = 60;

    void declare(Declaration& keys) {
        keys.add("speed", speed, "The length of each move.").in(Dimension::Speed).atLeast(0);
        keys.add("radius", radius, "It takes the mean direction of the mates within this distance.")
            .in(Dimension::Length)
            .atLeast(0);
        keys.add("noise", noise, "The width in degrees of the uniform error in that direction.")
            .in(Dimension::Angle)
            .between(0, 360);
    }

    double reach() const { return radius; }
    static double close() { return 0; }
};

class Vicsek final : public AligningFlock<VicsekSettings> {
public:
    static constexpr std::string_view name = "vicsek";

    explicit Vicsek(WorldState& state) : AligningFlock(name, state) {}

    void dress(std::size_t row, Group& group) const override {
        group.abilities.speed = rows()[row].speed;
        group.look.glyph = Glyph::Arrow;
        group.look.colour = colours::blue;
        group.look.radii = {{"alignment", rows()[row].radius}};
    }

    void account(std::size_t member, const WorldState& state, Account& account) const override {
        const Body& body = state.bodies()[members()[member].slot];
        const NeighbourSums sums = sumsOf(member, state);
        const Vec2 mean = meanDirection(body.heading, sums);
        const double noise = noiseOf(settingsOf(member), body, state);
        account.entries.push_back({"mates in reach", figure(sums.count)});
        account.entries.push_back({"noise", figure(noise) + "°"});
        const std::array<Pull, 2> pulls{
            {{"mean direction", mean, colours::purple}, {"with noise", rotated(mean, noise), colours::red}}};
        showPulls(pulls, body.position, settingsOf(member).radius, account);
    }

private:
    static Vec2 meanDirection(Vec2 heading, const NeighbourSums& sums) {
        return unit(heading + sums.headings, heading);
    }

    static double noiseOf(const Settings& settings, const Body& body, const WorldState& state) {
        return state.random(Purpose::Motion, body).uniform(-settings.noise / 2, settings.noise / 2);
    }

    FlockSums fly(Turn& turn) override {
        const WorldState& state = turn.state;
        return flyBy(turn, [&](const Settings& settings, const Member& member, Vec2 heading,
                               const NeighbourSums& sums) {
            return rotated(meanDirection(heading, sums),
                           noiseOf(settings, state.bodies()[member.slot], state));
        });
    }
};

} // namespace

Behaviour vicsekRule() {
    return flockRule<Vicsek>("Takes its neighbours' mean direction, with noise (Vicsek and others, 1995).");
}

} // namespace antenna
