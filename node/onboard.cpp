#include "node/onboard.hpp"

#include "core/base/text.hpp"
#include "core/engine/movement.hpp"
#include "core/history/log_export.hpp"
#include "core/scenario/catalogue.hpp"
#include "core/strategy/wire.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace antenna::node {
namespace {

class GivenSenses final : public Senses {
public:
    explicit GivenSenses(std::vector<Observation> seen) : everyone_(std::move(seen)) {
        std::ranges::stable_sort(everyone_, {}, &Observation::id);
        for (const Observation& other : everyone_) {
            if (other.kind <= Kind::Follower) {
                (other.kind == Kind::Target ? targets_ : followers_).push_back(other);
            }
        }
    }

    std::span<const Observation> targets() const override { return targets_; }
    std::span<const Observation> followers() const override { return followers_; }
    std::span<const Observation> everyone() const override { return everyone_; }

private:
    std::vector<Observation> everyone_;
    std::vector<Observation> targets_;
    std::vector<Observation> followers_;
};

/// Keeps what is posted, and pays for it as the bus would.
class KeepingRadio final : public Radio {
public:
    KeepingRadio(const Inputs& inputs, AgentId sender, double mtu, MessageId& sent,
                 std::vector<Letter>& letters)
        : inputs_(inputs), sender_(sender), mtu_(mtu), allowance_(inputs.allowance), sent_(sent),
          letters_(letters) {}

    double allowance() const override { return allowance_; }
    double depth() const override { return inputs_.depth; }
    ChannelState channel() const override { return inputs_.channel; }

private:
    Payload post(Message message) override {
        message.id = sent_++ % wire::numbers;
        message.sent = inputs_.tick;
        message.from = sender_;
        Letter& letter = letters_.emplace_back(message);
        if (const auto bytes = static_cast<double>(message.bytes());
            bytes > std::min(allowance_, inputs_.depth)) {
            letter.refusal = bytes > mtu_ ? Outcome::TooLarge : Outcome::OverBudget;
        } else {
            allowance_ -= bytes;
        }
        return {};
    }

    const Inputs& inputs_;
    AgentId sender_;
    double mtu_;
    double allowance_;
    MessageId& sent_;
    std::vector<Letter>& letters_;
};

void requireNodeWorthy(const Scenario& scenario, AgentId agent, Onboard::Events events) {
    const auto groups = scenario.groups();
    const Scenario::Group& group =
        *std::ranges::find_if(groups, [&](const Scenario::Group& each) { return each.has(agent); });
    const auto refuse = [&](const char* why) {
        throw InputError(fmt::format("{} cannot be a node: {}", scenario.names().of(agent), why));
    };
    const bool follower = group.section->name == "followers";
    if (!follower && (group.section->name != "targets" || group.keys->contains("tracks"))) {
        refuse("only a follower can, or a target that is not a recorded track");
    }
    if (group.event != nullptr && events == Onboard::Events::Ignored) {
        refuse("an event adds it, and a node plays no events");
    }
    if (follower &&
        scenario.catalogue().chosen(families::followerStrategy, (*group.keys)["strategy"]).nameless ==
            Behaviour::Nameless::Ignored) {
        refuse("its strategy sees the whole world, which no robot does");
    }
}

} // namespace

Onboard::Onboard(const Scenario& scenario, std::string_view name, Events events)
    : simulation_(scenario.world(), scenario.settings().seed, scenario.settings().warmup, {.threads = 1}),
      state_(simulation_.state()), events_(scenario, simulation_), playsEvents_(events == Events::Played),
      id_(agentNamed(scenario.names(), name)), mtu_(scenario.settings().network.largestMessage()) {
    requireNodeWorthy(scenario, id_, events);
    simulation_.beginAlone(id_, 0, [](Tick /*tick*/) {});
}

Outputs Onboard::decide(const Inputs& inputs) {
    simulation_.beginAlone(id_, inputs.tick, [this](Tick tick) {
        if (playsEvents_) {
            events_.apply(tick);
        }
    });
    Body self = inputs.body;
    std::tie(self.id, self.group, self.number, self.kind) =
        std::tie(id_, body().group, body().number, body().kind);

    std::vector<Letter> letters;
    for (const Bytes& bytes : inputs.mail) {
        if (auto letter = codec_.decode(bytes); letter && letter->message().sent <= inputs.tick) {
            letters.push_back(std::move(*letter));
        }
    }
    std::vector<Message> messages(letters.size());
    std::ranges::transform(letters, messages.begin(), &Letter::message);
    std::vector<const Message*> inbox(messages.size());
    std::ranges::transform(messages, inbox.begin(), [](const Message& message) { return &message; });

    Outputs outputs;
    KeepingRadio radio(inputs, id_, mtu_, sent_, outputs.letters);
    const Abilities& abilities = group().abilities;
    Perception* const perception = abilities.sensor.anonymous ? &perception_ : nullptr;
    GivenSenses senses(inputs.seen);
    Situation situation{inputs.tick,
                        self,
                        abilities,
                        world(),
                        senses,
                        inbox,
                        radio,
                        state_.random(Purpose::Strategy, self),
                        group().k,
                        perception,
                        &outputs.measures};
    if (perception != nullptr) {
        perception->sense(inputs.detections, situation);
        std::vector<Observation> seen = inputs.seen;
        seen.insert(seen.end(), perception->targets().begin(), perception->targets().end());
        senses = GivenSenses(std::move(seen));
    }
    situation.inbox = abilities.sensor.misleads() ? perception_.withoutTalk(inbox) : situation.inbox;
    outputs.decision = simulation_.decideAlone(self, [&](FunctionRef<void(Situation&)> visit) {
        // Each visit starts its random stream afresh, as the simulator's do.
        Situation fresh = situation;
        visit(fresh);
    });
    requireFinite(outputs.decision, self, state_);

    const auto targets = perception != nullptr ? perception->estimates() : senses.targets();
    outputs.targets.assign(targets.begin(), targets.end());
    if (perception != nullptr) {
        outputs.named = perception->placeNamed(outputs.decision.follow, inputs.tick, world());
    } else if (const auto seen = std::ranges::find(targets, outputs.decision.follow, &Observation::id);
               seen != targets.end()) {
        outputs.named = seen->position;
    }
    return outputs;
}

Account Onboard::account() const {
    Account account = simulation_.ownAccount(id_);
    perception_.draw(account);
    return account;
}

} // namespace antenna::node
