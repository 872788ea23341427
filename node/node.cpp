#include "node/node.hpp"

#include "core/base/text.hpp"
#include "core/jobs/options.hpp"
#include "node/rehearsal.hpp"
#include "node/robot.hpp"
#include "node/udp.hpp"

#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <fmt/format.h>

#include <condition_variable>
#include <thread>

namespace antenna::node {
namespace {

namespace asio = boost::asio;
using boost::system::error_code;
using Steady = std::chrono::steady_clock;

constexpr std::chrono::milliseconds oldestPose(500);

/// The one way to the motors. Its own thread stops them when the pose behind the last command grows old,
/// however long a strategy may take, and it stops them as it ends.
class Motors {
public:
    explicit Motors(std::function<void(const Command&)> send)
        : send_(std::move(send)), watchdog_([this](const std::stop_token& end) { watch(end); }) {}
    Motors(const Motors&) = delete;
    Motors& operator=(const Motors&) = delete;

    ~Motors() {
        const std::scoped_lock lock(inUse_);
        stop();
    }

    /// Returns whether it went as it was, and not as a stop.
    bool command(const Command& command, Steady::time_point goodUntil) {
        const std::scoped_lock lock(inUse_);
        const bool good = Steady::now() < goodUntil;
        tick_ = command.tick;
        goodUntil_ = good ? goodUntil : Steady::time_point::max();
        send_(good ? command : Command{.tick = tick_});
        return good;
    }

    /// A newer pose keeps the last command good for longer, if its next tick is not yet due.
    void extend(Steady::time_point goodUntil) {
        const std::scoped_lock lock(inUse_);
        goodUntil_ = std::max(goodUntil_, goodUntil);
    }

    /// Whether it has stopped them by itself since this was last asked.
    bool intervened() { return intervened_.exchange(false); }

private:
    void watch(const std::stop_token& end) {
        constexpr std::chrono::milliseconds glance(20);
        std::condition_variable_any ended;
        for (std::unique_lock lock(inUse_);
             !ended.wait_for(lock, end, glance, [&] { return end.stop_requested(); });) {
            if (Steady::now() >= goodUntil_) {
                stop();
                intervened_ = true;
            }
        }
    }

    void stop() noexcept {
        goodUntil_ = Steady::time_point::max();
        try {
            send_({.tick = tick_});
        } catch (const std::exception& error) {
            std::fprintf(stderr, "warning: the robot could not be told to stop: %s\n", error.what());
        }
    }

    std::function<void(const Command&)> send_;
    std::mutex inUse_;
    std::int64_t tick_ = 0;
    Steady::time_point goodUntil_ = Steady::time_point::max();
    std::atomic<bool> intervened_ = false;
    std::jthread watchdog_;
};

/// Gives a robot its clock, its body and its socket.
class Node {
public:
    Node(const NodeRequest& request, const Scenario& scenario, const Endpoint& listen,
         std::vector<Endpoint> peers, Monitor& monitor)
        : request_(request), groups_(scenario.groups()), tickSeconds_(scenario.settings().secondsPerTick()),
          monitor_(monitor), peers_(std::move(peers)), seal_(request.key, digestOf(scenario)),
          socket_(context_, listen), log_(request.log ? std::make_unique<LogWriter>(*request.log) : nullptr),
          robot_(
              scenario, request.name, seal_, [this](Payload datagram) { broadcast(datagram); }, log_.get(),
              monitor),
          ros_(request.body == NodeRequest::Body::Ros ? std::make_unique<RosBody>(request.ros) : nullptr),
          motors_(
              [this](const Command& command) { ros_ ? ros_->command(command) : print(lineOf(command)); }) {}

    bool run() {
        bool signalled = false;
        signals_.async_wait([&](error_code /*error*/, int /*signal*/) {
            signalled = true;
            context_.stop();
        });
        const std::jthread syncing([this](const std::stop_token& end) { keepLogOnDisk(end); });
        if (!ros_) {
            input_.assign(dup(STDIN_FILENO));
            awaitLine();
        }
        if (request_.clock == NodeRequest::Clock::Wall) {
            awaitDatagrams();
            awaitTick();
        }
        context_.run();
        if (const std::string drops = robot_.drops(); !drops.empty()) {
            monitor_.note("Datagrams dropped: " + drops);
        }
        return !signalled;
    }

private:
    /// In ticks since 1970.
    double wallTime() const {
        return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count() /
               tickSeconds_;
    }

    void keepLogOnDisk(const std::stop_token& end) const {
        std::mutex unshared;
        std::condition_variable_any ended;
        for (std::unique_lock lock(unshared);
             log_ &&
             !ended.wait_for(lock, end, std::chrono::seconds(1), [&] { return end.stop_requested(); });) {
            log_->sync();
        }
    }

    void broadcast(Payload datagram) {
        for (const Endpoint& peer : peers_) {
            if (!socket_.send(datagram, peer) && unreachable_.insert(peer).second) {
                monitor_.warn(fmt::format("a datagram could not be sent to {}:{}", peer.address().to_string(),
                                          peer.port()));
            }
        }
    }

    /// At most so many, so that no flood holds up a tick.
    void receive(std::int64_t tick, int most) {
        for (std::optional<Payload> datagram; most-- > 0 && (datagram = socket_.receive());) {
            robot_.take(*datagram, tick);
        }
    }

