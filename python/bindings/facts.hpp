#pragma once

#include "agents/external/request.hpp"
#include "python/bindings/call.hpp"

namespace antenna::python {

/// As a controller reads it from JSON, where 2.0 is written 2. It shows in the size of a payload.
py::object pipedNumber(double number);

/// Makes the attributes of each follower's antenna.Situation, which are those that it would have by pipe.
class FactsMaker {
public:
    /// `host` is an antenna.host.Host, and `shared` is what it gave as shared_facts().
    FactsMaker(const py::object& host, py::dict shared);

    py::dict of(const external::FollowerFacts& facts);

private:
    /// What the last follower had under a key.
    struct Slot {
        py::str key;
        std::optional<double> number;
    };

    py::object vecOf(Vec2 point) const;
    py::object nameOf(AgentId agent, const RunInfo& info);
    void addSenses(std::span<const external::SensedFacts> senses, const RunInfo& info, const Slot& slot);

    py::object vec_;
    py::object observation_;
    py::object parsed_;
    /// The last follower's, most of which serve the next.
    py::dict last_;
    std::vector<Slot> slots_;
    std::map<AgentId, py::object> names_;
    std::vector<py::str> kinds_;
    std::array<py::str, 3> ownKeys_;
};

} // namespace antenna::python
