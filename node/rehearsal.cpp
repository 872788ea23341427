#include "node/rehearsal.hpp"

#include "agents/external/conversation.hpp"
#include "core/base/output_file.hpp"
#include "core/base/shell.hpp"
#include "core/base/text.hpp"
#include "core/jobs/options.hpp"
#include "core/strategy/wire.hpp"
#include "node/datagram.hpp"
#include "node/onboard.hpp"
#include "node/udp.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <sodium.h>

#include <iostream>

namespace antenna::node {
namespace {

/// So many messages, which the other end has said that it sent.
std::vector<Bytes> awaitMessages(std::size_t count, UdpSocket& socket, const Seal& seal) {
    constexpr int patience = 5000;
    std::vector<Bytes> messages;
    while (messages.size() < count) {
        const auto datagram = socket.receive(patience);
        if (!datagram) {
            throw std::runtime_error(
                "lost a datagram on loopback: one tick's are too many or too large for it");
        }
        if (!seal.faultOf(*datagram)) {
            messages.emplace_back(Seal::messageOf(*datagram).begin(), Seal::messageOf(*datagram).end());
        }
    }
    return messages;
}

std::filesystem::path newKeyIn(const std::filesystem::path& folder) {
    std::string key(32, '\0');
    randombytes_buf(key.data(), key.size());
    saveFile(folder / "key", key);
    return folder / "key";
}

} // namespace

struct Rehearsal::Shared {
    Shared(const Scenario& scenario, const std::optional<Controller>& controller)
        : seal(newKeyIn(folder.path()), digestOf(scenario)),
          air(context, endpointOf("127.0.0.1:0", "--nodes")), launcher(controller.value_or(Controller())) {
        saveFile(folder.path() / "scenario.json", jsonText(scenario.resolved()));
        launcher.command =
            fmt::format("exec {} node {} --key {} --listen 127.0.0.1:0 --peers 127.0.0.1:{} --body rehearsal",
                        shellWord(std::filesystem::read_symlink("/proc/self/exe").string()),
                        shellWord((folder.path() / "scenario.json").string()),
                        shellWord((folder.path() / "key").string()), air.socket.local_endpoint().port());
        if (controller) {
            launcher.command +=
                fmt::format(" {} --controller-timeout {}", shellWord("--controller=" + controller->command),
                            controller->timeout);
        }
        // A node must read its map, and may have a controller of its own to wait for.
        launcher.timeout += 120;
    }

    TemporaryFolder folder;
    Seal seal;
    boost::asio::io_context context;
    UdpSocket air;
    LetterCodec codec;
    Controller launcher;
};

namespace {

/// The followers of one strategy, each in a process of its own.
class NodePopulation final : public Population {
public:
    /// `inBatches`: the strategy looks at all of its followers, and so lets their trackers talk, before any
    /// decides.
    NodePopulation(Rehearsal::Shared& shared, bool inBatches) : shared_(shared), inBatches_(inBatches) {}

    void configure(std::size_t /*row*/, const Json& /*settings*/) override {}
    void admit(std::size_t /*row*/, Body& /*body*/, Entrance& /*entrance*/) override {
        nodes_.emplace_back();
    }
    void rearrange(std::span<const std::uint32_t> order) override { reorder(nodes_, order); }

    void decide(Turn& turn) override {
        turn.forEachSituation(*this, placesById(), [&](std::size_t member, Situation& situation) {
            Remote& node = nodes_[member];
            ask(node, situation, turn.state.info().names.of(situation.self.id));
            if (inBatches_ && !node.letters.empty() && node.letters.front().message().is(Perception::talk)) {
                post(node.letters.front().message(), node, situation.radio);
                node.letters.erase(node.letters.begin());
            }
        });
        turn.forEachSituation(*this, Purpose::Strategy, [&](std::size_t member, Situation& situation) {
            for (const Letter& letter : nodes_[member].letters) {
                post(letter.message(), nodes_[member], situation.radio);
            }
            turn.intents[members()[member].slot] = {nodes_[member].decision};
        });
    }

private:
    struct Remote {
        std::unique_ptr<external::Conversation> process;
        Endpoint address;
        /// The highest id of a message that it has been given.
        MessageId newest = 0;
        Decision decision;
        std::vector<Letter> letters;
    };

    static void post(const Message& message, const Remote& node, Radio& radio) {
        if (message.to == nobody) {
            radio.broadcast(*message.type, message.audience, message.payload);
            return;
        }
        // A header has only the low part of the id that it answers.
        const MessageId behind =
            ((node.newest - message.answers) % wire::numbers + wire::numbers) % wire::numbers;
        radio.send(*message.type, message.to, message.payload,
                   message.answers == noMessage ? noMessage : node.newest - behind);
    }

