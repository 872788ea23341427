#include "agents/flock/flock.hpp"
#include "agents/swarm/describing.hpp"
#include "agents/swarm/members.hpp"

namespace antenna {
namespace {

struct NearestSettings {
    enum class Colouring { Group, Random };

    Interval speed{1, 3};
    double turn = 4.5;
    int neighbours = 1;
    bool flee = false;
    bool it = false;
    Interval size{6, 14};
    Colouring colour = Colouring::Group;

    void declare(Declaration& keys) {
        keys.add("speed", speed, "Each bird keeps a speed of its own from this range.")
            .in(Dimension::Speed)
            .atLeast(0);
        keys.add("turn", turn, "The degrees that it turns on every tick.")
            .in(Dimension::TurnRate)
            .between(0, 180);
        keys.add("neighbours", neighbours, "It turns toward the centre of this many nearest mates.")
            .atLeast(1);
        keys.add("flee", flee, "It turns away instead.");
        keys.add("it", it, "The first bird flees and the rest chase it; with flee, the other way round.");
        keys.add("size", size, "Each bird is drawn at a size of its own from this range.")
            .in(Dimension::Length)
            .above(0)
            .fixed();
        keys.choice("colour", colour, {"group", "random"}, "The group's colour, or one for each bird.");
    }
};

class Nearest final : public FlockWith<NearestSettings> {
public:
    static constexpr std::string_view name = "nearest";

    explicit Nearest(WorldState& state) : FlockWith(name, state) {}

    void dress(std::size_t row, Group& group) const override {
        group.abilities.speed = rows()[row].speed.high;
        group.look.glyph = Glyph::Bird;
        group.look.colour = colours::purple;
        group.look.size = valueAt(rows()[row].size, 0.5);
    }

    void admit(std::size_t row, Body& body, Entrance& entrance) override {
        Random& random = entrance.random;
        birds_.push_back({.pace = random.uniform(), .build = random.uniform(), .hue = random.uniform()});
        body.velocity = body.heading * speedOf(birds_.back(), rows()[row], body, entrance.abilities);
    }

    void rearrange(std::span<const std::uint32_t> order) override { reorder(birds_, order); }

    void describe(const WorldState& state, Scenery& scenery) const override {
        for (std::size_t member = 0; member < birds_.size(); ++member) {
            const Settings& settings = settingsOf(member);
            const Body& body = state.bodies()[members()[member].slot];
            Appearance appearance{.agent = body.id};
            if (body.kind != Kind::Target) {
                appearance.size = valueAt(settings.size, birds_[member].build);
            }
            if (settings.colour == Settings::Colouring::Random) {
                appearance.colour = colourOfHue(birds_[member].hue);
            }
            if (member == it_) {
                scenery.shapes.push_back(
                    {Shape::Type::Ring, {body.position}, 2 * settings.size.high, colours::red, "it"});
            }
            scenery.appearances.push_back(appearance);
        }
    }

    void account(std::size_t member, const WorldState& state, Account& account) const override {
        const Bird& bird = birds_[member];
        if (!bird.nearest.found()) {
            account.entries.push_back({"nearest mate", "none"});
            return;
        }
        const Vec2 position = mates().positionOf(member);
        const std::string verb = flees(member) ? "turns from" : "turns toward";
        account.entries.push_back({"nearest mate", state.info().names.of(bird.nearest.id)});
        account.entries.push_back({"its distance", figure(length(bird.nearest.offset))});
        account.entries.push_back({verb, "bearing " + figure(angleOf(bird.aim)) + "°", true});
        account.shapes.push_back({Shape::Type::Arrow,
                                  {position, position + bird.aim},
                                  0,
                                  flees(member) ? colours::red : colours::blue,
                                  verb});
    }

private:
    /// Its traits are shares of their ranges, so that they follow a change of those in mid-run.
    struct Bird {
        double pace = 0;
        double build = 0;
        double hue = 0;
        Nearby nearest;
        /// The offset of what it turns toward or away from.
        Vec2 aim;
    };

