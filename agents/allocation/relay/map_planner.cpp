#include "agents/allocation/relay/planner.hpp"

#include "agents/allocation/relay/tuning.hpp"

namespace antenna::relay {
namespace {

/// Adds the shortest way from a course's end to a goal.
Way extended(Way course, Vec2 goal, const World& world) {
    const Vec2 end = course.points.back();
    const Way more = world.way(world.inside(end), goal);
    for (const Vec2 point : std::span(more.points).subspan(1)) {
        course.points.push_back(end + (point - more.points.front()));
    }
    course.length += more.length;
    return course;
}

/// The part of a course between two distances along it, begun from where the follower really is.
Way partOf(const Way& course, double from, double to, Vec2 start, const World& world) {
    Way part{{start}, 0};
    const auto add = [&](Vec2 point) {
        const Vec2 leg = world.offset(world.inside(part.points.back()), world.inside(point));
        part.points.push_back(part.points.back() + leg);
        part.length += length(leg);
    };
    double along = 0;
    for (std::size_t i = 1; i < course.points.size(); ++i) {
        along += length(course.points[i] - course.points[i - 1]);
        if (along > from && along < to) {
            add(course.points[i]);
        }
    }
    add(course.points.empty() ? start : course.at(to));
    return part;
}

double worthOf(const Way& course, const Plan& own, const Prospects& prospects) {
    double worth = 0;
    for (std::size_t moment = 0; moment < moments; ++moment) {
        worth +=
            prospects.gainAt(moment, course.at(own.speed * prospects[moment].ticks) - own.position, false)
                .worth;
    }
    // The way to a target next door can be far longer than the horizon, and still worth taking.
    const double beyond = course.length - own.speed * prospects[moments - 1].ticks;
    if (beyond > 0) {
        const Gain gain = prospects.gainAt(moments - 1, course.points.back() - own.position, false);
        worth += gain.slow ? tuning::beyondHorizon * gain.need / (1 + beyond / own.radius / 10) : 0;
    }
    return worth;
}

} // namespace

Way bestCourse(const Way& old, double travelled, const Plan& own, const Prospects& prospects,
               const World& world, Random& random) {
    Way best = partOf(old, travelled, HUGE_VAL, own.position, world);
    double most = worthOf(best, own, prospects) * (1 + tuning::mapLoyalty);
    const auto consider = [&](Way course) {
        if (const double worth = worthOf(course, own, prospects); worth > most) {
            most = worth;
            best = std::move(course);
        }
    };
    const double kept =
        random.chance(tuning::keepCourse) ? own.speed * prospects[2 + random.below(3)].ticks : 0;
    const Way start = partOf(best, 0, kept, own.position, world);
    const Vec2 bearing = direction(random.uniform(0, 360));
    consider(extended(start, own.position + bearing * (random.uniform(0, 3.5) * own.radius), world));

    // For each target: meet one of its paths at some moment, and then perhaps run on along it.
    const std::size_t moment = random.below(moments);
    const std::vector<Prize>& last = prospects[moments - 1].prizes;
    for (const Prize& prize : prospects[moment].prizes) {
        const std::size_t path = random.below(paths);
        if (prize.target == nobody || prize.worth[path] < tuning::leastWorth / paths) {
            continue;
        }
        const Way meeting = extended(start, own.position + prize.cloud.at(path), world);
        const auto later = std::ranges::find(last, prize.target, &Prize::target);
        consider(later != last.end() && random.chance(tuning::runOn)
                     ? extended(meeting, own.position + later->cloud.at(path), world)
                     : meeting);
    }
    return best;
}

Route routeAlong(const Way& course, const Plan& own, const Prospects& prospects) {
    Route route;
    Vec2 place = own.position;
    for (std::size_t leg = 0; leg < moments; ++leg) {
        const Vec2 next = course.at(own.speed * prospects[leg].ticks);
        route[leg] = (next - place) / prospects[leg].lasts;
        place = next;
    }
    return route;
}

} // namespace antenna::relay
