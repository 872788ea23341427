#include "core/network/bus.hpp"

#include "core/base/hash.hpp"

#include <fmt/core.h>

#include <bit>
#include <cstring>
#include <numeric>
#include <utility>

namespace antenna {
namespace {

/// Sorts at most `Size` messages of one tick by counting, for each, those that go before it. That is
/// more comparisons than a usual sort makes, but they are made four at a time and none is a branch.
template <std::size_t Size>
void sortBySender(std::span<const Message*> mail) {
    using Four [[gnu::vector_size(16)]] = std::int32_t;
    std::array<const Message*, Size> unsorted;
    std::array<std::int32_t, Size> keys{};
    for (std::size_t i = 0; i < mail.size(); ++i) {
        unsorted[i] = mail[i];
        __builtin_prefetch(mail[i]->payload.data());
        keys[i] = static_cast<std::int32_t>(mail[i]->from * Size + i);
    }
    Four others[Size / 4];
    Four ranks[Size / 4]{};
    std::memcpy(others, keys.data(), sizeof others);
    for (const std::int32_t key : std::span(keys).first(mail.size())) {
#pragma GCC unroll 16
        for (std::size_t j = 0; j < Size / 4; ++j) {
            ranks[j] -= key < others[j];
        }
    }
    std::memcpy(keys.data(), ranks, sizeof ranks);
    for (std::size_t i = 0; i < mail.size(); ++i) {
        mail[static_cast<std::size_t>(keys[i])] = unsorted[i];
    }
}

std::uint64_t districtsOf(std::span<const Outbox::Copy> copies, unsigned shift) {
    std::uint64_t districts = 0;
    for (const Outbox::Copy copy : copies) {
        districts |= std::uint64_t{1} << (copy.to >> shift);
    }
    return districts;
}

} // namespace

Bus::Bus(std::uint64_t seed, Workers& workers, const MemoryLimit& memory)
    : seed_(seed), workers_(&workers), memory_(&memory) {}

void Bus::configure(const NetworkSettings& settings) {
    settings_ = settings;
    mtu_ = settings.largestMessage();
    depth_ = settings.deepestAllowance();
    if (settings.channel) {
        channel_.configure(*settings.channel);
    }
}

void Bus::readdress(std::vector<AgentId> owners, std::span<const Slot> mailboxes) {
    districtShift_ = static_cast<unsigned>(std::bit_width(owners.size() / 64));
    owners_ = std::make_shared<const std::vector<AgentId>>(std::move(owners));
    slots_ = mailboxes;
}

std::span<const std::unique_ptr<Outbox>> Bus::open(std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
        if (spare_.empty()) {
            spare_.push_back(std::make_unique<Outbox>(*this, *memory_));
        }
        outboxes_.push_back(std::move(spare_.back()));
        spare_.pop_back();
        outboxes_.back()->reopen(tick_, owners_);
    }
    return std::span(outboxes_).last(count);
}

void Bus::recycle() {
    // An outbox waits a tick even when all is read, as Radio::broadcast promises. Spares are stacked newest
    // first, so each chunk of agents tends to get back an outbox that has already grown to its needs.
    for (auto outbox = outboxes_.rbegin(); outbox != outboxes_.rend(); ++outbox) {
        if ((*outbox)->isRead() && (*outbox)->sent + 1 < tick_) {
            spare_.push_back(std::move(*outbox));
        }
    }
    std::erase(outboxes_, nullptr);
    firstOpen_ = outboxes_.size();
}

std::vector<Tally> Bus::tallies(std::vector<Settlement>* unsettled) const {
    std::vector<Tally> totals = tallies_;
    for (const auto& outbox : outboxes_) {
        outbox->listCopies();
        for (const Outbox::Copy& copy : outbox->unread()) {
            const AgentId to = (*outbox->owners)[copy.to];
            const Outcome outcome = slotOf(to) == nobody ? Outcome::Gone : Outcome::InFlight;
            const Settlement row = outbox->settlement(outbox->messages[copy.message], to, outcome);
            --totals[row.type][Outcome::Delivered];
            ++totals[row.type][outcome];
            if (unsettled != nullptr) {
                unsettled->push_back(row);
            }
        }
    }
    for (const Settlement& row : channel_.unsettled()) {
        ++totals[row.type][row.outcome];
        if (unsettled != nullptr) {
            unsettled->push_back(row);
        }
    }
    if (unsettled != nullptr) {
        sortSettlements(*unsettled);
    }
    return totals;
}

