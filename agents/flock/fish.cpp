#include "agents/flock/flock.hpp"
#include "agents/food/food.hpp"
#include "agents/swarm/describing.hpp"
#include "core/scenario/section.hpp"

#include <nlohmann/json.hpp>

namespace antenna {
namespace {

constexpr Colour teal = 0x1F9BB3;

struct Urge {
    double radius = 0;
    double weight = 1;

    void declare(Declaration& keys) {
        keys.add("radius", radius, "How far the rule reaches.").in(Dimension::Length).atLeast(0);
        keys.add("weight", weight, "Divides the rule's pull, so a larger weight is a weaker rule.")
            .atLeast(0.001);
    }
};

struct FishSettings {
    double speed = 1.5;
    double startSpeed = 0.25;
    Urge cohesion{160, 1000};
    Urge separation{60, 200};
    Urge alignment{160, 50};
    Urge food{240, 250};
    Urge ripple{200, 150};
    int rippleTicks = 180;

    void declare(Declaration& keys) {
        keys.add("speed", speed, "The top speed.").in(Dimension::Speed).atLeast(0);
        keys.add("start_speed", startSpeed, "The speed at the start, and on leaving a wall.")
            .in(Dimension::Speed)
            .atLeast(0);
        keys.object("cohesion", cohesion, "Toward the centre of its mates.");
        keys.object("separation", separation, "Away from the centre of its nearer mates.");
        keys.object("alignment", alignment, "Along its mates' mean velocity.");
        keys.object("food", food, "Toward the nearest piece of food.");
        keys.object("ripple", ripple, "Away from the nearest ripple.");
        keys.add("ripple_ticks", rippleTicks, "How long a ripple frightens it.")
            .in(Dimension::Time)
            .atLeast(1);
    }

    double reach() const { return std::max({cohesion.radius, separation.radius, alignment.radius}); }
};

/// The mean of the vectors that lie within an urge's radius, over its weight.
struct UrgeSum {
    const Urge& urge;
    Vec2 sum;
    int count = 0;

    void add(Vec2 vector, double squaredDistance) {
        if (squaredDistance <= urge.radius * urge.radius) {
            sum += vector;
            ++count;
        }
    }
    Vec2 pull() const { return count > 0 ? sum / count / urge.weight : Vec2{}; }
};

/// The unit vector into the world from the walls that a point lies beyond, or zero.
Vec2 inwardFrom(const World& world, Vec2 point) {
    const auto side = [](double place, double low, double high) {
        return place < low ? 1.0 : (place > high ? -1.0 : 0.0);
    };
    const Box& box = world.bounds();
    return world.wraps() ? Vec2{}
                         : unit({side(point.x, box.low.x, box.high.x), side(point.y, box.low.y, box.high.y)});
}

class School final : public FlockWith<FishSettings> {
public:
    static constexpr std::string_view name = "fish";

    explicit School(WorldState& state) : FlockWith(name, state), food_(&state.population<Food>()) {}

    void startle(Vec2 position, Tick tick) { ripples_.push_back({position, tick}); }

    void dress(std::size_t row, Group& group) const override {
        const Settings& settings = rows()[row];
        group.abilities.speed = settings.speed;
        group.look.glyph = Glyph::Fish;
        group.look.colour = teal;
        group.look.size = 12;
        group.look.radii = {{"cohesion", settings.cohesion.radius},
                            {"separation", settings.separation.radius},
                            {"alignment", settings.alignment.radius},
                            {"food", settings.food.radius},
                            {"ripple", settings.ripple.radius}};
    }

    void admit(std::size_t row, Body& body, Entrance& /*entrance*/) override {
        body.velocity = body.heading * rows()[row].startSpeed;
    }

    void prepare(WorldState& state) override {
        std::erase_if(ripples_, [&](const Ripple& ripple) {
            return state.tick() - ripple.began >= mostWary().rippleTicks;
        });
    }

    void describe(const WorldState& state, Scenery& scenery) const override {
        // Waves set out one after another, so that the last reaches the rim as the ripple ends.
        constexpr int waves = 4;
        for (const Ripple& ripple : ripples_) {
            const Settings settings = mostWary();
            const double age = (state.tick() - ripple.began + 1.0) / settings.rippleTicks;
            for (int wave = 0; wave < waves; ++wave) {
                const double spread = 2 * age - wave / (waves - 1.0);
                if (spread > 0 && spread <= 1) {
                    scenery.shapes.push_back({Shape::Type::Ring,
                                              {ripple.position},
                                              spread * settings.ripple.radius,
                                              colours::sky});
                }
            }
        }
    }

