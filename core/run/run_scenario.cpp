#include "core/run/run_scenario.hpp"

#include "core/run/run.hpp"

#include <nlohmann/json.hpp>

namespace antenna {

Json runScenario(const Json& scenario, const Catalogue& catalogue, const RunOptions& options) {
    Overrides overrides{options.strategy};
    for (const std::string& assignment : options.set) {
        overrides.assignments.push_back(Assignment::parse(assignment));
    }
    Run run(scenario.is_string() ? Scenario::open(scenario.get<std::string>(), catalogue, overrides)
                                 : Scenario::parse(scenario.dump(), catalogue, overrides),
            {options.threads});
    play(run);
    return run.result();
}

} // namespace antenna
