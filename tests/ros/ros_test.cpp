#include "core/space/vec2.hpp"
#include "tests/support/program.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/suite.hpp"

#include <QProcess>
#include <fastcdr/Cdr.h>
#include <fastdds/dds/domain/DomainParticipant.hpp>
#include <fastdds/dds/domain/DomainParticipantFactory.hpp>
#include <fastdds/dds/publisher/DataWriter.hpp>
#include <fastdds/dds/publisher/Publisher.hpp>
#include <fastdds/dds/subscriber/DataReader.hpp>
#include <fastdds/dds/subscriber/SampleInfo.hpp>
#include <fastdds/dds/subscriber/Subscriber.hpp>
#include <fastdds/rtps/transport/UDPv4TransportDescriptor.h>
#include <fastrtps/utils/IPLocator.h>

using namespace antenna;

// Fast DDS plays the robot. Its messages are laid out here by hand, so they owe nothing to the node's own.
namespace {

namespace fast = eprosima::fastdds::dds;
namespace rtps = eprosima::fastrtps::rtps;
using eprosima::fastcdr::Cdr;

/// A sample is the function that writes it, or reads it.
using Sample = std::function<void(Cdr&)>;

class HandWritten final : public fast::TopicDataType {
public:
    explicit HandWritten(const std::string& name) {
        setName(name.c_str());
        m_typeSize = 2048;
    }

    bool serialize(void* data, rtps::SerializedPayload_t* payload) override {
        eprosima::fastcdr::FastBuffer buffer(reinterpret_cast<char*>(payload->data), payload->max_size);
        Cdr cdr(buffer, Cdr::DEFAULT_ENDIAN, Cdr::DDS_CDR);
        (*static_cast<Sample*>(data))(cdr.serialize_encapsulation());
        payload->length = static_cast<std::uint32_t>(cdr.getSerializedDataLength());
        return true;
    }

    bool deserialize(rtps::SerializedPayload_t* payload, void* data) override {
        eprosima::fastcdr::FastBuffer buffer(reinterpret_cast<char*>(payload->data), payload->length);
        Cdr cdr(buffer, Cdr::DEFAULT_ENDIAN, Cdr::DDS_CDR);
        (*static_cast<Sample*>(data))(cdr.read_encapsulation());
        return true;
    }

    std::function<std::uint32_t()> getSerializedSizeProvider(void* /*data*/) override {
        return [this] { return m_typeSize; };
    }
    void* createData() override { return new Sample; }
    void deleteData(void* data) override { delete static_cast<Sample*>(data); }
    bool getKey(void* /*data*/, rtps::InstanceHandle_t* /*handle*/, bool /*md5*/) override { return false; }
};

/// On loopback alone, with no multicast.
class Participant {
public:
    explicit Participant(fast::DomainId_t domain) {
        fast::DomainParticipantQos qos;
        const auto transport = std::make_shared<eprosima::fastdds::rtps::UDPv4TransportDescriptor>();
        transport->interfaceWhiteList = {"127.0.0.1"};
        qos.transport().use_builtin_transports = false;
        qos.transport().user_transports = {transport};
        rtps::Locator_t loopback;
        rtps::IPLocator::setIPv4(loopback, "127.0.0.1");
        qos.wire_protocol().builtin.metatrafficUnicastLocatorList.push_back(loopback);
        qos.wire_protocol().builtin.initialPeersList.push_back(loopback);
        own_ = fast::DomainParticipantFactory::get_instance()->create_participant(domain, qos);
    }

    Participant(const Participant&) = delete;
    Participant& operator=(const Participant&) = delete;

    ~Participant() {
        own_->delete_contained_entities();
        fast::DomainParticipantFactory::get_instance()->delete_participant(own_);
    }

    fast::DataWriter* writer(const std::string& name, const std::string& type) {
        fast::DataWriterQos qos;
        qos.reliability().kind = fast::BEST_EFFORT_RELIABILITY_QOS;
        qos.data_sharing().off();
        return own_->create_publisher({})->create_datawriter(topic(name, type), qos);
    }

    fast::DataReader* reader(const std::string& name, const std::string& type) {
        fast::DataReaderQos qos;
        qos.reliability().kind = fast::RELIABLE_RELIABILITY_QOS;
        qos.data_sharing().off();
        return own_->create_subscriber({})->create_datareader(topic(name, type), qos);
    }

private:
    fast::Topic* topic(const std::string& name, const std::string& type) {
        fast::TypeSupport(new HandWritten(type)).register_type(own_);
        return own_->create_topic("rt/r1/" + name, type, {});
    }

    fast::DomainParticipant* own_;
};

void publish(fast::DataWriter* writer, const std::string& frame, const Sample& rest) {
    Sample sample = [&](Cdr& out) { rest(out << std::int32_t{0} << std::uint32_t{0} << frame); };
    writer->write(&sample);
}

void addPose(Cdr& out, Vec2 position, double heading) {
    out << std::array{position.x, position.y, 0.0, 0.0, 0.0, std::sin(heading / 2), std::cos(heading / 2)};
}

/// A round post lies between it and its target, and only its scan shows that.
struct FastRobot {
    static constexpr Vec2 target{5, 4};
    static constexpr Vec2 post{3.5, 3};

