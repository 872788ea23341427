// Reads "WORKLOAD AGENTS TICKS THREADS" a line, and answers "SECONDS FIGURE FINGERPRINT PEAK_MB".
// The figure shows that this and the MASON model of the same name do the same work.
// With any argument, the answer goes on with "PHASE SECONDS" for each phase, which slows small runs.

#include "agents/catalogue.hpp"
#include "core/run/run.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <sys/resource.h>

#include <chrono>
#include <iostream>

using namespace antenna;

namespace {

/// Flies straight, looks into each message that it gets, and broadcasts 200 bytes.
struct Broadcaster {
    using Settings = NoSettings;
    static inline const MessageType news{"news"};

    Decision decide(const Settings& /*settings*/, Situation& situation) {
        for (const Message* message : situation.inbox) {
            heard += itemsOf<std::uint64_t>(message->payload).front();
        }
        const std::array<std::uint64_t, 25> words{heard + 1};
        situation.radio.broadcast(news, Kind::Follower, std::as_bytes(std::span(words)));
        return {situation.self.heading};
    }

    std::uint64_t heard = 0;
};

std::string pursuit(int agents, int radio, int turn, const std::string& variant) {
    const double side = 1000 * std::sqrt(agents / 32.0);
    const std::string place = fmt::format(R"("region": [0, 0, {0}, {0}], "comm_radius": {1})", side, radio);
    return fmt::format(
        R"("world": {{"width": {0}, "height": {0}}},
        "targets": [{{"count": {1}, {3}, "motion": {{"turn": {4}}}}}], "followers": [{{"count": {2}, {3}{6}}}{5}])",
        variant == "corner" ? 1e9 : side, agents / 4, agents - agents / 4, place, turn,
        variant == "giant" ? R"(, {"sense_radius": 1e9, "strategy": "greedy"})" : "",
        variant == "field"
            ? R"(, "sensor": {"noise": 5, "velocity_noise": 1, "miss": 0.2}, "max_acceleration": 0.5, "failure_rate": 1e-4)"
        : variant == "wheels" ? R"(, "radius": 5, "drive": "differential", "max_yaw_rate": 20)"
                              : "");
}

std::string keysOf(const std::string& workload, int agents) {
    const auto torus = [&](double areaEach) {
        return fmt::format(R"("world": {{"width": {0}, "height": {0}, "edges": "wrap"}})",
                           std::sqrt(areaEach * agents));
    };
    if (workload == "boids") {
        return fmt::format(R"({}, "flocks": [{{"count": {}, "motion": "boids"}}])", torus(150.0 * 150 / 400),
                           agents);
    }
    if (workload == "broadcast") {
        return fmt::format(
            R"({}, "followers": [{{"count": {}, "speed": 1, "comm_radius": 10, "strategy": "broadcaster"}}])",
            torus(std::numbers::pi * 10), agents);
    }
    if (workload == "field") {
        return pursuit(agents, 150, 10, workload) +
               R"(, "network": {"budget": 50, "loss": 0.1, "burst": 20, "fading": {}, "channel": {}})";
    }
    return workload == "blacklist" || workload == "wheels" ? pursuit(agents, 250, 10, workload)
                                                           : pursuit(agents, 150, 45, workload);
}

double figureOf(const std::string& workload, const Json& result) {
    if (workload == "broadcast") {
        const Json& news = result["messages"]["news"];
        return (news["delivered"].get<double>() + news["in_flight"].get<double>()) /
               news["sent"].get<double>();
    }
    return result["metrics"][workload == "boids" ? "neighbour_distance" : "k_coverage"].get<double>();
}

void serve(bool byPhase) {
    Catalogue catalogue = builtInCatalogue();
    catalogue.add(followerStrategy<Broadcaster>("broadcaster", ""));
    std::string workload;
    int agents = 0;
    int ticks = 0;
    unsigned threads = 0;
    while (std::cin >> workload >> agents >> ticks >> threads) {
        PhaseTimes phases;
        Run run(Scenario::parse(fmt::format(R"({{"ticks": {}, {}}})", ticks + 1, keysOf(workload, agents)),
                                catalogue),
                {.threads = threads, .phaseTimes = byPhase ? &phases : nullptr});
        // The first tick brings the agents in, which is loading.
        run.step();
        phases = {};
        const auto began = std::chrono::steady_clock::now();
        play(run);
        const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - began;
        const double figure = figureOf(workload, run.result());
        rusage usage{};
        getrusage(RUSAGE_SELF, &usage);
        std::cout << fmt::format("{} {} {} {}", seconds.count(), figure, run.fingerprint(),
                                 usage.ru_maxrss / 1024);
        for (std::size_t phase = 0; byPhase && phase < phases.spent.size(); ++phase) {
            std::cout << fmt::format(" {} {}", PhaseTimes::names[phase],
                                     std::chrono::duration<double>(phases.spent[phase]).count());
        }
        std::cout << '\n' << std::flush;
    }
}

} // namespace

int main(int count, char** /*arguments*/) {
    try {
        serve(count > 1);
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
