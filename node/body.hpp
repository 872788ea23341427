#pragma once

#include "core/engine/run_info.hpp"
#include "core/scenario/scenario.hpp"

#include <functional>
#include <memory>

// What passes between a node and its robot, in metres, seconds and radians, in the map's frame.
namespace antenna::node {

struct Report {
    /// Of detections, and of points that are near.
    static constexpr std::size_t mostPoints = 4096;

    std::optional<std::int64_t> tick;
    std::optional<Vec2> position;
    std::optional<double> heading;
    /// Nothing where the report does not speak of them.
    std::optional<std::vector<Vec2>> detections;
    std::optional<std::vector<Observation>> targets;
    std::optional<std::vector<Observation>> followers;
    std::optional<std::vector<Vec2>> near;
};

/// The default one is a stop.
struct Command {
    std::int64_t tick = 0;
    Vec2 velocity;
    /// The same in the robot's own frame: ahead, and to its left.
    Vec2 ownVelocity;
    double angular = 0;
    std::optional<Vec2> follow;
    AgentId target = nobody;
};

/// Reads a line from the pipe. Throws InputError.
Report reportFrom(std::string_view line, std::span<const Scenario::Group> groups);
std::string lineOf(const Command& command);

struct RosOptions {
    std::string space;
    /// Whether `cmd_vel` is a TwistStamped.
    bool stamped = false;
};

/// A robot that speaks ROS 2.
class RosBody {
public:
    /// Throws InputError if this build has no DDS.
    explicit RosBody(const RosOptions& options);
    ~RosBody();

    /// What has come since the last call.
    Report report();
    /// Any thread may call this.
    void command(const Command& command);

private:
    struct Topics;
    std::unique_ptr<Topics> topics_;
};

} // namespace antenna::node
