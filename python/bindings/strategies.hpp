#pragma once

#include "python/bindings/job.hpp"

// Follower strategies that Python decides for. The job keeps their objects alive.
namespace antenna::python {

/// `host` makes an antenna.host.Host for each run.
Behaviour classBehaviour(const std::string& name, py::handle host, Job& job);
/// `policy` is an antenna.Policy.
Behaviour policyBehaviour(const std::string& name, py::handle policy, Job& job);

} // namespace antenna::python
