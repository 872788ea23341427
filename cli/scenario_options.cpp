#include "cli/scenario_options.hpp"

#include "agents/catalogue.hpp"
#include "core/base/text.hpp"

#include <fmt/core.h>

namespace antenna::cli {
namespace {

std::vector<Option> joined(std::vector<Option> first, std::vector<Option> second) {
    first.insert(first.end(), std::make_move_iterator(second.begin()), std::make_move_iterator(second.end()));
    return first;
}

std::uint64_t bytesIn(const std::string& typed) {
    const std::string text = lowerCase(typed);
    const std::size_t unitAt = std::min(text.find_first_not_of("0123456789. "), text.size());
    const std::string unit = unitAt == text.size() ? "m" : text.substr(unitAt);
    const std::size_t power = std::string_view("bkmgt").find(unit.front());
    const double bytes = parseNumber(trimmed(text.substr(0, unitAt))).value_or(0) * std::pow(1024, power);
    const bool knownUnit = power != std::string_view::npos &&
                           (unit.size() == 1 || unit.substr(1) == "b" || unit.substr(1) == "ib");
    if (!knownUnit || bytes < 1 || bytes > 1e18) {
        throw InputError(Problem{.source = "--max-memory",
                                 .text = "must be a size such as 500M or 4G, not " + inQuotes(typed)});
    }
    return static_cast<std::uint64_t>(bytes);
}

} // namespace

std::vector<Option> scenarioOptions(std::vector<Option> more) {
    return joined(
        {{"SCENARIO", "",
          fmt::format("A file, or a built-in scenario's name (default: {})", defaultScenario)},
         {"--set", "PATH=VALUE", "Change a key, as in followers.0.speed=2.5; may be repeated", true},
         {"--ticks", "N", "Run this many ticks"}},
        std::move(more));
}

std::vector<Option> singleRunOptions(std::vector<Option> more) {
    return joined(
        {{"--seed", "N", "Use this seed"}, {"--strategy", "TYPE", "Give every follower this strategy"}},
        std::move(more));
}

std::vector<Option> resourceOptions(std::vector<Option> more) {
    return joined({{"--threads", "N", "Use at most this many threads (default: every core)"},
                   {"--max-memory", "SIZE",
                    "Stop a run before it uses more, as in 500M or 4G (default: most of the job's)"}},
                  std::move(more));
}

Overrides overridesFrom(const Arguments& arguments) {
    Overrides overrides{arguments.text("--strategy")};
    for (const std::string& text : arguments.all("--set")) {
        overrides.assignments.push_back(Assignment::parse(text));
    }
    if (const auto seed = arguments.whole("--seed", 0, std::numeric_limits<std::uint64_t>::max())) {
        overrides.assignments.push_back({"seed", std::to_string(*seed), "--seed"});
    }
    if (const auto ticks = arguments.whole("--ticks", 0, limits::ticks)) {
        overrides.assignments.push_back({"ticks", std::to_string(*ticks), "--ticks"});
    }
    overrides.maxMemory = resourcesFrom(arguments).maxMemory;
    return overrides;
}

Scenario openScenario(const Arguments& arguments, const Catalogue& catalogue) {
    Scenario scenario = Scenario::open(arguments.text("SCENARIO").value_or(defaultScenario), catalogue,
                                       overridesFrom(arguments));
    for (const Problem& warning : scenario.warnings()) {
        fmt::print(stderr, "warning: {}\n", warning.message());
    }
    return scenario;
}

void printNotes(const Scenario& scenario) {
    for (const std::string& note : scenario.notes()) {
        fmt::print(stderr, "{}\n", note);
    }
}

Resources resourcesFrom(const Arguments& arguments) {
    constexpr std::uint64_t mostThreads = 1024;
    const auto memory = arguments.text("--max-memory");
    return {static_cast<unsigned>(arguments.whole("--threads", 1, mostThreads).value_or(0)),
            memory ? bytesIn(*memory) : 0};
}

} // namespace antenna::cli
