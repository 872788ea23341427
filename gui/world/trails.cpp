#include "gui/world/trails.hpp"

#include "core/base/error.hpp"

namespace antenna::gui {
namespace {

constexpr std::size_t mostTrailSteps = 60'000;
/// A bigger world's frames are too slow to fetch, so its trails run through those that were shown.
constexpr std::size_t mostAgentsFetched = 2'000;
constexpr std::size_t mostAgentsTrailed = 50'000;

/// Empty if the history has dropped the tick. The session reports a damaged one when asked to show it.
Positions positionsAt(const History& history, Tick tick) {
    try {
        const std::shared_ptr<const Frame> frame = history.frame(tick);
        return frame != nullptr ? positionsOf(*frame) : Positions();
    } catch (const InputError&) {
        return {};
    }
}

} // namespace

std::vector<const Positions*> Trails::behind(const Frame& now, const History& history, Tick length) {
    const std::size_t agents = now.bodies.size();
    const bool fetching = agents <= mostAgentsFetched;
    const TickRange wanted{std::max(0, now.tick - (fetching ? length : Layers::shortTrail)), now.tick};
    Tick stride = fetching ? 2 : 1;
    while (wanted.size() / stride > Layers::shortTrail + 1 &&
           static_cast<std::size_t>(wanted.size() / stride) * agents > mostTrailSteps) {
        stride *= 2;
    }
    std::erase_if(kept_,
                  [&](const auto& kept) { return !wanted.contains(kept.first) || kept.first % stride != 0; });
    if (agents <= mostAgentsTrailed && now.tick % stride == 0 && !kept_.contains(now.tick)) {
        kept_[now.tick] = positionsOf(now);
    }
    for (Tick tick = (wanted.first + stride - 1) / stride * stride; fetching && tick < now.tick;
         tick += stride) {
        if (!kept_.contains(tick)) {
            kept_[tick] = positionsAt(history, tick);
        }
    }
    std::vector<const Positions*> past;
    for (auto kept = kept_.rbegin(); kept != kept_.rend(); ++kept) {
        if (kept->first != now.tick) {
            past.push_back(&kept->second);
        }
    }
    return past;
}

} // namespace antenna::gui
