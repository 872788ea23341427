#pragma once

#include "core/jobs/monitor.hpp"
#include "core/robot/drive.hpp"
#include "node/body.hpp"
#include "node/datagram.hpp"
#include "node/log.hpp"
#include "node/onboard.hpp"

namespace antenna::node {

/// One agent between its body's reports and commands, and between its team-mates' datagrams and its own. It
/// has no clock and no socket.
class Robot {
public:
    using Send = std::function<void(Payload datagram)>;

    /// `log` may be null.
    Robot(Scenario scenario, std::string name, const Seal& seal, Send send, LogWriter* log, Monitor& monitor);

    /// A newer report's parts replace an older one's.
    void take(Report report);
    /// Ticks here count from 1970, or are the body's own.
    void take(Payload datagram, std::int64_t tick);
    Command step(std::int64_t tick);
    /// For a tick on which it was stopped instead.
    void halt() { last_.velocity = {}; }
    std::string drops() const { return mailbox_->drops(); }

private:
    void restart();
    Inputs inputsAt(Tick tick);
    std::vector<NearDisc> discsIn(const Inputs& inputs) const;
    Command commandFor(const Inputs& inputs, const Outputs& outputs);

    Scenario scenario_;
    std::vector<Scenario::Group> groups_;
    std::string name_;
    double tickSeconds_;
    const Seal& seal_;
    Send send_;
    LogWriter* log_;
    Monitor& monitor_;
    std::optional<Onboard> onboard_;
    std::optional<Mailbox> mailbox_;
    /// The tick that it calls 0. It starts afresh when that changes, since a `Tick` cannot count from 1970.
    std::optional<std::int64_t> epoch_;
    Report report_;
    /// As its last command should leave it.
    Body last_;
    std::optional<Tick> lastTick_;
    std::optional<Tick> lastLook_;
    std::optional<Tick> lastNear_;
    std::vector<Vec2> near_;
    double allowance_ = 0;
    bool outside_ = false;
};

} // namespace antenna::node
