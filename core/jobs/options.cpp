#include "core/jobs/options.hpp"

#include "core/base/stop.hpp"
#include "core/base/text.hpp"

#include <csignal>
#include <cstdio>

namespace antenna {
namespace {

int complain(const char* text, ExitStatus status) {
    std::fprintf(stderr, "%s\n", text);
    return status;
}

} // namespace

std::optional<std::string> Arguments::text(std::string_view name) const {
    return has(name) ? std::optional(all(name).back()) : std::nullopt;
}

std::vector<std::string> Arguments::all(std::string_view name) const {
    const auto found = given.find(name);
    return found == given.end() ? std::vector<std::string>() : found->second;
}

std::optional<std::uint64_t> Arguments::whole(std::string_view name, std::uint64_t least,
                                              std::uint64_t most) const {
    return has(name) ? std::optional(wholeNumberIn(*text(name), least, most, name)) : std::nullopt;
}

Option setOption() {
    return {"--set", "PATH=VALUE", "Change a key, as in followers.0.speed=2.5; may be repeated", true};
}

std::vector<Option> singleRunOptions() {
    return {{"--seed", "N", "Use this seed"}, {"--strategy", "TYPE", "Give every follower this strategy"}};
}

std::vector<Option> controllerOptions() {
    return {{"--controller", "COMMAND",
             "A program that decides for the followers whose strategy is \"external\""},
            {"--controller-timeout", "SECONDS", "How long it may take over one tick (default: 10)"}};
}

std::vector<Option> joined(std::initializer_list<std::vector<Option>> lists) {
    std::vector<Option> all;
    for (const std::vector<Option>& list : lists) {
        all.insert(all.end(), list.begin(), list.end());
    }
    return all;
}

ScenarioRequest scenarioRequestFrom(const Arguments& arguments, std::string source) {
    ScenarioRequest request{.source = std::move(source), .overrides = {arguments.text("--strategy")}};
    for (const std::string& text : arguments.all("--set")) {
        request.overrides.assignments.push_back(Assignment::parse(text));
    }
    for (const auto& [name, set] : {std::pair("--seed", &ScenarioRequest::setSeed),
                                    {"--ticks", &ScenarioRequest::setTicks},
                                    {"--threads", &ScenarioRequest::setThreads},
                                    {"--max-memory", &ScenarioRequest::setMaxMemory}}) {
        if (const auto text = arguments.text(name)) {
            (request.*set)(*text);
        }
    }
    if (const auto command = arguments.text("--controller")) {
        // What is not a sound number of seconds is refused when the controller is set up.
        request.controller = {*command,
                              parseNumber(arguments.text("--controller-timeout").value_or("10")).value_or(0)};
    }
    return request;
}

void print(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
        throw std::system_error(errno, std::generic_category(), "standard output cannot be written");
    }
}

int exitStatusOf(FunctionRef<int()> program) {
    // A write past `ulimit -f` then fails like any other, where it would kill without a word.
    std::signal(SIGXFSZ, SIG_IGN);
    try {
        return program();
    } catch (const InputError& error) {
        return complain(error.what(), BadInput);
    } catch (const Stopped& stop) {
        return complain(stop.what(), Interrupted);
    } catch (const std::bad_alloc&) {
        return complain("the system has no more memory for this", Failed);
    } catch (const std::filesystem::filesystem_error& error) {
        return complain((error.path1().string() + ": " + error.code().message()).c_str(), Failed);
    } catch (const std::exception& error) {
        return complain(error.what(), Failed);
    }
}

} // namespace antenna
