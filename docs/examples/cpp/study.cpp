#include "claim.hpp"

#include <core/run/run_scenario.hpp>

#include <nlohmann/json.hpp>

#include <iostream>

int main() try {
    const antenna::Catalogue catalogue = catalogueWithClaim();
    for (const std::string loss : {"0", "0.5"}) {
        const antenna::Json result = antenna::runScenario(
            "sprint", catalogue, {.strategy = "claim", .set = {"ticks=500", "network.loss=" + loss}});
        std::cout << "loss " << loss << ": coverage " << result["metrics"]["k_coverage"] << '\n';
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
