#pragma once

#include "core/base/types.hpp"
#include "core/space/world.hpp"
#include "core/strategy/situation.hpp"

#include <span>
#include <vector>

namespace antenna {

/// The dense table of the agents that are present. A large one is kept with neighbours close
/// together, so it is in no order that an observer can rely on.
class Bodies {
public:
    void assign(std::vector<Body> rows);
    /// Hands the rows over for changing, and leaves the table empty until they are assigned again.
    std::vector<Body> release();

    std::size_t size() const { return rows_.size(); }
    auto begin() const { return rows_.begin(); }
    auto end() const { return rows_.end(); }
    const Body& operator[](std::size_t slot) const { return rows_[slot]; }
    Body& operator[](std::size_t slot) { return rows_[slot]; }

    /// `noSlot` if the agent is absent.
    Slot slotOf(AgentId id) const { return id < slots_.size() ? slots_[id] : noSlot; }
    /// Null if the agent is absent.
    const Body* find(AgentId id) const { return slotOf(id) == noSlot ? nullptr : &rows_[slots_[id]]; }
    std::span<const Slot> slotsById() const { return slots_; }
    std::vector<const Body*> inIdOrder() const;

private:
    std::vector<Body> rows_;
    std::vector<Slot> slots_;
};

/// Sorts the table so that neighbours in the world mostly lie together in memory.
void sortByPlace(Bodies& bodies, const World& world);

} // namespace antenna
