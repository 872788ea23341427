#pragma once

#include "core/jobs/jobs.hpp"
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// The command lines of both programs, and the requests that they make.
namespace antenna {

enum ExitStatus { Done = 0, Failed = 1, BadInput = 2, Interrupted = 130 };

struct Option {
    /// As in "--seed". One without dashes is positional.
    std::string name;
    /// What help calls its value, as in "N". Empty for a switch.
    std::string value;
    std::string help;
    bool repeats = false;
    bool required = false;
};

/// What the user typed, by option name. Values stay text until asked for, and are then read strictly.
struct Arguments {
    std::map<std::string, std::vector<std::string>, std::less<>> given;

    bool has(std::string_view name) const { return given.contains(name); }
    std::optional<std::string> text(std::string_view name) const;
    std::vector<std::string> all(std::string_view name) const;
    /// Throws InputError unless it is a whole number in the range.
    std::optional<std::uint64_t> whole(std::string_view name, std::uint64_t least, std::uint64_t most) const;
};

struct Usage {
    std::string command;
    std::string help;
    std::vector<Option> options;
};

struct Invocation {
    /// Its place among the usages. None if only help or the version was asked for.
    std::optional<std::size_t> command;
    Arguments arguments;
    /// The help or the version.
    std::string answer;
};

/// Throws InputError for bad usage.
Invocation parseCommandLine(int argc, char** argv, std::span<const Usage> usages);
/// The same for a program that has no commands, whose name is `usage.command`.
Invocation parseCommandLine(int argc, char** argv, const Usage& usage);

/// --set, which several commands have.
Option setOption();
/// --seed and --strategy.
std::vector<Option> singleRunOptions();
/// --controller and --controller-timeout.
std::vector<Option> controllerOptions();
std::vector<Option> joined(std::initializer_list<std::vector<Option>> lists);
/// What those options, and --ticks, ask for.
ScenarioRequest scenarioRequestFrom(const Arguments& arguments, std::string source);

/// Writes to standard output, and throws if that fails.
void print(std::string_view text);
/// Returns the program's exit status, having put the text of any exception on standard error.
int exitStatusOf(FunctionRef<int()> program);

} // namespace antenna
