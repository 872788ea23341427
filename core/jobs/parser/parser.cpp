#include "core/jobs/options.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/base/version.hpp"

// CLI11 is slow to compile, so this is the only file that includes it.
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace antenna {
namespace {

void declare(CLI::App& command, const Option& option) {
    if (option.name.starts_with('-') && option.value.empty()) {
        command.add_flag(option.name)->description(option.help)->disable_flag_override();
        return;
    }
    CLI::Option* added = command.add_option(option.name)->description(option.help)->required(option.required);
    added->type_name(option.name.starts_with('-') ? option.value : "");
    if (option.repeats) {
        added->take_all()->allow_extra_args(!option.name.starts_with('-'));
    }
}

void refuseExtras(const std::vector<std::string>& extras, const Usage& usage, const std::string& program) {
    if (extras.empty()) {
        return;
    }
    const std::string& extra = extras.front();
    if (!extra.starts_with('-')) {
        throw InputError("unexpected argument " + inQuotes(extra) + "; see " + program + " --help");
    }
    std::vector<std::string> known{"--help"};
    for (const Option& option : usage.options) {
        if (option.name.starts_with('-')) {
            known.push_back(option.name);
        }
    }
    throw InputError("unknown option " + inQuotes(extra) +
                     suggestion(extra.substr(0, extra.find('=')), known));
}

/// Returns the help or the version, if that is all that was asked for.
std::optional<std::string> parse(CLI::App& program, int argc, char** argv) {
    program.set_version_flag("--version", program.get_name() + " " + Version::current().text());
    try {
        program.parse(argc, argv);
        return std::nullopt;
    } catch (const CLI::CallForHelp&) {
        return program.help();
    } catch (const CLI::CallForVersion& version) {
        return version.what() + std::string("\n");
    } catch (const CLI::ParseError& error) {
        throw InputError(error.what());
    }
}

Arguments argumentsOf(const CLI::App& command, const Usage& usage) {
    Arguments arguments;
    for (const Option& option : usage.options) {
        if (const CLI::Option* found = command.get_option(option.name); found->count() > 0) {
            if (found->count() > 1 && !option.repeats) {
                throw InputError(option.name + " is given more than once");
            }
            arguments.given[option.name] = found->results();
        }
    }
    return arguments;
}

} // namespace

Invocation parseCommandLine(int argc, char** argv, std::span<const Usage> usages) {
    CLI::App program("Simulates followers, targets and swarms that talk over a lossy bus. Try: antenna run",
                     "antenna");
    program.allow_extras()->require_subcommand(0, 1);
    std::vector<std::string> names;
    for (const Usage& usage : usages) {
        CLI::App* command = program.add_subcommand(usage.command, usage.help);
        for (const Option& option : usage.options) {
            declare(*command, option);
        }
        names.push_back(usage.command);
    }
    if (auto answer = parse(program, argc, argv)) {
        return {.answer = std::move(*answer)};
    }
    if (const auto extras = program.remaining(); !extras.empty()) {
        throw InputError("unknown command " + inQuotes(extras.front()) + suggestion(extras.front(), names));
    }
    for (std::size_t i = 0; i < usages.size(); ++i) {
        if (const CLI::App* command = program.get_subcommand(names[i]); command->parsed()) {
            refuseExtras(command->remaining(), usages[i], "antenna " + names[i]);
            return {i, argumentsOf(*command, usages[i])};
        }
    }
    throw InputError("a command is needed\n\n" + program.help());
}

Invocation parseCommandLine(int argc, char** argv, const Usage& usage) {
    CLI::App program(usage.help, usage.command);
    program.allow_extras();
    for (const Option& option : usage.options) {
        declare(program, option);
    }
    if (auto answer = parse(program, argc, argv)) {
        return {.answer = std::move(*answer)};
    }
    std::vector<std::string> extras = program.remaining();
    std::erase(extras, "--");
    refuseExtras(extras, usage, usage.command);
    return {0, argumentsOf(program, usage)};
}

} // namespace antenna
