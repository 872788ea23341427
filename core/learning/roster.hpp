#pragma once

#include "core/scenario/scenario.hpp"

namespace antenna::learning {

/// Every target and follower that a run of a scenario will have, whatever its seed.
struct Roster {
    /// Their names, by Body::number.
    std::vector<std::string> targets;
    std::vector<std::string> followers;
    /// The numbers of the followers that learn, rising.
    std::vector<std::uint32_t> learners;

    /// `strategy` is that of the learners.
    static Roster of(const Scenario& scenario, const std::string& strategy);
};

} // namespace antenna::learning
