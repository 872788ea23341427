#include "core/robot/tracker.hpp"

#include "core/base/assignment.hpp"
#include "core/base/maths.hpp"

#include <algorithm>

namespace antenna {
namespace {

// These were set by trials on `nameless`, `phantoms`, `frugal` and `lab`, on seeds above 1,000.

/// Targets that appear unannounced in one view on one tick.
constexpr double birthRate = 0.05;
/// Scores at which a track is confirmed and dropped, and the most that it can save up.
constexpr double confirmAt = 4;
constexpr double dropAt = -1;
constexpr double highestScore = 7;
/// A tentative track is dropped once it is this far below a new one's score.
constexpr double tentativeSlack = 1.5;
/// In variances.
constexpr double pointGate = 14;
/// The chance on each tick that a target changes its velocity altogether.
constexpr double swerveChance = 0.003;
/// How fast it learns the twist, and what the size of errors counts there beside their keeping to one side.
constexpr double learningRate = 0.02;
constexpr double sizeWeight = 0.15;
/// A rumour's velocity is off by this share of its square at first. Of what that and turns would add to the
/// doubt in its place, that share does.
constexpr double velocitySlack = 0.1;
constexpr double strayingShare = 0.4;
/// The births that a rumour stands for.
constexpr double rumourWeight = 0.3;
/// In variances of place and velocity together: a new track takes a rumour's id within the first, and an old
/// one within the second; beyond the third, the two are of different targets.
constexpr double adoptWithin = 20;
constexpr double sameWithin = 15;
constexpr double apartBeyond = 100;
/// Two of its own tracks that are within so many variances are of one target.
constexpr double twinWithin = 4;
/// In crossings.
constexpr double rumourMemory = 3;
constexpr double freshFor = 0.15;
constexpr std::size_t mostRumours = 64;
constexpr unsigned serialBits = 12;
constexpr std::uint32_t serials = 1U << serialBits;

double normalDensity(double squared, double variance) {
    return maths::exp(-squared / variance / 2) / (2 * std::numbers::pi * variance);
}

/// The bits of the two alternate, so ids are short while both are small, and an early one is low.
AgentId trackIdOf(std::uint32_t follower, std::uint32_t serial) {
    std::uint32_t id = follower >> serialBits << 2 * serialBits;
    for (unsigned bit = 0; bit < serialBits; ++bit) {
        id |= ((follower >> bit & 1U) | (serial >> bit & 1U) << 1U) << 2 * bit;
    }
    return firstTrack + id % (firstTrack - 1);
}

} // namespace

/// One tick's work.
class Tracker::Update {
public:
    Update(Tracker& tracker, std::span<const Vec2> points, const Situation& now)
        : own_(tracker), points_(points), now_(now), sensor_(now.abilities.sensor),
          radius_(std::max(now.abilities.senseRadius, 1e-9)),
          noise_(std::max(sensor_.noise * sensor_.noise, radius_ * radius_ * 1e-8)) {
        const double area = radius_ * radius_ * toRadians(std::max(now.abilities.senseAngle, 1.0)) / 2;
        births_ = birthRate / area;
        clutter_ = std::max(sensor_.falseAlarms, birthRate / 1000) / area;
        if (own_.squaredSpeed_ == 0) {
            // The first guess: half as fast again as itself, or across its radius in 40 ticks.
            const double speed = std::max(1.5 * now.abilities.speed, radius_ / 40);
            own_.squaredSpeed_ = speed * speed;
        }
        lag_ = std::min(1 + std::sqrt(noise_ / own_.squaredSpeed_), 10.0);
        pointTaken.assign(points.size(), false);
    }

    void predictAll() {
        std::ranges::for_each(own_.confirmed_, [this](Track& track) { predict(track); });
        std::ranges::for_each(own_.tentative_, [this](Track& track) { predict(track); });
    }

    void run() {
        predictAll();
        feedConfirmed();
        dropConfirmed();
        feedTentative();
        for (std::size_t point = 0; point < points_.size(); ++point) {
            if (!pointTaken[point]) {
                begin(points_[point]);
            }
        }
        confirm();
        std::ranges::for_each(own_.confirmed_, [this](Track& track) { agreeOnId(track); });
        std::ranges::sort(own_.confirmed_, {}, &Track::id);
        const double memory = rumourMemory * own_.crossing(now_.abilities);
        std::erase_if(own_.rumours_, [&](const Rumour& rumour) { return now_.tick - rumour.stamp > memory; });
    }

private:
    /// How well a point fits a track, as densities: if it kept on, and if it swerved.
    struct Fit {
        double steady = 0;
        double swerving = 0;

