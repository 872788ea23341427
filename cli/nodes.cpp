#include "agents/external/external.hpp"
#include "cli/commands.hpp"
#include "core/base/text.hpp"
#include "node/assembly.hpp"
#include "node/node.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <sstream>

namespace antenna::cli {
namespace {

std::vector<Option> agentOptions() {
    return joined({{{.name = "SCENARIO", .help = "A file, or a built-in scenario's name", .required = true},
                    setOption()},
                   singleRunOptions(),
                   controllerOptions()});
}

ExitStatus runAsNode(const Arguments& arguments, const Catalogue& catalogue) {
    using Request = node::NodeRequest;
    Terminal terminal;
    Request request{requestFrom(arguments, terminal), arguments.text("--name").value_or(""),
                    arguments.text("--key"), arguments.text("--listen").value_or("")};
    std::istringstream peers(arguments.text("--peers").value_or("") + ",");
    for (std::string peer; std::getline(peers, peer, ',');) {
        request.peers.emplace_back(trimmed(peer));
    }
    request.body = static_cast<Request::Body>(placeAmong(
        {"pipe", "ros2", "rehearsal"}, arguments.text("--body").value_or("pipe"), "--body: unknown body"));
    request.clock = static_cast<Request::Clock>(
        placeAmong({"wall", "body"}, arguments.text("--clock").value_or("wall"), "--clock: unknown clock"));
    request.ros = {arguments.text("--namespace").value_or(""), arguments.has("--stamped")};
    request.log = arguments.text("--log");
    return runNode(request, withController(catalogue, request.controller), terminal) ? Done : Interrupted;
}

ExitStatus assembleLogs(const Arguments& arguments, const Catalogue& catalogue) {
    Terminal terminal;
    const std::vector<std::string> logs = arguments.all("LOG");
    const node::AssemblyRequest request{requestFrom(arguments, terminal),
                                        {logs.begin(), logs.end()},
                                        arguments.text("--truth"),
                                        arguments.text("--record").value_or("")};
    const Json result = node::assemble(request, withController(catalogue, request.controller), terminal);
    const Json& coverage = result["metrics"]["k_coverage"];
    print(arguments.has("--json")
              ? prettyJson(result)
              : fmt::format("{}, {} from tick {}\nk_coverage {}{}\n", counted(logs.size(), "log"),
                            counted(result["ticks"], "tick"), result["first_tick"].dump(),
                            coverage.is_null() ? "-" : fmt::format("{:.1f}%", 100 * coverage.get<double>()),
                            request.truth ? "" : ", of the team's own estimates of the targets"));
    return Done;
}

} // namespace

Command nodeCommand() {
    const std::vector<Option> options{
        {.name = "--name",
         .value = "NAME",
         .help = "The agent that this process is, as in F3",
         .required = true},
        {.name = "--listen", .value = "HOST:PORT", .help = "Where it receives datagrams", .required = true},
        {.name = "--peers",
         .value = "HOST:PORT,...",
         .help = "Where it sends them; a broadcast address will do",
         .required = true},
        {"--key", "FILE", "The team's secret, which is needed unless all addresses are loopback ones"},
        {"--body", "BODY", "pipe (the default) or ros2"},
        {"--clock", "CLOCK", "wall (the default), or body: each line on the pipe is a tick"},
        {"--namespace", "NAME", "That of its ROS topics"},
        {"--stamped", "", "Publish cmd_vel as a TwistStamped"},
        {"--log", "FILE", "Keep all that comes in, for `assemble`"}};
    return {{"node", "Run one agent on a robot, with UDP for its radio", joined({agentOptions(), options})},
            runAsNode};
}

Command assembleCommand() {
    const std::vector<Option> options{
        {.name = "LOG", .help = "The nodes' logs", .repeats = true, .required = true},
        {.name = "--record", .value = "FILE", .help = "The recording to write", .required = true},
        {"--truth", "FILE", "The targets' real tracks; or JSON with the keys of `tracks`"},
        {"--json", "", "Print the result as one JSON object"}};
    return {{"assemble", "Make a recording of a real run from its nodes' logs",
             joined({agentOptions(), options})},
            assembleLogs};
}

} // namespace antenna::cli
