#include "cli/command_line.hpp"

#include "cli/commands.hpp"
#include "core/base/stop.hpp"

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <system_error>

namespace antenna {
namespace {

int complain(const char* text, cli::ExitStatus status) {
    std::fputs(text, stderr);
    std::fputc('\n', stderr);
    return status;
}

} // namespace

void cli::print(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
        throw std::system_error(errno, std::generic_category(), "standard output cannot be written");
    }
}

int runCommandLine(int argc, char** argv, const Catalogue& catalogue) {
    // A write past `ulimit -f` then fails like any other, where it would kill without a word.
    std::signal(SIGXFSZ, SIG_IGN);
    try {
        const std::vector<cli::Command> commands = cli::allCommands();
        std::vector<cli::Usage> usages;
        usages.reserve(commands.size());
        for (const cli::Command& command : commands) {
            usages.push_back({command.name, command.help, command.options});
        }
        const cli::Invocation invocation = cli::parseCommandLine(argc, argv, usages);
        if (!invocation.command) {
            cli::print(invocation.answer);
            return cli::Done;
        }
        return commands[*invocation.command].run(invocation.arguments, catalogue);
    } catch (const InputError& error) {
        return complain(error.what(), cli::BadInput);
    } catch (const Stopped& stop) {
        return complain(stop.what(), cli::Interrupted);
    } catch (const std::bad_alloc&) {
        return complain("the system has no more memory for this", cli::Failed);
    } catch (const std::filesystem::filesystem_error& error) {
        return complain((error.path1().string() + ": " + error.code().message()).c_str(), cli::Failed);
    } catch (const std::exception& error) {
        return complain(error.what(), cli::Failed);
    }
}

} // namespace antenna
