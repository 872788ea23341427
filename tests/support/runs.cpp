#include "tests/support/runs.hpp"

#include "agents/catalogue.hpp"
#include "tests/support/suite.hpp"

namespace antenna::test {

const Catalogue& catalogue() {
    static const Catalogue builtIn = builtInCatalogue();
    return builtIn;
}

Scenario scenarioOf(const std::string& text, const Overrides& overrides) {
    return Scenario::parse(text, catalogue(), overrides);
}

std::string refusalOf(const std::string& text) {
    return errorOf([&] { scenarioOf(text); });
}

std::vector<Frame> framesOf(const Scenario& scenario) {
    std::vector<Frame> frames;
    for (Run run(scenario); !run.done();) {
        frames.push_back(run.step(Detail::everything()));
    }
    return frames;
}

Json resultOf(const Scenario& scenario, unsigned threads) {
    Run run(scenario, {threads});
    play(run);
    return run.result();
}

const Body& bodyOf(const Frame& frame, std::string_view name) {
    if (const Body* body = frame.bodies.find(frame.info->names.find(name))) {
        return *body;
    }
    throw std::out_of_range(std::string(name) + " is absent");
}

} // namespace antenna::test
