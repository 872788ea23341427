#include "agents/external/external.hpp"
#include "cli/commands.hpp"
#include "core/base/text.hpp"
#include "core/history/log_export.hpp"
#include "core/jobs/archives.hpp"
#include "core/jobs/pages.hpp"

#include <fmt/format.h>

namespace antenna::cli {
namespace {

ExitStatus makePage(const Arguments& arguments, const Catalogue& catalogue) {
    Terminal terminal;
    // Here --ticks is a range to show, and not the run's length.
    Arguments others = arguments;
    others.given.erase("--ticks");
    PageRequest request{requestFrom(others, terminal),
                        *arguments.text("--out"),
                        {tickRangeIn(arguments.text("--ticks").value_or("-")), arguments.all("--hide")},
                        arguments.text("OTHER")};
    if (request.controller) {
        request.controller->accounts = true;
    }
    if (const auto list = arguments.text("--compare")) {
        request.strategies = Axis::fromList(std::string(Axis::strategy), *list, "--compare").values;
    }
    if (const auto size = arguments.text("--megabytes")) {
        request.setMegabytes(parseNumber(*size).value_or(0));
    }
    writePage(request, withController(catalogue, request.controller), terminal);
    print(fmt::format("{}: {}\n", request.out.string(), byteSize(std::filesystem::file_size(request.out))));
    return Done;
}

ExitStatus verifyArchive(const Arguments& arguments, const Catalogue& catalogue) {
    Terminal terminal;
    VerifyRequest request{requestFrom(arguments, terminal), withController};
    request.source = *arguments.text("PATH");
    const Verdict verdict = verify(request, catalogue, terminal);
    print(verdict.text);
    return verdict.same ? Done : Failed;
}

ExitStatus packScenario(const Arguments& arguments, const Catalogue& catalogue) {
    Terminal terminal;
    const PackRequest request{requestFrom(arguments, terminal), *arguments.text("--out")};
    // Nothing is run, so an `external` strategy needs no controller.
    print(writePack(request, request.controller ? withController(catalogue, request.controller) : catalogue,
                    terminal)
              .string() +
          "\n");
    return Done;
}

Option sourceOption() {
    return {.name = "SCENARIO",
            .help = "A scenario, a built-in scenario's name or a recording",
            .required = true};
}

} // namespace

Command pageCommand() {
    const std::vector<Option> options{
        sourceOption(),
        {"OTHER", "", "Another, to show beside it"},
        {.name = "--out", .value = "FILE", .help = "The .html file to write", .required = true},
        {"--compare", "A,B", "Show two strategies side by side"},
        {"--ticks", "RANGE", "Keep only these ticks, as in 800-1200"},
        {"--hide", "TYPE", "Leave out the messages of this type; may be repeated", true},
        {"--megabytes", "N", "Leave out payloads, and then later ticks, to stay within this (default: 10)"},
        setOption()};
    return {{"page", "Write a run as one file for any browser",
             joined({options, singleRunOptions(), runningOptions()})},
            makePage};
}

Command verifyCommand() {
    return {{"verify", "Repeat a recording or a sweep, and compare it with what is stored",
             joined({{{.name = "PATH", .help = "A recording, or a sweep's folder", .required = true}},
                     runningOptions()})},
            verifyArchive};
}

Command packCommand() {
    const std::vector<Option> options{
        sourceOption(),
        {.name = "--out", .value = "FOLDER", .help = "A new folder", .required = true},
        setOption()};
    return {{"pack", "Write a scenario into a folder with all of its files",
             joined({options, singleRunOptions(), controllerOptions()})},
            packScenario};
}

} // namespace antenna::cli
