#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "node/body.hpp"

#include <dds/dds.h>
#include <fmt/format.h>
#include <ros_messages.h>

#include <regex>

namespace antenna::node {
namespace {

/// A type, and its hash by ROS's standard RIHS01. Iron and later warn of an endpoint that lacks that.
struct RosType {
    const dds_topic_descriptor_t& layout;
    const char* hash;
};

const RosType odometryType{nav_msgs_msg_dds__Odometry__desc,
                           "3cc97dc7fb7502f8714462c526d369e35b603cfc34d946e3f2eda2766dfec6e0"};
const RosType poseType{geometry_msgs_msg_dds__PoseStamped__desc,
                       "10f3786d7d40fd2b54367835614bff85d4ad3b5dab62bf8bca0cc232d73b4cd8"};
const RosType posesType{geometry_msgs_msg_dds__PoseArray__desc,
                        "af0cc36d190e104d546d168d6b39df04fa4b4ccecf59cb4c9ed328d3d5004aa0"};
const RosType scanType{sensor_msgs_msg_dds__LaserScan__desc,
                       "64c191398013af96509d518dac71d5164f9382553fce5c1f8cca5be7924bd828"};
const RosType twistType{geometry_msgs_msg_dds__Twist__desc,
                        "9c45bf16fe0983d80e3cfe750d6835843d265a9a6c46bd2e609fcddde6fb8d2a"};
const RosType stampedTwistType{geometry_msgs_msg_dds__TwistStamped__desc,
                               "5f0fcd4f81d5d06ad9b4c4c63e3ea51b82d6ae4d0558f1d475229b1121db6f64"};

dds_entity_t made(dds_entity_t entity) {
    if (entity < 0) {
        throw std::runtime_error(fmt::format("DDS could not start: {}", dds_strretcode(entity)));
    }
    return entity;
}

dds_domainid_t domainOfEnvironment() {
    constexpr std::uint64_t highest = 232;
    const char* text = std::getenv("ROS_DOMAIN_ID");
    return text == nullptr || *text == '\0'
               ? 0
               : static_cast<dds_domainid_t>(wholeNumberIn(text, 0, highest, "ROS_DOMAIN_ID"));
}

/// Calls `use` with a reader's newest sample, if there is one.
template <class Sample>
void takeNewest(dds_entity_t reader, const auto& use) {
    void* sample = nullptr;
    if (dds_sample_info_t info; dds_take(reader, &sample, &info, 1, 1) == 1) {
        if (info.valid_data) {
            use(*static_cast<const Sample*>(sample));
        }
        dds_return_loan(reader, &sample, 1);
    }
}

bool isSensible(Vec2 point) {
    return std::abs(point.x) + std::abs(point.y) <= limits::length;
}

} // namespace

struct RosBody::Topics {
    explicit Topics(const RosOptions& options) : stamped(options.stamped) {
        if (!std::regex_match(options.space, std::regex("/?([A-Za-z_]\\w*/?)*"))) {
            throw InputError("--namespace: must be a ROS name, as in /robot1, not " +
                             inQuotes(options.space));
        }
        prefix = std::regex_replace("rt/" + options.space + "/", std::regex("/+"), "/");
        participant = made(dds_create_participant(domainOfEnvironment(), nullptr, nullptr));
        odometry = open("odom", odometryType, dds_create_reader);
        pose = open("pose", poseType, dds_create_reader);
        detections = open("detections", posesType, dds_create_reader);
        scan = open("scan", scanType, dds_create_reader);
        commands = open("cmd_vel", stamped ? stampedTwistType : twistType, dds_create_writer);
    }

    /// A best-effort reader hears any writer, and a reliable writer reaches any reader.
    dds_entity_t open(const char* name, const RosType& type, decltype(&dds_create_reader) create) const {
        const std::unique_ptr<dds_qos_t, decltype(&dds_delete_qos)> qos(dds_create_qos(), dds_delete_qos);
        dds_qset_reliability(
            qos.get(), create == dds_create_reader ? DDS_RELIABILITY_BEST_EFFORT : DDS_RELIABILITY_RELIABLE,
            0);
        dds_qset_history(qos.get(), DDS_HISTORY_KEEP_LAST, 1);
        const std::string userData = fmt::format("typehash=RIHS01_{};", type.hash);
        dds_qset_userdata(qos.get(), userData.data(), userData.size());
        return made(create(
            participant,
            made(dds_create_topic(participant, &type.layout, (prefix + name).c_str(), nullptr, nullptr)),
            qos.get(), nullptr));
    }

