#include "core/history/history.hpp"

#include "core/run/run.hpp"

#include <nlohmann/json.hpp>

namespace antenna {

Provenance Provenance::of(const Scenario& played) {
    return {played.title(), jsonText(played.resolved()), played.settings().ticks};
}

Ending Ending::of(const Run& run) {
    return {jsonText(run.result()), run.fingerprint(), run.unsettled()};
}

} // namespace antenna
