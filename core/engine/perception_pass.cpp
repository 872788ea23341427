#include "core/engine/perception_pass.hpp"

#include "core/base/assignment.hpp"
#include "core/base/text.hpp"
#include "core/base/workers.hpp"
#include "core/engine/neighbourhood.hpp"
#include "core/space/noise.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace antenna {
namespace {

double matchRadiusOf(const Group& group) {
    return group.matchRadius.value_or(group.abilities.senseRadius / 4);
}

} // namespace

double gospa(std::span<const Vec2> truths, std::span<const Vec2> estimates, double cutOff,
             const World& world) {
    const auto [few, many] =
        truths.size() < estimates.size() ? std::pair(truths, estimates) : std::pair(estimates, truths);
    thread_local std::vector<double> costs;
    costs.clear();
    for (const Vec2 one : few) {
        for (const Vec2 other : many) {
            costs.push_back(std::min(world.squaredDistance(one, other), cutOff * cutOff));
        }
    }
    double sum = cutOff * cutOff / 2 * static_cast<double>(many.size() - few.size());
    const auto columns = cheapestColumns(costs, few.size());
    for (std::size_t row = 0; row < few.size(); ++row) {
        sum += costs[row * many.size() + columns[row]];
    }
    return std::sqrt(sum);
}

void MisledSenses::locate(const Body& body, const WorldState& state) {
    const SensorFigures& figures = state.groupOf(body).abilities.sensor;
    Vec2 error;
    if (figures.ownError > 0) {
        Random random = state.random(Purpose::Localisation, body);
        const double kept = error_ && figures.ownErrorTicks > 0 ? maths::exp(-1 / figures.ownErrorTicks) : 0;
        error_ = error = error_.value_or(Vec2{}) * kept +
                         normalPair(random) * (figures.ownError * std::sqrt(1 - kept * kept));
    }
    state_ = &state;
    body_ = &body;
    opened_ = false;
    self = body;
    self.position = state.world().inside(body.position + error);
    self.following = figures.anonymous ? named_ : body.following;
    shift_ = state.world().offset(body.position, self.position);
}

std::vector<Vec2>& MisledSenses::detect() const {
    thread_local std::vector<Vec2> points;
    points.clear();
    const World& world = state_->world();
    for (const Observation& target : sensor_->targets(*body_)) {
        points.push_back(world.inside(target.position + shift_));
    }
    const Abilities& can = state_->groupOf(*body_).abilities;
    Random random = state_->random(Purpose::FalseAlarms, *body_);
    // Arrivals at exponential intervals are Poisson in number.
    for (double left = can.sensor.falseAlarms; left > 0 && (left += maths::log(1 - random.uniform())) > 0;) {
        const Vec2 bearing = rotated(body_->facing, can.senseAngle * (random.uniform() - 0.5));
        const Vec2 offset = bearing * (can.senseRadius * std::sqrt(random.uniform()));
        if (!world.firstBarrier(body_->position, offset)) {
            points.push_back(world.inside(self.position + offset));
        }
    }
    return points;
}

std::span<const Observation> MisledSenses::shifted(std::span<const Observation> seen,
                                                   std::vector<Observation>& copy) const {
    const bool anonymous = state_->groupOf(*body_).abilities.sensor.anonymous;
    copy.clear();
    for (const Observation& other : seen) {
        if (!anonymous || other.kind != Kind::Target) {
            copy.emplace_back(other).position = state_->world().inside(other.position + shift_);
        }
    }
    return copy;
}

std::span<const Observation> MisledSenses::targets() const {
    return state_->groupOf(*body_).abilities.sensor.anonymous ? perception.targets()
                                                              : shifted(sensor_->targets(*body_), seen_[0]);
}

std::span<const Observation> MisledSenses::followers() const {
    return shifted(sensor_->followers(*body_), seen_[1]);
}

std::span<const Observation> MisledSenses::everyone() const {
    shifted(sensor_->everyone(*body_), seen_[2]);
    seen_[2].insert(seen_[2].end(), perception.targets().begin(), perception.targets().end());
    std::ranges::sort(seen_[2], {}, &Observation::id);
    return seen_[2];
}