void Bus::deliver(Tick tick, Traffic* log) {
    tick_ = tick;
    if (settings_.budget) {
        allowances_.resize(slots_.size());
        for (const AgentId agent : *owners_) {
            allowances_[agent] = std::min(allowances_[agent] + *settings_.budget, depth_);
        }
    }
    recycle();
    due_.clear();
    std::size_t messages = 0;
    inRows_ = log == nullptr;
    for (const auto& outbox : outboxes_) {
        if (outbox->isDueOn(tick)) {
            due_.push_back(outbox.get());
            messages += outbox->messages.size();
            inRows_ = inRows_ && !outbox->rows.empty() && outbox->owners == owners_ && messages <= bitsInRow;
        }
    }
    if (due_.empty()) {
        return;
    }
    if (inRows_) {
        transposeIntoMailboxes();
    } else {
        std::size_t copies = 0;
        for (Outbox* outbox : due_) {
            outbox->listCopies();
            receive(*outbox, outbox->nextWave(), log);
            copies += outbox->nextWave().size();
        }
        sortIntoMailboxes(copies);
    }
    order_ = orderOfDue();
    for (Outbox* outbox : due_) {
        ++outbox->wavesRead;
    }
}

/// Mailboxes are filled in order of sending, which in most small worlds is the order for reading too.
Bus::MailOrder Bus::orderOfDue() const {
    if (std::ranges::any_of(due_, &Outbox::adopted)) {
        return MailOrder::Mixed;
    }
    const Message* last = &due_.front()->messages.front();
    const auto followsOn = [&](const Message& message) {
        const Message& earlier = *std::exchange(last, &message);
        return earlier.sent < message.sent || earlier.from <= message.from;
    };
    if (std::ranges::all_of(
            due_, [&](const Outbox* outbox) { return std::ranges::all_of(outbox->messages, followsOn); })) {
        return MailOrder::Sorted;
    }
    constexpr std::size_t mostIdsInAKey = 1U << 25U;
    const bool oneTick = due_.front()->sent == due_.back()->sent;
    return oneTick && slots_.size() <= mostIdsInAKey ? MailOrder::OneTick : MailOrder::Mixed;
}

/// Settles the outcomes of a wave, and finds the present mailboxes of its recipients.
void Bus::receive(Outbox& outbox, std::span<Outbox::Copy> due, Traffic* log) {
    if (log == nullptr && outbox.owners == owners_) {
        return;
    }
    if (log != nullptr) {
        memory_->reserve(log->settled, log->settled.size() + due.size(), "the message log of one tick");
    }
    outbox.districts = outbox.owners == owners_ ? outbox.districts : ~std::uint64_t{0};
    for (Outbox::Copy& copy : due) {
        const AgentId to = (*outbox.owners)[copy.to];
        const Message& message = outbox.messages[copy.message];
        copy.to = slotOf(to);
        if (copy.to == nobody) {
            Tally& tally = tallies_[outbox.usageOf(message.type).id];
            --tally[Outcome::Delivered];
            ++tally[Outcome::Gone];
        }
        if (log != nullptr) {
            log->settled.push_back(
                outbox.settlement(message, to, copy.to == nobody ? Outcome::Gone : Outcome::Delivered));
        }
    }
}

template <class Visit>
void Bus::forEachCopy(const Round& round, Visit visit) {
    const Slot begin = round.begin;
    const Slot size = round.end - round.begin;
    for (Outbox* outbox : due_) {
        const Message* messages = outbox->messages.data();
        const auto due =
            (outbox->districts & round.districts) != 0 ? outbox->nextWave() : std::span<Outbox::Copy>();
#pragma GCC unroll 4
        for (const Outbox::Copy copy : due) {
            if (copy.to - begin < size) {
                visit(copy.to, messages + copy.message);
            }
        }
    }
}

