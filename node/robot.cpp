#include "node/robot.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace antenna::node {
namespace {

/// What a sensor gave stands for this long, in seconds.
constexpr double sensorsLast = 0.5;

template <class Part>
void takeIfGiven(std::optional<Part>& kept, std::optional<Part>& given) {
    if (given) {
        kept = std::move(given);
    }
}

} // namespace

Robot::Robot(Scenario scenario, std::string name, const Seal& seal, Send send, LogWriter* log,
             Monitor& monitor)
    : scenario_(std::move(scenario)), groups_(scenario_.groups()), name_(std::move(name)),
      tickSeconds_(scenario_.settings().secondsPerTick()), seal_(seal), send_(std::move(send)), log_(log),
      monitor_(monitor) {
    restart();
}

void Robot::restart() {
    onboard_.emplace(scenario_, name_);
    mailbox_.emplace(seal_,
                     Mailbox::Owner{onboard_->id(), onboard_->body().kind, scenario_.names(), tickSeconds_},
                     [this](const std::string& text) { monitor_.warn(text); });
    last_ = {.id = onboard_->id()};
    lastTick_ = lastLook_ = lastNear_ = std::nullopt;
}

void Robot::take(Report report) {
    const bool anonymous = onboard_->group().abilities.sensor.anonymous;
    if (const bool unfit = anonymous ? report.targets && !report.targets->empty()
                                     : report.detections && !report.detections->empty();
        unfit) {
        throw InputError(
            anonymous ? R"(it has "targets", but this follower's sensor is anonymous; give "detections")"
                      : R"(it has "detections", which need a follower whose sensor is "anonymous")");
    }
    takeIfGiven(report_.position, report.position);
    takeIfGiven(report_.heading, report.heading);
    takeIfGiven(report_.detections, report.detections);
    takeIfGiven(report_.targets, report.targets);
    takeIfGiven(report_.followers, report.followers);
    takeIfGiven(report_.near, report.near);
}

void Robot::take(Payload datagram, std::int64_t tick) {
    mailbox_->take(datagram, static_cast<Tick>(tick % limits::ticks));
}

Command Robot::step(std::int64_t tick) {
    const std::int64_t epoch = tick - tick % limits::ticks;
    if (epoch_ != epoch) {
        if (epoch_) {
            restart();
        }
        epoch_ = epoch;
        if (log_ != nullptr) {
            log_->add({name_, digestOf(scenario_), scenario_.settings().seed, epoch});
        }
    }
    const Vec2 position = report_.position.value_or(Vec2{HUGE_VAL, HUGE_VAL});
    const bool outside = !onboard_->world().bounds().contains(position);
    if (std::exchange(outside_, outside) != outside && outside) {
        monitor_.warn(fmt::format("{} is at [{:.3f}, {:.3f}], outside the world, so it stops", name_,
                                  position.x, position.y));
    }
    if (outside) {
        halt();
        report_ = {.position = report_.position, .heading = report_.heading};
        return {.tick = tick};
    }
    const Inputs inputs = inputsAt(static_cast<Tick>(tick - epoch));
    const Outputs outputs = onboard_->decide(inputs);
    for (const Letter& letter : outputs.letters) {
        if (!letter.refusal) {
            allowance_ -= static_cast<double>(letter.message().bytes());
            send_(seal_.sealed(LetterCodec::encode(letter.message())));
        }
    }
    if (log_ != nullptr) {
        log_->add(inputs, outputs.decision);
    }
    Command command = onboard_->body().kind == Kind::Follower ? commandFor(inputs, outputs) : Command();
    command.tick = tick;
    return command;
}