void PerceptionPass::begin(const WorldState& state) {
    if (std::exchange(surveyed_, state.info().revision) != state.info().revision) {
        for (const Group& group : state.info().groups) {
            anyMisled_ = anyMisled_ || group.abilities.sensor.misleads();
            anyAnonymous_ = anyAnonymous_ || group.abilities.sensor.anonymous;
        }
    }
    if (!anyMisled_) {
        return;
    }
    senses_.resize(state.info().names.size());
    present_.clear();
    for (AgentId id = 0; id < senses_.size(); ++id) {
        const Body* body = state.bodies().find(id);
        if (body == nullptr || !state.groupOf(*body).abilities.sensor.misleads()) {
            senses_[id] = nullptr;
            continue;
        }
        if (!senses_[id]) {
            senses_[id] = std::make_unique<MisledSenses>();
        }
        present_.emplace_back(senses_[id].get())->locate(*body, state);
    }
}

AgentId PerceptionPass::targetAt(Vec2 place, const MisledSenses& senses, const Turn& turn,
                                 const TargetsInSight& inSight) {
    const WorldState& state = turn.state;
    const Vec2 truePlace = state.world().inside(place - senses.shift_);
    thread_local std::vector<Slot> scratch;
    auto near = turn.neighbourhood.within(Kind::Target, truePlace,
                                          matchRadiusOf(state.groupOf(*senses.body_)), scratch);
    near = near.first(near.size() - std::ranges::remove_if(near, [&](Slot slot) {
                                        return !state.bodies()[slot].active;
                                    }).size());
    const auto nearest = std::ranges::min_element(near, {}, [&](Slot slot) {
        return std::pair(state.world().squaredDistance(truePlace, state.bodies()[slot].position),
                         state.bodies()[slot].id);
    });
    return nearest != near.end() &&
                   std::ranges::count(inSight.of(state.bodies().slotOf(senses.self.id)), *nearest) > 0
               ? state.bodies()[*nearest].id
               : nobody;
}

void PerceptionPass::scoreOne(MisledSenses& senses, const Turn& turn, const TargetsInSight& inSight) {
    const WorldState& state = turn.state;
    const Slot slot = state.bodies().slotOf(senses.self.id);
    senses.named_ = senses.self.following = turn.intents[slot].follow;
    const Group& group = state.groupOf(senses.self);
    if (!group.abilities.sensor.anonymous) {
        return;
    }
    const auto place = senses.perception.placeNamed(senses.named_, state.tick(), state.world());
    turn.intents[slot].follow = senses.counted_ = place ? targetAt(*place, senses, turn, inSight) : nobody;

    thread_local std::vector<Vec2> truths;
    thread_local std::vector<Vec2> estimates;
    truths.clear();
    estimates.clear();
    std::ranges::transform(inSight.of(slot), std::back_inserter(truths),
                           [&](Slot target) { return state.bodies()[target].position; });
    std::ranges::transform(senses.perception.estimates(), std::back_inserter(estimates),
                           &Observation::position);
    senses.gospa_ = truths.empty() && estimates.empty()
                        ? std::nullopt
                        : std::optional(gospa(truths, estimates, matchRadiusOf(group), state.world()));
}

void PerceptionPass::score(const Turn& turn, const TargetsInSight& inSight) {
    if (present_.empty()) {
        return;
    }
    turn.workers.forEachChunk(present_.size(), [&](const Chunk& chunk) {
        for (MisledSenses* senses : std::span(present_).first(chunk.end).subspan(chunk.begin)) {
            scoreOne(*senses, turn, inSight);
        }
    });
    for (const MisledSenses* senses : present_) {
        if (senses->counted_ != nobody) {
            truths_[senses->named_] = senses->counted_;
        }
        if (turn.state.tick() >= turn.state.info().warmup &&
            turn.state.groupOf(senses->self).abilities.sensor.anonymous) {
            const bool names = senses->perception.names(senses->named_);
            namings_ += names ? 1 : 0;
            falseNamings_ += names && senses->counted_ == nobody ? 1 : 0;
            scored_ += senses->gospa_ ? 1 : 0;
            gospas_ += senses->gospa_.value_or(0);
        }
    }
}

void PerceptionPass::describe(Frame& frame) const {
    for (const MisledSenses* senses : present_) {
        for (const Vec2 point : senses->perception.detections()) {
            frame.detections.push_back({senses->self.id, point});
        }
        for (const Observation& estimate : senses->perception.estimates()) {
            frame.estimates.push_back({senses->self.id, estimate.position, estimate.id});
        }
    }
}