/// From the mailboxes that each message is for, to the messages that each mailbox has.
void Bus::transposeIntoMailboxes() {
    dueMessages_.clear();
    BitRows recipients;
    for (Outbox* outbox : due_) {
        for (std::size_t index = 0; index < outbox->messages.size(); ++index) {
            recipients[dueMessages_.size()] = outbox->rows[index];
            dueMessages_.push_back(&outbox->messages[index]);
        }
    }
    transpose(std::span(recipients).first(dueMessages_.size()), mailRows_, owners_->size());
    mail_.resize(std::max(mail_.size(), owners_->size() * dueMessages_.size()));
}

/// A counting sort. Each thread has a stretch of mailboxes to itself; since neighbours have
/// mailboxes close together, it can skip most outboxes.
void Bus::sortIntoMailboxes(std::size_t copies) {
    if (copies >= nobody) {
        throw OutOfMemory("a crowd within radio range sent more copies of messages than one tick can hold");
    }
    const std::size_t count = owners_->size();
    rounds_.resize(Workers::worthSharing(count) ? std::min<std::size_t>(workers_->threads(), 64) : 1);
    starts_.assign(count + 1, 0);
    if (copies > mail_.size()) {
        const std::size_t room = copies + copies / 4;
        mail_ = std::vector<const Message*>();
        memory_->require(room * sizeof(std::uintptr_t), "the inboxes of a crowd within radio range");
        mail_.resize(room);
    }
    std::uint32_t* const next = &starts_[1];

    workers_->forEach(rounds_.size(), [&](std::size_t index, std::size_t /*thread*/) {
        Round round{static_cast<Slot>(count * index / rounds_.size()),
                    static_cast<Slot>(count * (index + 1) / rounds_.size())};
        for (unsigned district = round.begin >> districtShift_; district <= (round.end - 1) >> districtShift_;
             ++district) {
            round.districts |= std::uint64_t{1} << district;
        }
        forEachCopy(round, [next](Slot to, const Message* /*message*/) { ++next[to]; });
        round.copies = std::accumulate(next + round.begin, next + round.end, 0U);
        rounds_[index] = round;
    });
    workers_->forEach(rounds_.size(), [&](std::size_t index, std::size_t /*thread*/) {
        const Round& round = rounds_[index];
        std::uint32_t start = 0;
        for (const Round& earlier : std::span(rounds_).first(index)) {
            start += earlier.copies;
        }
        for (Slot mailbox = round.begin; mailbox < round.end; ++mailbox) {
            start += std::exchange(next[mailbox], start);
        }
        forEachCopy(round, [next, mail = mail_.data()](Slot to, const Message* message) {
            mail[next[to]++] = message;
        });
    });
}

std::span<const Message*> Bus::listMailbox(Slot mailbox) {
    const Message** const first = &mail_[mailbox * dueMessages_.size()];
    const Message** end = first;
    forEachBit(mailRows_[mailbox],
               [&, due = dueMessages_.data()](std::size_t place) { *end++ = due[place]; });
    return {first, end};
}

Inbox Bus::inbox(Slot mailbox) {
    if (due_.empty()) {
        return {};
    }
    const std::span mail =
        inRows_ ? listMailbox(mailbox)
                : std::span(mail_.data() + starts_[mailbox], mail_.data() + starts_[mailbox + 1]);
    if (order_ == MailOrder::Sorted || mail.size() < 2) {
        return mail;
    }
    if (order_ == MailOrder::OneTick && mail.size() <= 16) {
        sortBySender<16>(mail);
    } else if (order_ == MailOrder::OneTick && mail.size() <= 48) {
        sortBySender<48>(mail);
    } else {
        std::ranges::sort(mail, {}, [](const Message* message) {
            return std::tuple(message->sent, message->from, message->id);
        });
    }
    return mail;
}

std::uint64_t Bus::route(const Links& links, Traffic* log, bool logPayloads) {
    carry(links, log != nullptr);
    const auto open = std::span(outboxes_).subspan(firstOpen_);
    if (workers_->threads() > 1 && Workers::worthSharing(owners_->size())) {
        workers_->forEach(open.size(), [&](std::size_t index, std::size_t /*thread*/) {
            open[index]->districts = districtsOf(open[index]->copies, districtShift_);
        });
    }

    std::uint64_t digest = 0;
    bytesSent_ = 0;
    for (const auto& outbox : open) {
        for (const Outbox::Wave& wave : outbox->waves) {
            outbox->digest = mixed(mixed(outbox->digest, static_cast<std::uint64_t>(wave.due)), wave.end);
        }
        digest += outbox->digest;
        for (const Outbox::Usage& usage : outbox->usages) {
            tallies_[usage.id] += usage.tally;
            bytesSent_ += usage.tally.bytes;
            digest += mixed(typeHashes_[usage.id], usage.tally.sent);
        }
        if (log != nullptr) {
            logSent(*outbox, *log, logPayloads);
        }
    }
    if (log != nullptr) {
        sortSettlements(log->settled);
    }
    return digest;
}

