#include "node/replay.hpp"

#include "node/datagram.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace antenna::node {

Replay::Replay(const std::filesystem::path& path, const Scenario& scenario)
    : scenario_(scenario), reader_(std::make_unique<std::ifstream>(path), path.string()),
      window_(Mailbox::windowOf(scenario.settings().secondsPerTick())) {
    if (!std::filesystem::is_regular_file(path)) {
        reader_.refuse("no such file");
    }
    readUpTo(-1);
    if (ahead_.empty()) {
        reader_.refuse("its node never decided");
    }
    head_ = ahead_.front().head.value_or(LogHead());
    onboard_.emplace(scenario.withSeed(head_.seed), head_.name);
}

std::optional<Tick> Replay::nextTick() const {
    return ahead_.empty() ? std::nullopt : std::optional(ahead_.front().inputs.tick);
}

bool Replay::listensAfter(Tick tick) const {
    return started_ && nextTick() && *nextTick() <= tick + window_ && !ahead_.front().head;
}

std::optional<Tick> Replay::tickOfReading(const Message& message) const {
    const auto found = reads_.find({message.sent, message.from, message.id});
    return found != reads_.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<Outputs> Replay::play(Tick tick) {
    readUpTo(tick + window_ + 1);
    reads_.erase(reads_.begin(), reads_.lower_bound({tick, 0, noMessage}));
    if (nextTick() != tick) {
        return std::nullopt;
    }
    const LogReader::Entry entry = std::move(ahead_.front());
    ahead_.pop_front();
    if (entry.head && std::exchange(started_, true)) {
        onboard_.emplace(scenario_.withSeed(entry.head->seed), entry.head->name);
    }
    Outputs outputs = onboard_->decide(entry.inputs);
    if (jsonOf(outputs.decision).dump() != entry.decision) {
        throw InputError(
            fmt::format("tick {}: {} decides otherwise than its log says; give the --strategy, --set and "
                        "--controller that its node had, and use the same release",
                        tick, head_.name));
    }
    return outputs;
}

void Replay::readUpTo(Tick tick) {
    while (ahead_.empty() || ahead_.back().inputs.tick <= tick) {
        auto entry = reader_.next();
        if (!entry) {
            return;
        }
        if (entry->head && entry->head->scenario != digestOf(scenario_)) {
            reader_.refuse("its node ran another scenario, or had another --set");
        }
        if (entry->head && onboard_ &&
            (entry->head->name != head_.name || entry->head->epoch != head_.epoch)) {
            reader_.refuse("from here on it is of another agent or time; give each a log of its own");
        }
        if (!std::ranges::all_of(entry->inputs.seen, [&](const Observation& other) {
                return other.id < scenario_.names().size() && other.kind <= Kind::Follower &&
                       other.k >= (other.kind == Kind::Target ? 1 : 0);
            })) {
            reader_.refuse("it sees an agent that the scenario lacks");
        }
        for (const Bytes& bytes : entry->inputs.mail) {
            if (const auto letter = codec_.decode(bytes)) {
                reads_[{letter->message().sent, letter->message().from, letter->message().id}] =
                    entry->inputs.tick;
            }
        }
        ahead_.push_back(std::move(*entry));
    }
}

} // namespace antenna::node