    void takePose(const std_msgs_msg_dds__Header_& header, const geometry_msgs_msg_dds__Pose_& given,
                  Report& report) {
        const auto [x, y, z, w] = given.orientation;
        const Vec2 place{given.position.x, given.position.y};
        const Vec2 front{w * w + x * x - y * y - z * z, 2 * (w * z + x * y)};
        if (isSensible(place) && isSensible(front) && front != Vec2{}) {
            mapFrame = header.frame_id;
            report.position = position = place;
            report.heading = toRadians(heading = angleOf(front));
        }
    }

    Vec2 onMap(Vec2 point, std::string_view frame) const {
        return frame == mapFrame || frame == "map" ? point : position + rotated(point, heading);
    }

    bool stamped;
    std::string prefix;
    dds_entity_t participant = 0;
    dds_entity_t odometry = 0;
    dds_entity_t pose = 0;
    dds_entity_t detections = 0;
    dds_entity_t scan = 0;
    dds_entity_t commands = 0;
    /// Of the newest pose. The heading is in degrees.
    std::optional<std::string> mapFrame;
    Vec2 position;
    double heading = 0;
};

RosBody::RosBody(const RosOptions& options) : topics_(std::make_unique<Topics>(options)) {}

RosBody::~RosBody() {
    // The last command is a stop, which must not be lost.
    dds_wait_for_acks(topics_->commands, DDS_MSECS(500));
    dds_delete(topics_->participant);
}

Report RosBody::report() {
    Topics& own = *topics_;
    Report report;
    takeNewest<nav_msgs_msg_dds__Odometry_>(
        own.odometry, [&](const auto& sample) { own.takePose(sample.header, sample.pose.pose, report); });
    takeNewest<geometry_msgs_msg_dds__PoseStamped_>(
        own.pose, [&](const auto& sample) { own.takePose(sample.header, sample.pose, report); });
    if (!own.mapFrame) {
        return report;
    }
    const auto add = [&](std::vector<Vec2>& points, Vec2 point, const char* frame) {
        if (isSensible(point) && points.size() < Report::mostPoints) {
            points.push_back(own.onMap(point, frame));
        }
    };
    takeNewest<geometry_msgs_msg_dds__PoseArray_>(own.detections, [&](const auto& sample) {
        report.detections.emplace();
        for (const auto& each : std::span(sample.poses._buffer, sample.poses._length)) {
            add(*report.detections, {each.position.x, each.position.y}, sample.header.frame_id);
        }
    });
    takeNewest<sensor_msgs_msg_dds__LaserScan_>(own.scan, [&](const auto& sample) {
        report.near.emplace();
        for (std::uint32_t ray = 0; ray < sample.ranges._length; ++ray) {
            const double angle = sample.angle_min + double{sample.angle_increment} * ray;
            if (const double range = sample.ranges._buffer[ray];
                range >= sample.range_min && range <= sample.range_max && std::isfinite(angle)) {
                add(*report.near, direction(angle / toRadians(1)) * range, sample.header.frame_id);
            }
        }
    });
    return report;
}

void RosBody::command(const Command& command) {
    const dds_time_t now = dds_time();
    std::string frame = "base_link";
    const geometry_msgs_msg_dds__TwistStamped_ sample{
        {{static_cast<std::int32_t>(now / DDS_NSECS_IN_SEC),
          static_cast<std::uint32_t>(now % DDS_NSECS_IN_SEC)},
         frame.data()},
        {{command.ownVelocity.x, command.ownVelocity.y, 0}, {0, 0, command.angular}}};
    dds_write(topics_->commands, topics_->stamped ? static_cast<const void*>(&sample) : &sample.twist);
}

} // namespace antenna::node