        double density() const { return steady + swerving; }
    };

    void predict(Track& track) const {
        const double ticks = now_.tick - track.stamp;
        track.predict(now_.tick, own_.twist_ * (squaredLength(track.velocity) + own_.squaredSpeed_) / 2,
                      now_.world);
        // The error in its own place wanders, and all that it sees with it.
        track.placeDoubt += 2 * sensor_.ownError * sensor_.ownError *
                            std::min(ticks / std::max(sensor_.ownErrorTicks, 1.0), 1.0);
    }

    Fit fitOf(const Track& track, Vec2 point) const {
        const double squared = now_.world.squaredDistance(track.position, point);
        const double spread = track.placeDoubt + noise_;
        const double wide = spread + lag_ * lag_ * own_.squaredSpeed_;
        return squared > pointGate * wide ? Fit()
                                          : Fit{(1 - swerveChance) * normalDensity(squared, spread),
                                                swerveChance * normalDensity(squared, wide)};
    }

    /// The chance that its target is in view.
    double visibility(const Track& track) const {
        const Vec2 offset = now_.offsetTo(track.position);
        const double distance = length(offset);
        double inside = radius_ - distance;
        if (now_.abilities.senseAngle < 360 && inside > -radius_) {
            inside = std::min(inside, distance * toRadians(now_.abilities.senseAngle / 2 -
                                                           std::abs(angleBetween(now_.self.facing, offset))));
        }
        const double chance = std::clamp(0.5 + inside / (3.5 * std::sqrt(track.placeDoubt)), 0.0, 1.0);
        return chance > 0 && now_.world.firstObstacle(now_.self.position, offset) ? chance * 0.2 : chance;
    }

    double missScore(const Track& track) const {
        return maths::log(1 - std::min(1 - sensor_.miss, 0.999) * std::max(visibility(track), 0.4));
    }

    double hitScore(const Fit& fit) const {
        return maths::log(std::max((1 - sensor_.miss) * fit.density() / (clutter_ + births_), 1e-100));
    }

    void feed(Track& track, std::size_t point) {
        pointTaken[point] = true;
        const Fit fit = fitOf(track, points_[point]);
        const Vec2 error = now_.world.offset(track.position, points_[point]);
        const Vec2 surprise = capped(error / std::sqrt(track.placeDoubt + noise_), 3);
        if (track.id != nobody && track.fed == now_.tick - 1) {
            // Errors that are large, or that keep to one side, show that targets turn more than it allows
            // for.
            const double evidence =
                dot(surprise, track.surprise) / 2 + sizeWeight * (squaredLength(surprise) / 2 - 1);
            own_.twist_ = std::clamp(own_.twist_ * (1 + learningRate * evidence), 1e-4, 1.0);
            own_.squaredSpeed_ +=
                (std::max(squaredLength(track.velocity), radius_ * radius_ * 1e-5) - own_.squaredSpeed_) /
                500;
        }
        const double swerve = fit.swerving / fit.density() * own_.squaredSpeed_;
        track.placeDoubt += swerve * lag_ * lag_;
        track.bothDoubt += swerve * lag_;
        track.velocityDoubt += swerve;
        track.correctPlace(error, noise_);
        track.position = now_.world.inside(track.position);
        track.score = std::min(track.score + hitScore(fit), highestScore);
        track.fed = now_.tick;
        track.surprise = surprise;
    }

    /// By the likeliest assignment. Each track has a column for each point, and one for a miss.
    void feedConfirmed() {
        constexpr double impossible = 1e6;
        thread_local std::vector<double> costs;
        const std::size_t tracks = own_.confirmed_.size();
        const std::size_t columns = points_.size() + tracks;
        costs.assign(tracks * columns, impossible);
        for (std::size_t row = 0; row < tracks; ++row) {
            for (std::size_t point = 0; point < points_.size(); ++point) {
                if (const Fit fit = fitOf(own_.confirmed_[row], points_[point]); fit.density() > 0) {
                    costs[row * columns + point] = -hitScore(fit);
                }
            }
            costs[row * columns + points_.size() + row] = -missScore(own_.confirmed_[row]);
        }
        const auto chosen = cheapestColumns(costs, tracks);
        for (std::size_t row = 0; row < tracks; ++row) {
            if (chosen[row] < points_.size()) {
                feed(own_.confirmed_[row], chosen[row]);
            } else {
                own_.confirmed_[row].score -= costs[row * columns + chosen[row]];
            }
        }
    }

