#pragma once

#include "core/robot/perception.hpp"
#include "core/strategy/behaviour.hpp"
#include "core/strategy/wire.hpp"

#include <nlohmann/json.hpp>

namespace antenna::test {

using Bytes = std::vector<std::byte>;

/// One agent's inputs, made by hand, with no engine behind them. Its mail is bytes, in and out.
class LoneAgent : Senses, Radio {
public:
    Body body;
    Abilities abilities{.speed = 2, .senseRadius = 100, .commRadius = 150};
    World world;
    Tick tick = 0;
    std::vector<Observation> targetsInView;
    std::vector<Observation> followersInView;
    std::vector<Bytes> sent;
    /// It takes the targets in view as points, if the sensor is anonymous.
    Perception perception;

    LoneAgent(AgentId id, Vec2 position, std::vector<const MessageType*> types = {})
        : body{.position = position, .id = id, .kind = Kind::Follower}, types_(std::move(types)) {}

    void follow(const Behaviour& strategy) {
        team_ = strategy.makeTeam();
        team_->configure(0, Json::object());
        Entrance entrance{abilities, world, true, random()};
        team_->admit(0, body, entrance);
    }

    /// It holds until the next call, and while `mail` does.
    Situation situation(const std::vector<Bytes>& mail = {}) {
        messages_.clear();
        for (const Bytes& bytes : mail) {
            if (const auto message = wire::decode(bytes, types_, tick)) {
                messages_.push_back(*message);
            }
        }
        inbox_.resize(messages_.size());
        std::ranges::transform(messages_, inbox_.begin(), [](const Message& message) { return &message; });
        sent.clear();
        return {tick, body, abilities, world, *this, inbox_, *this, random(), 1};
    }

    /// Decides, moves straight, and goes on to the next tick.
    Decision step(const std::vector<Bytes>& mail = {}) {
        Situation now = situation(mail);
        if (abilities.sensor.anonymous) {
            std::vector<Vec2> points(targetsInView.size());
            std::ranges::transform(targetsInView, points.begin(), &Observation::position);
            perception.sense(points, now);
            now.perception = &perception;
        }
        Decision decision;
        team_->decide(0, 0, now, decision);
        body.velocity = capped(decision.move, abilities.speed);
        body.position = world.inside(body.position + body.velocity);
        body.following = decision.follow;
        ++tick;
        return decision;
    }

    Account account() const {
        Account told;
        team_->account(0, 0, {tick - 1, body, abilities, world, Names()}, told);
        return told;
    }

private:
    Random random() const { return {1, Purpose::Strategy, body.kind, body.id, tick}; }

    std::span<const Observation> targets() const override {
        return abilities.sensor.anonymous ? perception.targets() : targetsInView;
    }
    std::span<const Observation> followers() const override { return followersInView; }
    std::span<const Observation> everyone() const override { return targets(); }

    double allowance() const override { return HUGE_VAL; }
    double depth() const override { return HUGE_VAL; }
    ChannelState channel() const override { return {}; }
    Payload post(Message message) override {
        message.id = nextId_++;
        message.sent = tick;
        message.from = body.id;
        sent.push_back(wire::encode(message));
        return {};
    }

    std::vector<const MessageType*> types_;
    std::unique_ptr<Team> team_;
    std::vector<Message> messages_;
    std::vector<const Message*> inbox_;
    MessageId nextId_ = 0;
};

} // namespace antenna::test
