#include "core/network/propagation.hpp"

#include "core/base/hash.hpp"
#include "core/base/maths.hpp"
#include "core/space/noise.hpp"

#include <numbers>

namespace antenna {
namespace {

/// In standard deviations. Without a bound, anyone might hear anyone.
constexpr double greatestLuck = 3;

} // namespace

Propagation::Propagation(const NetworkSettings& settings, const World& world, std::uint64_t seed, Tick tick)
    : settings_(&settings), world_(&world), seed_(seed), tick_(tick) {
    if (settings.fading) {
        reach_ = maths::pow(10, greatestLuck * settings.fading->shadowing / (10 * settings.fading->exponent));
    }
}

bool Propagation::survivesFading(const Link& link, AgentId a, AgentId b) const {
    const FadingSettings& fading = *settings_->fading;
    if (link.path == Vec2{}) {
        return true;
    }
    const double squaredShare = link.radius * link.radius / squaredLength(link.path);
    double margin = 5 * fading.exponent * maths::log(squaredShare) / std::numbers::ln10;
    if (fading.shadowing > 0) {
        const auto [low, high] = std::minmax(a, b);
        const auto coherence = static_cast<std::uint64_t>(fading.coherence);
        const std::uint64_t phase = mixed(mixed(seed_, low), high) % coherence;
        const auto period = static_cast<Tick>((static_cast<std::uint64_t>(tick_) + phase) / coherence);
        Random random = Random::forPair(seed_, Purpose::Fading, low, high, period);
        margin += fading.shadowing * std::clamp(normalPair(random).x, -greatestLuck, greatestLuck);
    }
    // Walls are the dearest to count, so they are left until they could matter.
    return margin >= 0 && (fading.wallLoss == 0 ||
                           margin >= fading.wallLoss * world_->obstaclesEntered(link.from, link.path));
}

// A link is a two-state Markov chain. Put another way: now and then it is drawn afresh, and between those
// renewals it stays as it is, or (if outages are shorter than chance would make them) alternates. So only the
// last renewal matters. Time is cut into blocks that hold one on average, and searched backwards.
bool Propagation::isOut(AgentId a, AgentId b) const {
    const double loss = settings_->loss;
    if (!settings_->burst || loss == 0 || loss == 1) {
        return settings_->burst && loss == 1;
    }
    const double recovery = 1 / *settings_->burst;
    const double memory = 1 - recovery / (1 - loss);
    const double renewal = std::clamp(1 - std::abs(memory), 1e-9, 1 - 1e-9);
    const double drawnOut = memory >= 0 ? loss : (1 - recovery) / renewal;
    const double length = std::ceil(1 / renewal);
    const double logOfLasting = maths::log(1 - renewal);
    const auto [low, high] = std::minmax(a, b);
    for (auto block = static_cast<Tick>(tick_ / length);; --block) {
        Random random = Random::forPair(seed_, Purpose::Outage, low, high, block);
        const auto wait = [&] { return std::floor(maths::log(1 - random.uniform()) / logOfLasting); };
        const double end = std::min(tick_ + 1.0, (block + 1) * length);
        std::optional<bool> out;
        for (double at = block * length + wait(); at < end;) {
            const bool alternated = memory < 0 && std::fmod(tick_ - at, 2) == 1;
            out = random.chance(drawnOut) != alternated;
            at += 1 + wait();
        }
        if (out) {
            return *out;
        }
    }
}

} // namespace antenna
