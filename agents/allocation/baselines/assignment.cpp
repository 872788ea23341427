#include "agents/allocation/baselines/assignment.hpp"

#include <lemon/network_simplex.h>
#include <lemon/static_graph.h>

namespace antenna::baselines {
namespace {

using Graph = lemon::StaticDigraph;
using Simplex = lemon::NetworkSimplex<Graph, int, std::int64_t>;

/// The simplex needs whole costs: the longest distance becomes this.
constexpr double greatestCost = 1e9;

/// A map from arcs or nodes that reads a vector, and so needs no storage of its own.
template <class Item, class Number>
struct ByIndex {
    using Key = Item;
    using Value = Number;
    const std::vector<Number>& values;
    Number operator[](Item item) const { return values[Graph::index(item)]; }
};

/// One unit flows from each follower to the sink, through a target or, for a surplus, through `idle`.
struct Flow {
    std::vector<std::pair<int, int>> arcs;
    std::vector<double> lengths;
    std::vector<std::int64_t> costs;
    std::vector<int> limits;
    std::vector<int> supplies;

    void addArc(int from, int to, double distance, int limit) {
        arcs.emplace_back(from, to);
        lengths.push_back(distance);
        limits.push_back(limit);
    }

    void lay(std::span<const Vec2> followers, std::span<const Sighted> targets, Distance distance) {
        const auto team = static_cast<int>(followers.size());
        const int idle = team + static_cast<int>(targets.size());
        const int sink = idle + 1;
        const int least = followers.size() >= targets.size() ? 1 : 0;
        arcs.clear();
        lengths.clear();
        limits.clear();
        for (int follower = 0; follower < team; ++follower) {
            int node = team;
            for (const Sighted& target : targets) {
                addArc(follower, node++, distance(followers[follower], target.position), 1);
            }
            addArc(follower, idle, 0, 1);
        }
        supplies.assign(team, 1);
        int places = 0;
        for (const Sighted& target : targets) {
            addArc(static_cast<int>(supplies.size()), sink, 0, target.k - least);
            supplies.push_back(-least);
            places += std::min(target.k, team - places);
        }
        supplies.push_back(places - team);
        supplies.push_back(least * static_cast<int>(targets.size()) - places);

        const double longest = std::ranges::max(lengths);
        costs.resize(lengths.size());
        std::ranges::transform(lengths, costs.begin(), [&](double size) {
            return longest > 0 ? static_cast<std::int64_t>(size / longest * greatestCost) : 0;
        });
    }
};

} // namespace

void assign(std::span<const Vec2> followers, std::span<const Sighted> targets, Distance distance,
            std::vector<int>& targetOf) {
    targetOf.assign(followers.size(), -1);
    if (followers.empty() || targets.empty()) {
        return;
    }
    thread_local Flow flow;
    thread_local Graph graph;
    thread_local Simplex simplex(graph);
    flow.lay(followers, targets, distance);
    graph.build(static_cast<int>(flow.supplies.size()), flow.arcs.begin(), flow.arcs.end());
    simplex.reset()
        .costMap(ByIndex<Graph::Arc, std::int64_t>{flow.costs})
        .upperMap(ByIndex<Graph::Arc, int>{flow.limits})
        .supplyMap(ByIndex<Graph::Node, int>{flow.supplies})
        .run();
    int arc = 0;
    for (int& choice : targetOf) {
        for (int target = 0; target < std::ssize(targets); ++target) {
            choice = simplex.flow(Graph::arc(arc++)) > 0 ? target : choice;
        }
        ++arc;
    }
}

} // namespace antenna::baselines
