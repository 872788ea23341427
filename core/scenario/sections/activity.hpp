#pragma once

#include "core/engine/world_state.hpp"

namespace antenna {

/// Switches targets on and off at random.
class Activity final : public Population {
public:
    struct Settings {
        double start = 1;
        double flip = 0;

        void declare(Declaration& keys) {
            keys.add("start", start, "The chance that a target starts active.").between(0, 1).fixed();
            keys.add("flip", flip, "The chance, on each later tick, that it switches.").between(0, 1);
        }
    };

    void configure(std::size_t row, const Json& settings) override { setRow(rows_, row, settings); }
    void admit(std::size_t /*row*/, Body& /*body*/, Entrance& /*entrance*/) override {
        started_.push_back(0);
    }
    void rearrange(std::span<const std::uint32_t> order) override { reorder(started_, order); }

    void prepare(WorldState& state) override {
        for (std::size_t i = 0; i < members().size(); ++i) {
            const Member& member = members()[i];
            const Body& body = state.bodies()[member.slot];
            Random random = state.random(Purpose::Activity, body);
            const Settings& settings = rows_[member.row];
            state.setActive(member.slot, std::exchange(started_[i], 1) != 0
                                             ? body.active != random.chance(settings.flip)
                                             : random.chance(settings.start));
        }
    }

private:
    std::vector<Settings> rows_;
    std::vector<std::uint8_t> started_;
};

} // namespace antenna
