#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>

namespace antenna {

/// Folds one value into a running hash. Quick rather than strong: it tells runs apart, no more.
inline std::uint64_t mixed(std::uint64_t hash, std::uint64_t value) {
    const std::uint64_t product = (hash ^ value) * 0x9E3779B97F4A7C15ULL;
    return product ^ (product >> 29U);
}

/// A hash of any bytes, by Fletcher's two sums, since a crowd's payloads all pass through it.
inline std::uint64_t hashOf(std::span<const std::byte> bytes) {
    std::uint64_t sum = bytes.size();
    std::uint64_t sumOfSums = 0;
    std::size_t at = 0;
#pragma GCC unroll 3
    for (std::uint64_t word = 0; at + sizeof word <= bytes.size(); at += sizeof word) {
        std::memcpy(&word, &bytes[at], sizeof word);
        sumOfSums += sum += word;
    }
    for (; at < bytes.size(); ++at) {
        sum = mixed(sum, static_cast<std::uint64_t>(bytes[at]));
    }
    return mixed(mixed(0, sum), sumOfSums);
}

inline std::uint64_t bitsOf(double value) {
    // Adding zero turns -0 into 0.
    return std::bit_cast<std::uint64_t>(value + 0.0);
}

} // namespace antenna
