#pragma once

#include "core/network/medium.hpp"
#include "core/network/shared_channel.hpp"

namespace antenna {

/// Keeps the mailboxes, and accounts for every copy that its medium carries. On each tick, call
/// deliver(), let agents read and send, and then call route().
class Bus {
public:
    Bus(std::uint64_t seed, Workers& workers, const MemoryLimit& memory);

    void configure(const NetworkSettings& settings);
    const NetworkSettings& settings() const { return settings_; }

    /// Call it before deliver() if agents came, went or changed mailboxes. `mailboxes` is by agent id,
    /// `nobody` for the absent, and must hold until the next call.
    void readdress(std::vector<AgentId> owners, std::span<const Slot> mailboxes);
    /// Pays the budgets, and fills the mailboxes with what is due. With a `log`, it is given the outcomes.
    void deliver(Tick tick, Traffic* log);
    /// Any thread may read a mailbox, but only one at a time.
    Inbox inbox(Slot mailbox);

    /// Outboxes for as many threads to fill. Their order is the order of the messages' ids.
    std::span<const std::unique_ptr<Outbox>> open(std::size_t count);
    /// Sends off what the tick's outboxes hold, and returns a hash of it.
    std::uint64_t route(const Links& links, Traffic* log, bool logPayloads);

    /// See Radio.
    double allowanceOf(AgentId agent) const { return settings_.budget ? allowances_[agent] : HUGE_VAL; }
    double depth() const { return std::min(depth_, mtu_); }
    double budgetDepth() const { return depth_; }
    ChannelState channelStateOf(AgentId agent) const {
        return settings_.channel ? channel_.stateOf(agent) : ChannelState{};
    }
    /// Takes the bytes from an agent's allowance, if it has them. Threads may pay for different agents at
    /// once.
    bool pay(AgentId agent, std::size_t bytes) {
        if (const bool fits = static_cast<double>(bytes) <= mtu_; !fits || !settings_.budget) {
            return fits;
        }
        const bool affordable = static_cast<double>(bytes) <= allowances_[agent];
        allowances_[agent] -= affordable ? static_cast<double>(bytes) : 0;
        return affordable;
    }
    /// Of the last tick's messages that their budgets let through.
    std::uint64_t bytesSent() const { return bytesSent_; }
    /// Calls visit(message) for each of those.
    void forEachSent(FunctionRef<void(const Message&)> visit) const;
    /// The first message that could never go, without its payload.
    const std::optional<Settlement>& oversized() const { return oversized_; }

    /// In the order in which they were first sent.
    const std::vector<std::string>& typeNames() const { return typeNames_; }
    const MessageType& type(MessageTypeId id) const { return *types_[id]; }
    /// By type, as if the run ended now. Appends to `unsettled`, if given, the copies still on their way.
    std::vector<Tally> tallies(std::vector<Settlement>* unsettled) const;

private:
    /// A stretch of mailboxes that one thread fills.
    struct Round {
        Slot begin = 0;
        Slot end = 0;
        std::uint64_t districts = 0;
        std::uint32_t copies = 0;
    };

    /// What is known of the order in which this tick's mailboxes were filled.
    enum class MailOrder { Sorted, OneTick, Mixed };

    Slot slotOf(AgentId agent) const { return agent < slots_.size() ? slots_[agent] : nobody; }
    void recycle();
    void receive(Outbox& outbox, std::span<Outbox::Copy> due, Traffic* log);
    void sortIntoMailboxes(std::size_t copies);
    void transposeIntoMailboxes();
    std::span<const Message*> listMailbox(Slot mailbox);
    MailOrder orderOfDue() const;
    template <class Visit>
    void forEachCopy(const Round& round, Visit visit);
    void enrol(Outbox& outbox);
    MessageTypeId idOf(const MessageType& type);
    void carry(const Links& links, bool logged);
    void logSent(Outbox& outbox, Traffic& log, bool withPayloads) const;

    std::uint64_t seed_;
    Workers* workers_;
    const MemoryLimit* memory_;
    NetworkSettings settings_;
    Tick tick_ = 0;
    MessageId nextId_ = 0;
    DirectMedium direct_;
    SharedChannel channel_;
    /// By agent id.
    std::vector<double> allowances_;
    double depth_ = HUGE_VAL;
    double mtu_ = HUGE_VAL;
    std::uint64_t bytesSent_ = 0;
    std::optional<Settlement> oversized_;
    Owners owners_ = std::make_shared<const std::vector<AgentId>>();
    std::span<const Slot> slots_;
    /// A mailbox's district is its number shifted by this.
    unsigned districtShift_ = 0;

    /// Oldest first. Those from `firstOpen_` on belong to this tick.
    std::vector<std::unique_ptr<Outbox>> outboxes_;
    std::size_t firstOpen_ = 0;
    std::vector<std::unique_ptr<Outbox>> spare_;
    std::vector<Outbox*> due_;
    std::vector<Round> rounds_;

    /// Whether each mailbox is a row, with a bit for each message that is due.
    bool inRows_ = false;
    BitRows mailRows_{};
    std::vector<const Message*> dueMessages_;
    /// Otherwise slot i holds mail_[starts_[i]] up to mail_[starts_[i + 1]].
    std::vector<std::uint32_t> starts_;
    std::vector<const Message*> mail_;
    MailOrder order_ = MailOrder::Sorted;

    std::vector<const MessageType*> types_;
    std::vector<std::string> typeNames_;
    std::vector<std::uint64_t> typeHashes_;
    /// Counts a copy as delivered from when it is sent, until that proves wrong.
    std::vector<Tally> tallies_;
};

} // namespace antenna