    void awaitDatagrams() {
        socket_.socket.async_receive(asio::mutable_buffer(&peeked_, 1), asio::socket_base::message_peek,
                                     [this](error_code /*error*/, std::size_t /*size*/) {
                                         receive(static_cast<std::int64_t>(wallTime()), 64);
                                         awaitDatagrams();
                                     });
    }

    void take(Report report) {
        poseGoodUntil_ = report.position ? Steady::now() + oldestPose : poseGoodUntil_;
        robot_.take(std::move(report));
        motors_.extend(poseGoodUntil_);
    }

    void awaitTick() {
        const double now = wallTime();
        timer_.expires_after(std::chrono::duration_cast<Steady::duration>(
            std::chrono::duration<double>((std::floor(now) + 1 - now) * tickSeconds_ + 1e-5)));
        timer_.async_wait([this](error_code /*error*/) {
            if (ros_) {
                take(ros_->report());
            }
            // A clock that has been set back gives no tick twice: the robot stands until it has caught up.
            const auto tick = static_cast<std::int64_t>(wallTime());
            const bool due = tick > lastTick_ && Steady::now() < poseGoodUntil_;
            lastTick_ = std::max(tick, lastTick_);
            if (motors_.intervened() || !due) {
                robot_.halt();
            }
            if (!motors_.command(due ? robot_.step(tick) : Command{.tick = tick}, poseGoodUntil_)) {
                robot_.halt();
            }
            awaitTick();
        });
    }

    void awaitLine() {
        constexpr std::size_t longestLine = 1 << 20;
        asio::async_read_until(
            input_, asio::dynamic_buffer(unread_, longestLine), '\n',
            [this](error_code error, std::size_t size) {
                ++lines_;
                try {
                    if (error == asio::error::not_found) {
                        throw InputError("it is longer than " + byteSize(longestLine));
                    }
                    takeLine(std::string_view(unread_).substr(0, error ? unread_.size() : size));
                } catch (const InputError& bad) {
                    throw InputError(Problem{
                        .source = "standard input", .line = lines_, .text = bad.problems().front().text});
                }
                unread_.erase(0, size);
                error ? context_.stop() : awaitLine();
            });
    }

    void takeLine(std::string_view line) {
        if (trimmed(line).empty()) {
            return;
        }
        Report report = reportFrom(trimmed(line), groups_);
        if (request_.clock == NodeRequest::Clock::Wall) {
            take(std::move(report));
            return;
        }
        if (report.tick <= lastTick_) {
            throw InputError(report.tick ? fmt::format("its tick must be after {}", lastTick_)
                                         : R"(it lacks "tick", which --clock body needs)");
        }
        lastTick_ = report.tick.value_or(0);
        robot_.take(std::move(report));
        receive(lastTick_, 1 << 14);
        motors_.command(robot_.step(lastTick_), Steady::time_point::max());
    }

    const NodeRequest& request_;
    std::vector<Scenario::Group> groups_;
    double tickSeconds_;
    Monitor& monitor_;
    std::vector<Endpoint> peers_;
    std::set<Endpoint> unreachable_;
    Seal seal_;
    asio::io_context context_;
    asio::signal_set signals_{context_, SIGINT, SIGTERM, SIGHUP};
    asio::steady_timer timer_{context_};
    asio::posix::stream_descriptor input_{context_};
    UdpSocket socket_;
    char peeked_ = 0;
    std::unique_ptr<LogWriter> log_;
    Robot robot_;
    std::unique_ptr<RosBody> ros_;
    std::string unread_;
    std::size_t lines_ = 0;
    std::int64_t lastTick_ = -1;
    Steady::time_point poseGoodUntil_;
    /// Last, so that it stops the robot before anything else is taken down.
    Motors motors_;
};

} // namespace

bool runNode(const NodeRequest& request, const Catalogue& catalogue, Monitor& monitor) {
    const Endpoint listen = endpointOf(request.listen, "--listen");
    std::vector<Endpoint> peers;
    bool local = listen.address().is_loopback();
    for (const std::string& text : request.peers) {
        const Endpoint& peer = peers.emplace_back(endpointOf(text, "--peers"));
        local = local && peer.address().is_loopback();
        if (peer.port() == 0 || peer.protocol() != listen.protocol()) {
            throw InputError(fmt::format("--peers: {} needs a port, and the same version of IP as --listen",
                                         inQuotes(text)));
        }
    }
    if (!local && !request.key) {
        throw InputError("--key is needed, since not all of these addresses are loopback ones; make one "
                         "with: head -c 32 /dev/urandom > team.key");
    }
    if (request.body == NodeRequest::Body::Ros && request.clock == NodeRequest::Clock::Body) {
        throw InputError("--clock body needs --body pipe");
    }
    if (request.body == NodeRequest::Body::Rehearsal) {
        // The simulator has given the scenario's warnings.
        Monitor silent;
        const Scenario scenario = openScenario(request, catalogue, silent);
        rehearse(scenario, request.name, Seal(request.key, digestOf(scenario)), request.listen,
                 request.peers.front());
        return true;
    }
    // A body that has gone must end the node with an error, and not kill it.
    std::signal(SIGPIPE, SIG_IGN);
    const Scenario scenario = openScenario(request, catalogue, monitor);
    return Node(request, scenario, listen, std::move(peers), monitor).run();
}

} // namespace antenna::node
