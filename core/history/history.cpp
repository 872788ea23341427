#include "core/history/history.hpp"

#include "core/run/run.hpp"
#include "core/scenario/reading/parsing.hpp"

#include <nlohmann/json.hpp>

namespace antenna {

Provenance Provenance::of(const Scenario& played) {
    return {.title = played.title(),
            .scenario = jsonText(played.resolved()),
            .plannedTicks = played.settings().ticks,
            .pack = [played] { return Pack::of(played.resolvedDocument()); }};
}

ScenarioDocument Provenance::document(const Catalogue& catalogue) const {
    std::string text = scenario;
    std::vector<Problem> ignored;
    return {parseDocument(text, "its scenario", ignored), &catalogue, folder};
}

Ending Ending::of(const Run& run) {
    return {jsonText(run.result()), run.fingerprint(), run.unsettled()};
}

} // namespace antenna
