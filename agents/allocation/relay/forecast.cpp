#include "agents/allocation/relay/forecast.hpp"

#include "agents/allocation/relay/tuning.hpp"
#include "core/base/maths.hpp"

#include <bit>

namespace antenna::relay {
namespace {

/// A random walk's shape depends only on the variance that its heading has gathered, twist x ticks.
/// So one table serves every target: for each such variance, how far each path has come, as a share
/// of the distance walked, for a walker that set out along +x.
class Fan {
public:
    struct Row {
        PerPath ahead;
        PerPath aside;
    };

    Fan() {
        for (std::size_t path = 0; path < paths; path += 2) {
            // A sunflower of normal deviates, each with its mirror image, in place of random draws.
            const double size = std::sqrt(-2 * maths::log((static_cast<double>(path) + 1) / paths));
            const double phase = static_cast<double>(path) / 2 * 180 * (std::numbers::phi - 1);
            Vec2 place;
            double walked = 0;
            for (std::size_t row = 0; row < rows; ++row) {
                const double variance =
                    std::bit_cast<float>(static_cast<std::uint32_t>(firstRow + row) << dropped);
                const double heading =
                    std::sqrt(variance) * size * maths::cos(toRadians(phase) + maths::log(variance) / 2);
                place += Vec2{maths::cos(heading), maths::sin(heading)} * (variance - walked);
                walked = variance;
                for (const std::size_t twin : {path, path + 1}) {
                    rows_[row].ahead.set(twin, static_cast<float>(place.x / walked));
                    rows_[row].aside.set(twin,
                                         static_cast<float>((twin == path ? place.y : -place.y) / walked));
                }
            }
        }
    }

    const Row& at(double variance) const {
        const std::uint32_t row =
            std::bit_cast<std::uint32_t>(std::max(least, static_cast<float>(variance))) >> dropped;
        return rows_[std::min<std::size_t>(row - firstRow, rows - 1)];
    }

private:
    /// A float's leading bits rise about as its logarithm does. They give 16 rows to a doubling.
    static constexpr unsigned dropped = 19;
    static constexpr float least = 0x1p-10F;
    static constexpr std::uint32_t firstRow = std::bit_cast<std::uint32_t>(least) >> dropped;
    static constexpr std::size_t rows = 288;

