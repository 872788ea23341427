#include "core/base/error.hpp"
#include "node/body.hpp"

// For a build without Cyclone DDS, in place of the folder ros.
namespace antenna::node {

struct RosBody::Topics {};

RosBody::RosBody(const RosOptions& /*options*/) {
    throw InputError("--body ros2: this Antenna was built without Cyclone DDS; install cyclonedds-dev and "
                     "cyclonedds-tools, and build it again");
}

RosBody::~RosBody() = default;

Report RosBody::report() {
    return {};
}

void RosBody::command(const Command& /*command*/) {}

} // namespace antenna::node