    /// Those that went unfed and have left the view, have been missed too often, or stand on one that was
    /// fed.
    void dropConfirmed() {
        std::vector<Track>& tracks = own_.confirmed_;
        for (Track& track : tracks) {
            const auto isTwin = [&](const Track& other) {
                return other.fed == now_.tick &&
                       now_.world.squaredDistance(track.position, other.position) <
                           twinWithin * (track.placeDoubt + other.placeDoubt) &&
                       squaredLength(track.velocity - other.velocity) <
                           twinWithin * (track.velocityDoubt + other.velocityDoubt);
            };
            if (track.fed < now_.tick &&
                (track.score < dropAt || visibility(track) < 0.4 || std::ranges::any_of(tracks, isTwin))) {
                const Tick unfed = now_.tick - track.fed;
                own_.remember(
                    {{now_.world.inside(track.position - track.velocity * unfed), track.velocity, track.fed},
                     track.id});
                track.score = -HUGE_VAL;
            }
        }
        std::erase_if(tracks, [](const Track& track) { return std::isinf(track.score); });
    }

    /// The likeliest track chooses first.
    void feedTentative() {
        std::vector<Track>& tracks = own_.tentative_;
        std::ranges::sort(tracks, std::greater(), [](const Track& track) {
            return std::tuple(track.score, track.position.x, track.position.y);
        });
        for (Track& track : tracks) {
            std::optional<std::size_t> nearest;
            double least = pointGate * (track.placeDoubt + noise_);
            for (std::size_t point = 0; point < points_.size(); ++point) {
                if (const double squared = now_.world.squaredDistance(track.position, points_[point]);
                    squared < least && !pointTaken[point]) {
                    least = squared;
                    nearest = point;
                }
            }
            if (nearest) {
                feed(track, *nearest);
            } else {
                track.score += maths::log(std::max(sensor_.miss, 1e-3));
            }
        }
        const double lowest = maths::log(births_ / clutter_) - tentativeSlack;
        std::erase_if(tracks, [&](const Track& track) { return track.score < std::min(lowest, dropAt); });
    }

    /// A rumour, brought up to date. A team-mate has its own errors, in its own place too.
    FilteredFix present(const Rumour& rumour) const {
        FilteredFix fix{rumour};
        fix.predict(now_.tick, 0, now_.world);
        const double age = now_.tick - rumour.stamp;
        const double speed = std::max(squaredLength(rumour.velocity), own_.squaredSpeed_ / 4);
        const double turned = std::min(velocitySlack + own_.twist_ * age, 1.0);
        fix.placeDoubt = noise_ / 2 + (rumour.told ? 2 * sensor_.ownError * sensor_.ownError : 0) +
                         speed * (0.1 + age * age * strayingShare * turned);
        fix.velocityDoubt = speed * turned;
        return fix;
    }

    /// A point is likelier to be a target where one is rumoured to be, and then has a velocity to start from.
    void begin(Vec2 point) {
        Track track{{{point, {}, now_.tick}, noise_, 0, own_.squaredSpeed_}};
        double likeliest = births_;
        double births = births_;
        for (const Rumour& rumour : own_.rumours_) {
            const FilteredFix fix = present(rumour);
            const double squared = now_.world.squaredDistance(fix.position, point);
            if (squared > pointGate * (fix.placeDoubt + noise_) || own_.track(rumour.id) != nullptr) {
                continue;
            }
            const double density = rumourWeight * normalDensity(squared, fix.placeDoubt + noise_);
            births += density;
            if (density > likeliest) {
                likeliest = density;
                track.velocity = fix.velocity;
                track.velocityDoubt = fix.velocityDoubt;
            }
        }
        track.score = std::min(maths::log(births / clutter_), highestScore);
        track.fed = now_.tick;
        own_.tentative_.push_back(track);
    }

