#pragma once

#include "core/run/run.hpp"

#include <nlohmann/json.hpp>

namespace antenna::test {

const Catalogue& catalogue();
Scenario scenarioOf(const std::string& text, const Overrides& overrides = {});
/// The message that refuses a scenario, or "nothing was thrown".
std::string refusalOf(const std::string& text);
/// Every frame of a run, with every detail.
std::vector<Frame> framesOf(const Scenario& scenario);
Json resultOf(const Scenario& scenario, unsigned threads = 1);
/// Throws if the agent is absent.
const Body& bodyOf(const Frame& frame, std::string_view name);

} // namespace antenna::test
