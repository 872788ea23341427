#include "core/learning/learners.hpp"

#include "core/base/error.hpp"
#include "core/engine/neighbourhood.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace antenna::learning {
namespace {

Vec2 vectorAt(std::span<const float> list, std::size_t row) {
    return list.empty() ? Vec2{} : Vec2{list[2 * row], list[2 * row + 1]};
}

class PolicyLearners final : public Learners {
public:
    PolicyLearners(const Sizes& given, Policy policy) : Learners(given), policy_(std::move(policy)) {}

    void decide(Turn& turn) override {
        const std::size_t count = members().size();
        if (count == 0) {
            return;
        }
        turn.state.memory().reserve(table_, count * features(), "what a policy is shown");
        table_.assign(count * features(), 0);
        observe(turn, [](std::size_t member) { return member; }, table_);
        policy_(table_, count, [&](const Actions& actions) {
            actions.check(count, sizes(), [](std::size_t row) { return std::to_string(row); });
            act(turn, actions);
        });
    }

private:
    Policy policy_;
    std::vector<float> table_;
};

std::string learnersKey(const std::string& name) {
    return "learners/" + name;
}

Behaviour behaviourOfLearners(const std::string& name, std::function<std::unique_ptr<Population>()> make) {
    return {.family = std::string(families::followerStrategy),
            .name = name,
            .help = "Decided from its observation, by a learned policy.",
            .parameters = {.open = true},
            .population = [key = learnersKey(name), maker = std::move(make)](
                              WorldState& state) -> Population& { return state.population(key, maker); }};
}

} // namespace

void Actions::check(std::size_t rows, const Sizes& sizes, FunctionRef<std::string(std::size_t)> place) const {
    const auto require = [&](const char* name, const auto& list, std::size_t width, const auto& isSound,
                             const std::string& rule) {
        if (!list.empty() && list.size() != rows * width) {
            throw InputError(fmt::format("{} has {} numbers, and needs {}", name, list.size(), rows * width));
        }
        if (const auto bad = std::ranges::find_if_not(list, isSound); bad != list.end()) {
            const auto row = static_cast<std::size_t>(bad - list.begin()) / width;
            throw InputError(fmt::format("{}[{}] holds {}, and must be {}", name, place(row), *bad, rule));
        }
    };
    if (move.empty()) {
        throw InputError("move is missing");
    }
    if (message.empty() && !send.empty()) {
        throw InputError("send needs a message to send");
    }
    const auto isFinite = [](float number) { return std::isfinite(number); };
    const auto isSlot = [&](std::int64_t slot) { return slot >= -1 && slot < sizes.targets; };
    const auto isTruth = [](std::uint8_t truth) { return truth <= 1; };
    require("move", move, 2, isFinite, "finite");
    require("face", face, 2, isFinite, "finite");
    require("follow", follow, 1, isSlot, fmt::format("-1, or a target's slot below {}", sizes.targets));
    require("message", message, static_cast<std::size_t>(sizes.messageSize), isFinite, "finite");
    require("send", send, 1, isTruth, "true or false");
}

Learners::Learners(const Sizes& sizes)
    : sizes_(sizes), features_(featuresOf(sizes)), targetsKept_(std::max(sizes.targets, 1)) {}

void Learners::observe(Turn& turn, FunctionRef<std::size_t(std::size_t)> rowOf, std::span<float> table) {
    const std::size_t count = members().size();
    while (writers_.size() < Workers::chunksIn(count)) {
        writers_.emplace_back(sizes_);
    }
    rows_.resize(count);
    targets_.resize(count * targetsKept_);
    turn.forEachSituation(*this, Purpose::Strategy, [&](std::size_t member, Situation& situation) {
        rows_[member] = rowOf(member);
        if (rows_[member] != noRow) {
            writers_[member / Workers::chunkSize].write(
                situation, table.subspan(rows_[member] * features_, features_),
                std::span(targets_).subspan(member * targetsKept_, targetsKept_));
        }
    });
}

void Learners::act(Turn& turn, const Actions& actions) {
    const auto words = static_cast<std::size_t>(sizes_.messageSize);
    bytesSent_.assign(members().size(), 0);
    turn.forEachSituation(*this, Purpose::Strategy, [&](std::size_t member, Situation& situation) {
        const std::size_t row = rows_[member];
        const std::int64_t slot = actions.follow.empty() ? 0 : actions.follow[row];
        turn.intents[members()[member].slot] = {
            {.move = capped(vectorAt(actions.move, row), 1) * situation.abilities.speed,
             .face = vectorAt(actions.face, row),
             .follow = slot < 0 ? nobody : targets_[member * targetsKept_ + static_cast<std::size_t>(slot)]}};

        if (!actions.message.empty() && (actions.send.empty() || actions.send[row] != 0)) {
            const Payload payload = std::as_bytes(actions.message.subspan(row * words, words));
            const std::size_t bytes = Message::headerBytes + payload.size();
            bytesSent_[member] =
                static_cast<double>(bytes) <= std::min(situation.radio.allowance(), situation.radio.depth())
                    ? bytes
                    : 0;
            situation.radio.broadcast(learnedMessage, Kind::Follower, payload);
        }
    });
}

void Learners::account(std::size_t member, const WorldState& state, Account& account) const {
    const AgentId target = state.bodies()[members()[member].slot].following;
    const std::string name = target == nobody ? "none" : state.info().names.of(target);
    account.entries.push_back({"Target", name});
    account.reasons.push_back(
        {nobody, "policy", "goes by a learned policy, whose choice of target is " + name});
}

Behaviour learnerStrategy(const std::string& name, const Sizes& sizes) {
    return behaviourOfLearners(name, [sizes] { return std::make_unique<Learners>(sizes); });
}

Behaviour policyStrategy(const std::string& name, const Sizes& sizes, Policy policy) {
    return behaviourOfLearners(name, [sizes, decider = std::move(policy)] {
        return std::make_unique<PolicyLearners>(sizes, decider);
    });
}

Learners* learnersOf(const WorldState& state, const std::string& name) {
    return static_cast<Learners*>(state.findPopulation(learnersKey(name)));
}

} // namespace antenna::learning