Inputs Robot::inputsAt(Tick tick) {
    const NetworkSettings& network = scenario_.settings().network;
    const Tick passed = tick - std::exchange(lastTick_, tick).value_or(tick - 1);
    allowance_ = network.budget ? std::min(allowance_ + *network.budget * passed, network.deepestAllowance())
                                : HUGE_VAL;
    Inputs inputs{.tick = tick,
                  .body = last_,
                  .allowance = allowance_,
                  .depth = std::min(network.deepestAllowance(), network.largestMessage()),
                  .mail = mailbox_->due(tick)};
    inputs.body.position = report_.position.value_or(Vec2{});
    if (report_.heading) {
        inputs.body.facing = direction(*report_.heading / toRadians(1));
        if (onboard_->group().abilities.drive == Drive::Differential) {
            inputs.body.heading = inputs.body.facing;
            inputs.body.velocity = inputs.body.heading * length(last_.velocity);
        }
    } else if (onboard_->group().abilities.drive == Drive::Differential) {
        inputs.body.facing = inputs.body.heading;
    }
    for (std::optional<std::vector<Observation>>* agents : {&report_.targets, &report_.followers}) {
        for (Observation other : std::exchange(*agents, std::nullopt).value_or(std::vector<Observation>())) {
            other.velocity = other.velocity * tickSeconds_;
            if (other.id != onboard_->id()) {
                inputs.seen.push_back(other);
            }
        }
    }
    std::ranges::sort(inputs.seen, {}, &Observation::id);
    const auto isRecent = [&](std::optional<Tick> last) {
        return last && (tick - *last) * tickSeconds_ < sensorsLast;
    };
    lastLook_ = report_.detections ? tick : lastLook_;
    inputs.detections =
        isRecent(lastLook_) ? std::exchange(report_.detections, std::nullopt) : std::vector<Vec2>();
    if (report_.near) {
        near_ = *std::exchange(report_.near, std::nullopt);
        lastNear_ = tick;
    }
    inputs.near = isRecent(lastNear_) ? near_ : std::vector<Vec2>();
    return inputs;
}

std::vector<NearDisc> Robot::discsIn(const Inputs& inputs) const {
    const Abilities& abilities = onboard_->group().abilities;
    std::vector<NearDisc> discs;
    const auto add = [&](NearDisc disc) {
        const double range = disc.kind == Kind::Target
                                 ? targetRange(abilities, length(disc.velocity), disc.radius)
                                 : followerRange(inputs.body, abilities);
        if (disc.offset != Vec2{} && length(disc.offset) <= abilities.radius + disc.radius + range) {
            discs.push_back(disc);
        }
    };
    for (const Observation& other : inputs.seen) {
        const auto group =
            std::ranges::find_if(groups_, [&](const Scenario::Group& each) { return each.has(other.id); });
        if (const double radius = group->keys->value("radius", 0.0); radius > 0 && abilities.radius > 0) {
            add({other.id, other.kind, other.position - inputs.body.position, other.velocity, radius});
        }
    }
    for (const Vec2 point : inputs.near) {
        add({.offset = point - inputs.body.position});
    }
    std::ranges::stable_sort(discs, {}, [](const NearDisc& disc) { return std::pair(disc.kind, disc.id); });
    return discs;
}

Command Robot::commandFor(const Inputs& inputs, const Outputs& outputs) {
    const Abilities& abilities = onboard_->group().abilities;
    const Body& before = inputs.body;
    const Step step = steer(outputs.decision, before, abilities, onboard_->world(), discsIn(inputs));
    last_ = before;
    antenna::take(step, outputs.decision.face, last_, abilities, onboard_->world());
    last_.following = outputs.decision.follow;

    const bool wheeled = abilities.drive == Drive::Differential;
    const Vec2 velocity = capped(step.move, abilities.speed) / tickSeconds_;
    const double turn =
        wheeled ? angleBetween(before.heading, last_.heading) : angleBetween(before.facing, last_.facing);
    // Of a named target that it has only heard of, its strategy's account is the only word on where it is.
    std::optional<Vec2> named = outputs.named;
    for (const Shape& shape :
         !named && last_.following != nobody ? onboard_->account().shapes : std::vector<Shape>()) {
        named =
            shape.type == Shape::Type::Ghost && shape.agent == last_.following ? shape.points.front() : named;
    }
    return {.velocity = velocity,
            .ownVelocity = wheeled ? Vec2{length(velocity), 0}
                                   : Vec2{dot(before.facing, velocity), cross(before.facing, velocity)},
            .angular = toRadians(turn) / tickSeconds_,
            .follow = named,
            .target = named ? last_.following : nobody};
}

} // namespace antenna::node
