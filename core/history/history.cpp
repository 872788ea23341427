#include "core/history/history.hpp"

#include "core/run/run.hpp"

#include <nlohmann/json.hpp>

namespace antenna {

Provenance Provenance::of(const Scenario& played) {
    return {.title = played.title(),
            .scenario = jsonText(played.resolved()),
            .plannedTicks = played.settings().ticks,
            .pack = [played] { return Pack::of(played.resolvedDocument()); }};
}

Ending Ending::of(const Run& run) {
    return {jsonText(run.result()), run.fingerprint(), run.unsettled()};
}

} // namespace antenna
