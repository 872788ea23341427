#include "agents/catalogue.hpp"
#include "core/base/memory.hpp"
#include "core/base/text_file.hpp"
#include "core/run/run.hpp"
#include "tests/fuzz/targets.hpp"

#include <nlohmann/json.hpp>

namespace antenna::fuzz {
namespace {

/// A track file is read only from the corpus.
bool mayNameAnotherFolder(const std::string& text) {
    return text.find("\\u") != std::string::npos ||
           (text.find("tracks") != std::string::npos && text.find('/') != std::string::npos);
}

double agentsIn(const Json& value) {
    double count = value.is_object() && value.contains("count") ? value["count"].get<double>() : 0;
    for (auto item = value.begin(); value.is_structured() && item != value.end(); ++item) {
        count += agentsIn(*item);
    }
    return count;
}

void playBriefly(const Scenario& scenario) try {
    Run run(scenario, {.threads = 1, .maxMemory = 1ULL << 30});
    while (!run.done() && run.ticks() < 4) {
        const Frame& frame = run.step(Detail::everything());
        for (const Body& body : frame.bodies) {
            require(scenario.world().bounds().contains(body.position), "agents stay in the world");
        }
    }
    require(run.result().dump().size() > 2, "a run has a result");
} catch (const OutOfMemory&) {
    return;
}

} // namespace

/// A scenario, and after a form feed, perhaps one `--set`.
void scenario(std::string_view input) {
    static const Catalogue catalogue = builtInCatalogue();
    const std::size_t end = std::min(input.find('\f'), input.size());
    const std::string text(input.substr(0, end));
    const std::string flag(input.substr(std::min(end + 1, input.size())));
    const std::size_t equals = std::min(flag.find('='), flag.size());
    if (mayNameAnotherFolder(decodeText(text) + decodeText(flag.substr(0, equals)) +
                             decodeText(flag.substr(std::min(equals + 1, flag.size()))))) {
        return;
    }
    Overrides overrides;
    if (!flag.empty()) {
        overrides = {"greedy", {Assignment::parse(flag)}};
    }
    const Scenario read =
        Scenario::parse(text, catalogue, overrides, {"fuzz.json", {}, "tests/fuzz/corpus/tracks"});
    try {
        const Scenario again = Scenario::parse(prettyJson(read.resolved()), catalogue);
        require(nlohmann::json(again.resolved()) == nlohmann::json(read.resolved()),
                "what `check` prints is the same scenario");
    } catch (const InputError& error) {
        require(false, error.what());
    }
    if (agentsIn(read.resolved()) <= 100) {
        playBriefly(read);
    }
}

} // namespace antenna::fuzz