void Bus::forEachSent(FunctionRef<void(const Message&)> visit) const {
    for (const auto& outbox : std::span(outboxes_).subspan(firstOpen_)) {
        for (std::size_t index = 0; index < outbox->messages.size(); ++index) {
            if (outbox->origins[index].sender != noSlot) {
                visit(outbox->messages[index]);
            }
        }
    }
}

void Bus::carry(const Links& links, bool logged) {
    const std::size_t posted = outboxes_.size() - firstOpen_;
    // A channel that an event has switched off still empties its queues.
    const bool shared = settings_.channel || !channel_.idle();
    open(shared ? 1 : 0);
    const auto outboxes = std::span(outboxes_).subspan(firstOpen_);
    for (const auto& outbox : outboxes) {
        outbox->logged = logged;
        enrol(*outbox);
    }
    const Propagation propagation(settings_, links.world(), seed_, tick_);
    const Sending sending{tick_, seed_, settings_, links, propagation, *owners_, slots_, *workers_, *memory_};
    if (!settings_.channel) {
        direct_.carry(outboxes.first(posted), sending);
    }
    if (shared) {
        channel_.carry(settings_.channel ? outboxes : outboxes.last(1), sending);
    }
}

/// Numbers an outbox's messages and types. It runs on one thread, so the numbers never vary.
void Bus::enrol(Outbox& outbox) {
    for (Outbox::Usage& usage : outbox.usages) {
        usage.id = idOf(*usage.type);
    }
    for (Message& message : outbox.messages) {
        message.id = nextId_++;
    }
    for (std::size_t index = 0; std::isfinite(depth()) && index < outbox.messages.size(); ++index) {
        if (const Message& message = outbox.messages[index]; outbox.origins[index].sender == noSlot) {
            const auto bytes = static_cast<double>(message.bytes());
            const Outcome outcome = bytes > mtu_ ? Outcome::TooLarge : Outcome::OverBudget;
            outbox.settle(message, message.to, outcome);
            if (!oversized_ && bytes > depth()) {
                oversized_ = outbox.settlement(message, message.to, outcome);
            }
        }
    }
}

MessageTypeId Bus::idOf(const MessageType& type) {
    const auto id = static_cast<MessageTypeId>(std::ranges::find(types_, &type) - types_.begin());
    if (id == types_.size()) {
        // Two strategies may each have a type of one name, with layouts of their own.
        std::string name = type.name;
        for (int twin = 2; std::ranges::count(typeNames_, name) > 0; ++twin) {
            name = fmt::format("{} ({})", type.name, twin);
        }
        types_.push_back(&type);
        typeHashes_.push_back(hashOf(std::as_bytes(std::span(name))));
        typeNames_.push_back(std::move(name));
        tallies_.emplace_back();
    }
    return id;
}

void Bus::logSent(Outbox& outbox, Traffic& log, bool withPayloads) const {
    memory_->reserve(log.sent, log.sent.size() + outbox.messages.size(), "the message log of one tick");
    for (const Message& message :
         std::span(outbox.messages).first(outbox.adopted ? 0 : outbox.messages.size())) {
        SentMessage& sent = log.sent.emplace_back(
            SentMessage{message.id, message.answers, message.sent, outbox.usageOf(message.type).id,
                        message.from, message.to, static_cast<std::uint32_t>(message.bytes())});
        if (withPayloads) {
            sent.toJson = message.type->toJson;
            const auto bytes = itemsOf<char>(message.payload);
            sent.payload.assign(bytes.begin(), bytes.end());
        }
    }
    log.settled.insert(log.settled.end(), outbox.settled.begin(), outbox.settled.end());
    outbox.settled.clear();
}

} // namespace antenna
