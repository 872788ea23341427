#pragma once

#include "core/base/declaration.hpp"
#include "core/engine/situation.hpp"

namespace antenna::baselines {

/// How often a baseline broadcasts, and so how long its news must last.
struct Cadence {
    int memory = 0;
    int interval = 1;

    void declare(Declaration& keys, std::string_view memoryHelp) {
        keys.add("memory", memory, memoryHelp).atLeast(0);
        keys.add("interval", interval, "Ticks between broadcasts. Each tick beyond 1 adds one to its memory.")
            .atLeast(1);
    }

    /// Followers take turns, so that they do not all want the air on one tick.
    bool due(const Situation& now) const {
        return (now.tick + std::int64_t{now.self.number}) % interval == 0;
    }
    int lasting() const { return memory + interval - 1; }
};

} // namespace antenna::baselines