    FastRobot(fast::DomainId_t domain, bool newer)
        : stamped(newer), participant(domain),
          poses(newer ? participant.writer("pose", "geometry_msgs::msg::dds_::PoseStamped_")
                      : participant.writer("odom", "nav_msgs::msg::dds_::Odometry_")),
          commands(participant.reader("cmd_vel", newer ? "geometry_msgs::msg::dds_::TwistStamped_"
                                                       : "geometry_msgs::msg::dds_::Twist_")) {}

    void listen() {
        Sample sample = [this](Cdr& in) {
            std::array<std::int32_t, 2> stamp{};
            std::string frame;
            (stamped ? in >> stamp >> frame : in) >> twist;
        };
        for (fast::SampleInfo info; commands->take_next_sample(&sample, &info) == ReturnCode_t::RETCODE_OK;) {
        }
    }

    void step(double seconds) {
        listen();
        heading += twist[5] * seconds;
        position += Vec2{std::cos(heading), std::sin(heading)} * (twist[0] * seconds);
        const auto own = [this](Vec2 point) { return rotated(point - position, -heading / toRadians(1)); };
        publish(poses, "map", [this](Cdr& out) {
            addPose(stamped ? out : out << std::string("base_link"), position, heading);
            stamped ? out : out << std::array<double, 36 + 6 + 36>{};
        });
        publish(detections, stamped ? "map" : "base_link",
                [&](Cdr& out) { addPose(out << std::uint32_t{1}, stamped ? target : own(target), 0); });
        std::vector<float> ranges;
        for (int ray = 0; ray < 180; ++ray) {
            const double aside = cross(direction(2 * ray), own(post));
            ranges.push_back(static_cast<float>(dot(direction(2 * ray), own(post)) -
                                                std::sqrt(0.2 * 0.2 - aside * aside)));
        }
        publish(scans, "laser", [&](Cdr& out) {
            out << std::array{0.F, 6.25F, static_cast<float>(toRadians(2)), 0.F, 0.F, 0.05F, 9.F} << ranges
                << std::vector<float>();
        });
    }

    bool stamped;
    Participant participant;
    fast::DataWriter* poses;
    fast::DataReader* commands;
    fast::DataWriter* detections = participant.writer("detections", "geometry_msgs::msg::dds_::PoseArray_");
    fast::DataWriter* scans = participant.writer("scan", "sensor_msgs::msg::dds_::LaserScan_");
    Vec2 position{2, 2};
    double heading = 3;
    std::array<double, 6> twist{};
};

} // namespace

class RosTest : public QObject {
    Q_OBJECT

private slots:
    void aRobotIsDrivenToItsTargetAndStopped_data() {
        QTest::addColumn<bool>("newer");
        QTest::newRow("odom, Twist, the robot's frame") << false;
        QTest::newRow("pose, TwistStamped, the map's frame") << true;
    }

    void aRobotIsDrivenToItsTargetAndStopped() {
        QFETCH(const bool, newer);
        const test::Scratch scratch;
        const auto site = scratch.write(
            "site.json",
            R"({"world": {"width": 10, "height": 10}, "followers": [{"radius": 0.2, "speed": "0.6 m/s",
            "drive": "differential", "max_yaw_rate": "2 rad/s", "sense_radius": 8, "strategy": "greedy", "sensor": {"anonymous": true, "noise": 0.1}}]})");
        const auto domain =
            static_cast<fast::DomainId_t>(20 + QCoreApplication::applicationPid() % 40 * 2 + (newer ? 1 : 0));
        QProcess node;
        node.setEnvironment(
            {"ROS_DOMAIN_ID=" + QString::number(domain),
             "CYCLONEDDS_URI=<General><Interfaces><NetworkInterface "
             "address='127.0.0.1'/></Interfaces><AllowMulticast>false</AllowMulticast></General>"
             "<Discovery><ParticipantIndex>auto</ParticipantIndex><Peers><Peer "
             "address='127.0.0.1'/></Peers></Discovery>"});
        node.setProcessChannelMode(QProcess::ForwardedChannels);
        FastRobot robot(domain, newer);
        node.start(test::antennaProgram(),
                   QStringList{"node", site.c_str(), "--name=F0", "--listen=127.0.0.1:0",
                               "--peers=127.0.0.1:9", "--body=ros2", "--namespace=/r1"} +
                       (newer ? QStringList{"--stamped"} : QStringList()));
        for (int step = 0; step < 3000 && length(robot.position - FastRobot::target) > 0.4; ++step) {
            QTest::qSleep(20);
            robot.step(0.02);
            QVERIFY(length(robot.position - FastRobot::post) > 0.4);
        }
        QVERIFY(length(robot.position - FastRobot::target) <= 0.4 && robot.twist[0] > 0);
        node.terminate();
        QVERIFY(node.waitForFinished());
        robot.listen();
        QVERIFY(robot.twist == (std::array<double, 6>{}));
    }
};

ANTENNA_TEST(RosTest)
#include "ros_test.moc"
