#pragma once

#include "core/jobs/jobs.hpp"
#include "node/body.hpp"

namespace antenna::node {

struct NodeRequest : ScenarioRequest {
    /// A rehearsal's node has the simulator for its body and its clock.
    enum class Body { Pipe, Ros, Rehearsal };
    enum class Clock { Wall, Body };

    std::string name;
    std::optional<std::filesystem::path> key;
    /// Each is HOST:PORT.
    std::string listen;
    std::vector<std::string> peers;
    Body body = Body::Pipe;
    Clock clock = Clock::Wall;
    RosOptions ros;
    std::optional<std::filesystem::path> log;
};

/// Runs until its input ends, or a signal comes (false). However it ends, its last command is a stop.
bool runNode(const NodeRequest& request, const Catalogue& catalogue, Monitor& monitor);

} // namespace antenna::node