    void ask(Remote& node, Situation& situation, const std::string& name) try {
        if (!node.process) {
            Controller launcher = shared_.launcher;
            launcher.command += " " + shellWord("--name=" + name);
            node.process = std::make_unique<external::Conversation>(launcher);
        }
        const auto seen = situation.senses.everyone();
        Inputs inputs{.tick = situation.tick,
                      .body = situation.self,
                      .seen = {seen.begin(), seen.end()},
                      .allowance = situation.radio.allowance(),
                      .depth = situation.radio.depth(),
                      .channel = situation.radio.channel()};
        if (situation.perception != nullptr) {
            inputs.detections.emplace(situation.perception->detections().begin(),
                                      situation.perception->detections().end());
        }
        for (const Message* message : situation.inbox) {
            shared_.air.send(shared_.seal.sealed(LetterCodec::encode(*message)), node.address);
            node.newest = std::max(node.newest, message->id);
        }
        Json request = jsonOf(inputs);
        request["datagrams"] = situation.inbox.size();
        const Json reply = objectFrom(node.process->ask(request.dump() + '\n'));
        node.process->passOnErrorOutput();
        node.address = {shared_.air.socket.local_endpoint().address(), reply.at("port")};
        node.decision = decisionFrom(reply.at("decision"));
        for (const auto& [measured, value] : reply.at("measures").get<Measures>()) {
            situation.measure(measured, value);
        }
        node.letters.clear();
        for (const Bytes& bytes : awaitMessages(reply.at("datagrams"), shared_.air, shared_.seal)) {
            auto letter = shared_.codec.decode(bytes);
            if (!letter) {
                throw std::runtime_error("sent a message whose type is not a static object");
            }
            node.letters.push_back(std::move(*letter));
        }
        if (situation.perception != nullptr) {
            std::ranges::for_each(pointsFrom(reply.at("named"), "named"),
                                  [&](Vec2 place) { situation.perception->follow(place); });
            std::ranges::for_each(pointsFrom(reply.at("estimates"), "estimates"),
                                  [&](Vec2 place) { situation.perception->estimate(place); });
        }
    } catch (const std::exception& error) {
        throw std::runtime_error(fmt::format("tick {}: {}: its node {}\n{}", situation.tick, name,
                                             error.what(),
                                             trimmed(node.process ? node.process->abandon() : "")));
    }

    Rehearsal::Shared& shared_;
    bool inBatches_;
    std::vector<Remote> nodes_;
};

} // namespace

Rehearsal::Rehearsal(const ScenarioRequest& request, const Catalogue& catalogue) : catalogue_(catalogue) {
    constexpr std::uint64_t mostNodes = 1000;
    Monitor silent;
    const Scenario scenario = openScenario(request, catalogue, silent);
    std::uint64_t followers = 0;
    for (const Scenario::Group& group : scenario.groups()) {
        followers += group.section->name == "followers" ? group.count : 0;
    }
    if (followers > mostNodes) {
        throw InputError(fmt::format("--nodes: {} would pass the limit of {} processes",
                                     counted(followers, "follower"), withCommas(mostNodes)));
    }
    shared_ = std::make_unique<Shared>(scenario, request.controller);
    for (Behaviour behaviour : catalogue.behaviours()) {
        if (behaviour.family != families::followerStrategy) {
            continue;
        }
        if (behaviour.nameless == Behaviour::Nameless::Ignored && scenario.hasFollowersOf(behaviour.name)) {
            throw InputError(
                fmt::format("--nodes: {} sees the whole world, which no robot does", behaviour.name));
        }
        behaviour.elsewhere = true;
        behaviour.population = [&shared = *shared_, key = "nodes/" + behaviour.name,
                                inBatches = !behaviour.makeTeam](WorldState& state) -> Population& {
            return state.population(key, [&] { return std::make_unique<NodePopulation>(shared, inBatches); });
        };
        catalogue_.add(std::move(behaviour));
    }
}

Rehearsal::~Rehearsal() = default;

void rehearse(const Scenario& scenario, const std::string& name, const Seal& seal, const std::string& listen,
              const std::string& air) {
    Onboard onboard(scenario, name, Onboard::Events::Played);
    boost::asio::io_context context;
    UdpSocket socket(context, endpointOf(listen, "--listen"));
    const Endpoint peer = endpointOf(air, "--peers");
    for (std::string line; std::getline(std::cin, line);) {
        const Json request = objectFrom(line);
        Inputs inputs = inputsFrom(request);
        inputs.mail = awaitMessages(request.value("datagrams", 0U), socket, seal);
        const Outputs outputs = onboard.decide(inputs);
        // Even those that its radio would refuse, for the air must count them.
        for (const Letter& letter : outputs.letters) {
            socket.send(seal.sealed(LetterCodec::encode(letter.message())), peer);
        }
        std::vector<Vec2> estimates(outputs.targets.size());
        std::ranges::transform(outputs.targets, estimates.begin(), &Observation::position);
        const Json reply{{"tick", inputs.tick},
                         {"port", socket.socket.local_endpoint().port()},
                         {"decision", jsonOf(outputs.decision)},
                         {"datagrams", outputs.letters.size()},
                         {"named", outputs.named ? Json::array({jsonOf(*outputs.named)}) : Json::array()},
                         {"estimates", jsonOf(estimates)},
                         {"measures", outputs.measures}};
        print(reply.dump() + '\n');
    }
}

} // namespace antenna::node