    void account(std::size_t member, const WorldState& /*state*/, Account& account) const override {
        const Urges& urges = urges_[member];
        const std::array<Pull, 5> pulls{{{"cohesion", urges.cohesion, colours::blue},
                                         {"separation", urges.separation, colours::red},
                                         {"alignment", urges.alignment, colours::purple},
                                         {"food", urges.food, colours::green},
                                         {"ripple", urges.ripple, colours::sky}}};
        showPulls(pulls, mates().positionOf(member), settingsOf(member).reach() / 2, account);
    }

private:
    struct Ripple {
        Vec2 position;
        Tick began = 0;
    };

    struct Urges {
        Vec2 cohesion;
        Vec2 separation;
        Vec2 alignment;
        Vec2 food;
        Vec2 ripple;
    };

    Settings mostWary() const {
        return used() ? std::ranges::max(rows(), {}, &Settings::rippleTicks) : Settings{};
    }

    FlockSums fly(Turn& turn) override {
        mates().gather(turn, members(),
                       typicalOf(members().size(), [&](std::size_t i) { return settingsOf(i).reach(); }));
        urges_.resize(members().size());
        return mates().visit(turn, [&](std::size_t place, std::size_t /*thread*/) {
            return swim(turn, mates().grid().items()[place]);
        });
    }

    /// Returns the squared distance to the nearest mate in reach.
    double swim(Turn& turn, std::uint32_t member) {
        const WorldState& state = turn.state;
        const Settings& settings = settingsOf(member);
        const Body& body = state.bodies()[members()[member].slot];
        UrgeSum cohesion{settings.cohesion};
        UrgeSum separation{settings.separation};
        UrgeSum alignment{settings.alignment};
        double nearest = unbounded;
        forEachWithin(mates().grid(), state.world(), body.position, settings.reach(),
                      [&](std::uint32_t mate, Vec2 offset, double squared) {
                          if (mate != member) {
                              cohesion.add(offset, squared);
                              separation.add(-offset, squared);
                              alignment.add(state.bodies()[members()[mate].slot].velocity, squared);
                              nearest = std::min(nearest, squared);
                          }
                      });
        const Nearby piece =
            food_->nearest(turn, body.position, settings.food.radius, [](const Nearby&) { return true; });
        const Urges& urges =
            urges_[member] = {cohesion.pull(), separation.pull(), alignment.pull(),
                              piece.offset / settings.food.weight, fright(settings, body.position, state)};

        const Vec2 velocity = capped(body.velocity + urges.cohesion + urges.separation + urges.alignment +
                                         urges.food + urges.ripple,
                                     state.groupOf(body).abilities.speed);
        const Vec2 inward = inwardFrom(state.world(), body.position + velocity);
        turn.intents[members()[member].slot].move =
            inward == Vec2{} ? velocity : inward * settings.startSpeed;
        return nearest;
    }

    Vec2 fright(const Settings& settings, Vec2 position, const WorldState& state) const {
        Nearby nearest;
        for (const Ripple& ripple : ripples_) {
            const Vec2 offset = state.world().offset(position, ripple.position);
            if (state.tick() - ripple.began < settings.rippleTicks) {
                nearest = std::min(nearest, {squaredLength(offset), nobody, offset});
            }
        }
        return nearest.within(settings.ripple.radius) ? -nearest.offset / settings.ripple.weight : Vec2{};
    }

    const Food* food_;
    std::vector<Ripple> ripples_;
    /// By member, for this tick.
    std::vector<Urges> urges_;
};

} // namespace

Behaviour fishRule() {
    return flockRule<School>("Schools, swims toward food and flees ripples (Make School's boids tutorial).");
}

EventType rippleEvent() {
    return {{.name = "ripple",
             .help = "Disturbs the water at a point; fish flee it.",
             .type = Parameter::Type::Point,
             .dimension = Dimension::Length},
            [](const Json& point, WorldState& state) {
                flockOf<School>(state).startle({point[0].get<double>(), point[1].get<double>()},
                                               state.tick());
            }};
}

} // namespace antenna
