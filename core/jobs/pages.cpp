#include "core/jobs/pages.hpp"

#include "core/base/output_file.hpp"
#include "core/base/stop.hpp"
#include "core/base/text.hpp"
#include "core/jobs/outputs.hpp"
#include "core/recording/live_history.hpp"
#include "core/recording/recording.hpp"

namespace antenna {
namespace {

std::shared_ptr<const History> historyForPage(const ScenarioRequest& source, const PageRequest& request,
                                              const Catalogue& catalogue, Monitor& monitor) {
    if (!source.document && looksLikeRecording(source.source)) {
        requireUnchanged(source);
        return openRecording(source.source);
    }
    const Scenario scenario = openScenario(source, catalogue, monitor);
    requirePagePath(request.out, filesReadBy(source, scenario));
    if (scenario.settings().ticks == 0) {
        throw InputError("the run has no tick to show");
    }
    // Far more than a page can hold. The history has twice the room, so it drops none of the wanted ticks.
    constexpr std::uint64_t mostBytes = 512 << 20;
    const auto history = std::make_shared<LiveHistory>(scenario, 2 * mostBytes);
    const TickRange wanted = request.options.ticks;
    // A little further, to learn what becomes of the last messages.
    constexpr Tick ticksToSettle = 100;
    Run run(scenario, source.resources);
    monitor.begin("tick", static_cast<std::uint64_t>(scenario.settings().ticks));
    for (std::uint64_t before = 0;
         !run.done() && run.ticks() - ticksToSettle <= wanted.last && history->bytes() < before + mostBytes &&
         (run.ticks() <= wanted.first + 1 || history->ticks().first <= wanted.first);) {
        if (monitor.stopped()) {
            throw Stopped();
        }
        history->append(run.step(Detail::everything()));
        before = run.ticks() <= wanted.first ? history->bytes() : before;
        monitor.advance(static_cast<std::uint64_t>(run.ticks()));
    }
    monitor.end();
    history->conclude(run);
    for (const std::string& warning : run.warnings()) {
        monitor.warn(warning);
    }
    return history;
}

} // namespace

void PageRequest::setMegabytes(double megabytes) {
    if (std::isnan(megabytes) || megabytes < 0.1 || megabytes > 400) {
        throw InputError("--megabytes: must be a number from 0.1 to 400");
    }
    options.bytes = static_cast<std::uint64_t>(megabytes * 1e6);
}

void requirePagePath(const std::filesystem::path& path, const std::vector<FileInUse>& inUse) {
    if (const std::string ending = lowerCase(path.extension().string());
        ending != ".html" && ending != ".htm") {
        throw InputError(Problem{.source = path.string(), .text = "a page's name must end in .html"});
    }
    requireReplaceable(path, OutputKind::Other, inUse);
}

void writePage(const PageRequest& request, const Catalogue& catalogue, Monitor& monitor) {
    requirePagePath(request.out, {});
    if (!request.strategies.empty() &&
        (request.strategies.size() != 2 || request.other || request.overrides.strategy)) {
        throw InputError(
            "--compare: give two strategies, as in blacklist,relay, and no --strategy or second source");
    }
    std::vector<ScenarioRequest> sources(request.other || !request.strategies.empty() ? 2 : 1, request);
    if (request.other) {
        sources.back().source = *request.other;
        sources.back().document.reset();
    }
    std::vector<std::shared_ptr<const History>> runs;
    for (ScenarioRequest& source : sources) {
        source.overrides.strategy =
            request.strategies.empty() ? source.overrides.strategy : request.strategies[runs.size()];
        runs.push_back(historyForPage(source, request, catalogue, monitor));
    }
    monitor.begin("step", 100);
    const Page page = pageOf(runs, request.options, [&](double share) {
        monitor.advance(static_cast<std::uint64_t>(100 * share));
        return !monitor.stopped();
    });
    monitor.end();
    saveFile(request.out, page.html);
    for (const std::string& line : page.leftOut) {
        monitor.note(line);
    }
}

} // namespace antenna
