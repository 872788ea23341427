#include "core/record/history/history.hpp"

#include "core/run/run.hpp"

#include <nlohmann/json.hpp>

namespace antenna {
namespace {

/// A path in a scenario need not be valid UTF-8.
std::string storedJson(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

} // namespace

Provenance Provenance::of(const Scenario& played) {
    return {played.title(), storedJson(played.resolved()), played.settings().ticks};
}

Ending Ending::of(const Run& run) {
    return {storedJson(run.result()), run.fingerprint(), run.unsettled()};
}

} // namespace antenna