AgentId PerceptionPass::trackOf(AgentId target, const MisledSenses& senses, const Turn& turn,
                                const TargetsInSight& inSight) {
    const auto tracks = senses.perception.targets();
    const auto found = std::ranges::find(tracks, target, [&](const Observation& track) {
        return targetAt(track.position, senses, turn, inSight);
    });
    return found != tracks.end() ? found->id : nobody;
}

/// Why a follower that has a target in view does not name it, if that is its tracker's doing.
std::optional<Reason> PerceptionPass::troubleWith(AgentId target, const MisledSenses& senses,
                                                  const Turn& turn, const TargetsInSight& inSight) const {
    const Names& names = turn.state.info().names;
    const AgentId own = trackOf(target, senses, turn, inSight);
    if (own == nobody) {
        return Reason{target, "unconfirmed", "has not yet confirmed a track of " + names.of(target)};
    }
    const auto other = std::ranges::find_if(present_, [&](const MisledSenses* mate) {
        return mate->counted_ == target && isTrack(mate->named_) && mate->named_ != own;
    });
    if (other == present_.end() ||
        turn.state.groupOf(senses.self).abilities.sensor.tracking == Tracking::Local) {
        return std::nullopt;
    }
    return Reason{target, "other_id",
                  fmt::format("knows {} as {}, and {} knows it as {}", names.of(target), names.of(own),
                              names.of((*other)->self.id), names.of((*other)->named_))};
}

void PerceptionPass::addTo(Account& account, const Turn& turn, const TargetsInSight& inSight) const {
    const auto truthOf = [&](AgentId id) {
        return !isTrack(id) ? id : truths_.contains(id) ? truths_.at(id) : nobody;
    };
    std::erase_if(account.reasons, [&](Reason& reason) {
        return isTrack(reason.target) && (reason.target = truthOf(reason.target)) == nobody;
    });
    std::ranges::for_each(account.shapes, [&](Shape& shape) { shape.agent = truthOf(shape.agent); });
    const MisledSenses* senses = sensesOf(account.agent);
    if (senses == nullptr) {
        return;
    }
    const Names& names = turn.state.info().names;
    const SensorFigures& figures = turn.state.groupOf(senses->self).abilities.sensor;
    if (figures.ownError > 0) {
        account.entries.push_back({"Own place", fmt::format("{:.3g} off", length(senses->shift_))});
        account.shapes.push_back(
            {Shape::Type::Ghost, {senses->self.position}, 0, colours::blue, "thinks it is here"});
    }
    if (!figures.anonymous) {
        return;
    }
    senses->perception.draw(account);
    Entry& tracks = account.entries.emplace_back(
        Entry{"Tracks", fmt::format("{}, from {}", senses->perception.estimates().size(),
                                    counted(senses->perception.detections().size(), "point"))});
    std::vector<Reason> first;
    for (const Observation& track : senses->perception.targets()) {
        const AgentId truth = targetAt(track.position, *senses, turn, inSight);
        tracks.children.push_back({names.of(track.id),
                                   truth != nobody ? "is " + names.of(truth) : "is of nothing in view",
                                   track.id == senses->named_});
        if (track.id == senses->named_ && truth == nobody) {
            first.push_back(
                {nobody, "phantom", fmt::format("chases {}, which is a phantom", names.of(track.id))});
        }
    }
    const std::optional<Reason> phantom = first.empty() ? std::nullopt : std::optional(first.front());
    for (const Slot slot : inSight.of(turn.state.bodies().slotOf(account.agent))) {
        const AgentId target = turn.state.bodies()[slot].id;
        if (phantom) {
            first.emplace_back(*phantom).target = target;
        } else if (const auto trouble = target != senses->counted_ && figures.tracking != Tracking::None
                                            ? troubleWith(target, *senses, turn, inSight)
                                            : std::nullopt) {
            first.push_back(*trouble);
        }
    }
    account.reasons.insert(account.reasons.begin(), first.begin(), first.end());
}

void PerceptionPass::report(std::vector<Metric>& metrics) const {
    const auto add = [&](const Metric& metric, double sum, std::uint64_t count) {
        metrics.emplace_back(metric).value =
            count > 0 ? std::optional(sum / static_cast<double>(count)) : std::nullopt;
    };
    if (anyAnonymous_) {
        add(perceptionMetrics::falseNaming, static_cast<double>(falseNamings_), namings_);
        add(perceptionMetrics::gospa, gospas_, scored_);
    }
}

} // namespace antenna
