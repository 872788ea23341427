#pragma once

#include "core/base/declaration.hpp"

namespace antenna {

struct FadingSettings {
    double exponent = 3;
    /// These two are in dB.
    double shadowing = 4;
    double wallLoss = 0;
    int coherence = 10;

    void declare(Declaration& keys);
};

/// The defaults are 802.11a's. Times are in seconds.
struct ChannelSettings {
    double tickSeconds = 0.1;
    double bitrate = 6e6;
    double slot = 9e-6;
    double preamble = 20e-6;
    int overhead = 20;
    double lifetime = 0.5;

    void declare(Declaration& keys);
};

struct NetworkSettings {
    int latency = 1;
    int jitter = 0;
    double loss = 0;
    std::optional<double> burst = std::nullopt;
    std::optional<double> budget = std::nullopt;
    std::optional<double> budgetDepth = std::nullopt;
    std::optional<FadingSettings> fading = std::nullopt;
    std::optional<ChannelSettings> channel = std::nullopt;

    void declare(Declaration& keys);
};

} // namespace antenna
