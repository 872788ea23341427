#pragma once

#include "core/network/links.hpp"
#include "core/network/network_settings.hpp"

namespace antenna {

/// Which links work on one tick. It keeps nothing for a pair of agents: every answer is drawn from the seed.
class Propagation {
public:
    Propagation(const NetworkSettings& settings, const World& world, std::uint64_t seed, Tick tick);

    bool fades() const { return settings_->fading.has_value(); }
    /// No link works beyond this many times its sender's radius.
    double reach() const { return reach_; }
    bool works(const Link& link, AgentId a, AgentId b) const {
        return fades() ? survivesFading(link, a, b) : link.inRange();
    }
    /// Whether a pair is in an outage, which only `burst` brings.
    bool isOut(AgentId a, AgentId b) const;

private:
    bool survivesFading(const Link& link, AgentId a, AgentId b) const;

    const NetworkSettings* settings_;
    const World* world_;
    std::uint64_t seed_;
    Tick tick_;
    double reach_ = 1;
};

} // namespace antenna