    std::array<Row, rows> rows_;
};

/// Brings offsets along one axis back between the walls, or to their nearest images on a torus.
/// Twice is as often as a forecast is likely to need.
PerPath folded(PerPath places, double low, double high, bool wraps) {
    const auto from = static_cast<float>(low);
    const auto to = static_cast<float>(high);
    if (!wraps) {
        places = greater(places, 2 * from - places);
        places = lesser(places, 2 * to - places);
        return greater(places, 2 * from - places);
    }
    const float period = to - from;
    const float steep = 1e6F / period;
    return places + period * (zeroToOne((from - places) * steep) - zeroToOne((places - to) * steep));
}

MapPaths pathsFrom(const Fix& fix, double range, const World& world) {
    constexpr int goals = 24;
    MapPaths charted{fix};
    const Vec2 heading = unit(fix.velocity);
    const Box reach = Box{fix.position, fix.position}.grown({range, range});
    const Box& edges = world.wraps() ? reach : world.bounds();
    const Vec2 low{std::max(reach.low.x, edges.low.x), std::max(reach.low.y, edges.low.y)};
    const Vec2 high{std::min(reach.high.x, edges.high.x), std::min(reach.high.y, edges.high.y)};
    for (int goal = 0; goal < goals && heading != Vec2{} && charted.ways.size() < paths; ++goal) {
        // A golden lattice spreads the goals evenly, and team-mates choose the same ones.
        const Vec2 place = low + Vec2{(high.x - low.x) * (goal + 0.5) / goals,
                                      (high.y - low.y) * std::fmod(0.3 + goal * std::numbers::phi, 1)};
        if (dot(unit(place - fix.position), heading) > tuning::goalBearing) {
            if (Way way = world.way(fix.position, place);
                dot(unit(way.points[1] - way.points[0]), heading) > tuning::wayBearing) {
                charted.ways.push_back(std::move(way));
            }
        }
    }
    // Whatever its goal, it may just keep straight on.
    const auto barrier = world.firstBarrier(fix.position, heading * range);
    const double clear = range * (barrier ? 0.99 * barrier->share : 1);
    charted.ways.insert(charted.ways.begin(), Way{{fix.position, fix.position + heading * clear}, clear});
    return charted;
}

bool keepsTo(const MapPaths& charted, const Track& track, double slack, const World& world) {
    if (length(track.velocity - charted.from.velocity) > tuning::turnSlack * length(track.velocity)) {
        return false;
    }
    for (std::size_t path = 0; path < paths; ++path) {
        if (world.distance(world.inside(charted.placeOn(path, track.stamp)), track.position) > slack) {
            return false;
        }
    }
    return true;
}

} // namespace

void Cloud::enclose() {
    const float meanX = x.sum() / paths;
    const float meanY = y.sum() / paths;
    centre = {meanX, meanY};
    spread = std::sqrt(((x - meanX) * (x - meanX) + (y - meanY) * (y - meanY)).largest());
}

Cloud forecast(const Track& track, double ticks, Vec2 observer, const World& world) {
    if (track.ways) {
        Cloud cloud;
        for (std::size_t path = 0; path < paths; ++path) {
            const Vec2 place =
                world.offset(observer, world.inside(track.ways->placeOn(path, track.stamp + ticks)));
            cloud.x.set(path, static_cast<float>(place.x));
            cloud.y.set(path, static_cast<float>(place.y));
        }
        cloud.enclose();
        return cloud;
    }
    static const Fan fan;
    const Fan::Row& row = fan.at(track.twist * ticks * tuning::doubt);
    const Vec2 start = world.offset(observer, track.position);
    const auto walkX = static_cast<float>(track.velocity.x * ticks);
    const auto walkY = static_cast<float>(track.velocity.y * ticks);
    const Box edges = world.wraps() ? Box{}.grown(world.size() / 2)
                                    : Box{world.bounds().low - observer, world.bounds().high - observer};
    Cloud cloud{folded(static_cast<float>(start.x) + walkX * row.ahead - walkY * row.aside, edges.low.x,
                       edges.high.x, world.wraps()),
                folded(static_cast<float>(start.y) + walkY * row.ahead + walkX * row.aside, edges.low.y,
                       edges.high.y, world.wraps())};
    cloud.enclose();
    return cloud;
}

void ruleOutPaths(Knowledge& knowledge, const Plan& own, Tick patience, const World& world) {
    for (Track& track : knowledge.tracks) {
        if (own.stamp - track.stamp < 2 + patience || track.ruledOut == everyPath) {
            continue;
        }
        const Cloud cloud = forecast(track, own.stamp - track.stamp, own.position, world);
        const double speed = length(track.velocity);
        const auto look = [&](const Plan& looker) {
            const Vec2 from = world.offset(own.position, looker.position);
            const double margin = speed * (own.stamp - looker.stamp) + tuning::sureMargin * looker.radius;
            if (looker.stamp <= track.stamp + patience || (&looker != &own && !looker.firstHand) ||
                length(cloud.centre - from) > cloud.spread + looker.radius) {
                return;
            }
            for (std::size_t path = 0; path < paths; ++path) {
                if (looker.sees(looker.position, cloud.at(path) - from, margin, world)) {
                    track.ruledOut |= 1U << path;
                }
            }
        };
        look(own);
        std::ranges::for_each(knowledge.mates, look);
    }
}

void chartPaths(std::span<Track> tracks, const Plan& own, const World& world) {
    for (Track& track : tracks.first(own.onMap ? tracks.size() : 0)) {
        const bool holds = track.ways && (track.ways->from.stamp == track.stamp ||
                                          keepsTo(*track.ways, track, tuning::pathSlack * own.radius, world));
        if (!holds) {
            track.ways =
                std::make_shared<const MapPaths>(pathsFrom(track, tuning::goalRange * own.radius, world));
            track.ruledOut = 0;
        }
    }
}

} // namespace antenna::relay