    static double speedOf(const Bird& bird, const Settings& settings, const Body& body,
                          const Abilities& abilities) {
        return body.kind == Kind::Target ? abilities.speed : valueAt(settings.speed, bird.pace);
    }

    bool flees(std::size_t member) const { return settingsOf(member).flee != (member == it_); }

    FlockSums fly(Turn& turn) override {
        chooseIt();
        mates().gather(turn, members(), typicalReach(turn.state));
        found_.resize(turn.workers.threads());
        const auto search = [&](std::uint32_t member, const Grid& grid, double radius, std::size_t thread) {
            return look(turn, member, grid, radius, found_[thread]);
        };
        const Grid& grid = mates().grid();
        const auto first = [&](std::size_t place, std::size_t thread) {
            return search(grid.items()[place], grid, mates().radius(), thread);
        };
        return mates().visit(turn, first, search);
    }

    void chooseIt() {
        it_.reset();
        for (std::size_t member = 0; member < birds_.size(); ++member) {
            if (settingsOf(member).it && (!it_ || members()[member].id < members()[*it_].id)) {
                it_ = member;
            }
        }
    }

    /// A radius that holds the mates that most birds want, however the flock is spread.
    double typicalReach(const WorldState& state) const {
        return typicalOf(members().size(), [&](std::size_t sampled) {
            const Vec2 position = state.bodies()[members()[sampled].slot].position;
            double least = squaredLength(state.world().size());
            for (const Member& mate : members()) {
                const double squared =
                    state.world().squaredDistance(position, state.bodies()[mate.slot].position);
                least = squared > 0 ? std::min(least, squared) : least;
            }
            return 2 * std::sqrt(least * settingsOf(sampled).neighbours);
        });
    }

    double look(Turn& turn, std::uint32_t member, const Grid& grid, double radius,
                std::vector<Nearby>& found) {
        const World& world = turn.state.world();
        const Vec2 position = mates().positionOf(member);
        const Settings& settings = settingsOf(member);
        const auto wanted = std::min(static_cast<std::size_t>(settings.neighbours), birds_.size() - 1);
        found.clear();
        forEachWithin(grid, world, position, radius, [&](std::uint32_t mate, Vec2 offset, double squared) {
            if (mate != member) {
                found.push_back({squared, members()[mate].id, offset});
            }
        });
        if (found.size() < wanted) {
            return unbounded;
        }
        std::partial_sort(found.begin(), found.begin() + static_cast<std::ptrdiff_t>(wanted), found.end());

        Bird& bird = birds_[member];
        bird.nearest = wanted > 0 ? found.front() : Nearby{};
        bird.aim = {};
        for (const Nearby& mate : std::span(found).first(wanted)) {
            bird.aim += mate.offset / static_cast<double>(wanted);
        }
        if (settings.it && member != it_) {
            bird.aim = world.offset(position, mates().positionOf(*it_));
        }
        steer(turn, member);
        return bird.nearest.squaredDistance;
    }

    void steer(Turn& turn, std::size_t member) const {
        const Bird& bird = birds_[member];
        const Settings& settings = settingsOf(member);
        const Slot slot = members()[member].slot;
        const Body& body = turn.state.bodies()[slot];
        Vec2 heading = body.heading;
        if (bird.nearest.found()) {
            const double side = cross(heading, flees(member) ? -bird.aim : bird.aim);
            heading = rotated(heading, side < 0 ? -settings.turn : settings.turn);
        }
        turn.intents[slot].move = heading * speedOf(bird, settings, body, turn.state.groupOf(body).abilities);
    }

    std::vector<Bird> birds_;
    std::optional<std::size_t> it_;
    /// Scratch space for each thread.
    std::vector<std::vector<Nearby>> found_;
};

} // namespace

Behaviour nearestRule() {
    return flockRule<Nearest>("Turns a fixed angle toward its nearest mate, however far (Kevin Workman).");
}

} // namespace antenna