    /// How far apart a track and a rumour are, in variances.
    double mismatch(const Track& track, const FilteredFix& fix) const {
        return now_.world.squaredDistance(track.position, fix.position) /
                   (track.placeDoubt + fix.placeDoubt) +
               std::min(squaredLength(track.velocity - fix.velocity) /
                            (track.velocityDoubt + fix.velocityDoubt),
                        sameWithin);
    }

    /// Its serial numbers come round again, so it passes over ids that are still in use.
    AgentId newId() {
        AgentId id = nobody;
        for (std::uint32_t tries = 0;
             tries < serials && (id == nobody || own_.track(id) != nullptr || own_.rumour(id) != nullptr);
             ++tries) {
            id = trackIdOf(now_.self.number, own_.idsMade_++ % serials);
        }
        return id;
    }

    /// A track that has earned it takes the id of the likeliest rumour that fits, or else a new one.
    void confirm() {
        for (Track& track : own_.tentative_) {
            if (track.score < confirmAt) {
                continue;
            }
            double least = HUGE_VAL;
            for (const Rumour& rumour : own_.rumours_) {
                const FilteredFix fix = present(rumour);
                const double off = mismatch(track, fix);
                if (off < adoptWithin && own_.track(rumour.id) == nullptr &&
                    off / 2 + maths::log(fix.placeDoubt) < least) {
                    least = off / 2 + maths::log(fix.placeDoubt);
                    track.id = rumour.id;
                }
            }
            track.id = track.id != nobody ? track.id : newId();
            own_.confirmed_.push_back(track);
        }
        std::erase_if(own_.tentative_, [](const Track& track) { return track.id != nobody; });
    }

    /// Of two ids for one target, the lower stands. Of two targets with one id, the one to the west keeps it.
    void agreeOnId(Track& track) {
        const double fresh = 3 + freshFor * own_.crossing(now_.abilities);
        track.disputed = false;
        for (const Rumour& rumour : own_.rumours_) {
            if (!rumour.told || now_.tick - rumour.stamp > fresh) {
                continue;
            }
            const FilteredFix fix = present(rumour);
            const double off = mismatch(track, fix);
            if (rumour.id == track.id && off > apartBeyond) {
                track.id = fix.position.x < track.position.x ? newId() : track.id;
                track.disputed = true;
            } else if (off < sameWithin && own_.track(rumour.id) == nullptr) {
                track.disputed = rumour.id > track.id && rumour.stamp >= now_.tick - 1;
                track.id = std::min(track.id, rumour.id);
            }
        }
    }

    Tracker& own_;
    std::span<const Vec2> points_;
    const Situation& now_;
    const SensorFigures& sensor_;
    double radius_;
    /// A point's variance on each axis.
    double noise_;
    /// For each unit of area and tick: new targets, and false alarms.
    double births_ = 0;
    double clutter_ = 0;
    /// The ticks that a swerve takes to show through the noise.
    double lag_ = 1;
    static inline thread_local std::vector<bool> pointTaken;
};

void Tracker::update(std::span<const Vec2> points, const Situation& now) {
    Update(*this, points, now).run();
}

void Tracker::coast(const Situation& now) {
    Update(*this, {}, now).predictAll();
}

const Tracker::Track* Tracker::track(AgentId id) const {
    const auto found = std::ranges::find(confirmed_, id, &Track::id);
    return found != confirmed_.end() ? &*found : nullptr;
}

const Tracker::Rumour* Tracker::rumour(AgentId id) const {
    const auto place = std::ranges::lower_bound(rumours_, id, {}, &Rumour::id);
    return place != rumours_.end() && place->id == id ? &*place : nullptr;
}

double Tracker::crossing(const Abilities& abilities) const {
    return squaredSpeed_ > 0 ? std::max(abilities.senseRadius / std::sqrt(squaredSpeed_), 4.0) : 4;
}

void Tracker::remember(const Rumour& rumour) {
    const auto place = std::ranges::lower_bound(rumours_, rumour.id, {}, &Rumour::id);
    if (place == rumours_.end() || place->id != rumour.id) {
        rumours_.insert(place, rumour);
    } else if (rumour.stamp > place->stamp) {
        *place = rumour;
    }
    if (rumours_.size() > mostRumours) {
        rumours_.erase(std::ranges::min_element(rumours_, {}, &Rumour::stamp));
    }
}

} // namespace antenna
