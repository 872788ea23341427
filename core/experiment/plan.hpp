#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace antenna {

/// One thing that an experiment varies.
struct Axis {
    /// The path that stands for the strategy of every follower group.
    static constexpr std::string_view strategy = "strategy";
    static constexpr std::size_t mostValues = 100'000;

    /// As `--set` takes it.
    std::string path;
    /// In the order given. Each is JSON, or else a string.
    std::vector<std::string> values;
    /// The places, among the varied strategies, of those that lack this key.
    std::set<std::size_t> notFor = {};

    /// Reads "PATH=A,B,C", where any item may be a range such as 8:32:4. Throws InputError.
    static Axis parse(std::string_view text);
    /// The same for the list alone. `source` is what errors call its origin.
    static Axis fromList(std::string path, std::string_view list, const std::string& source);
    /// The same for values that are apart already.
    static Axis of(std::string path, std::vector<std::string> values, const std::string& source);

    /// A value as people read it: a JSON string loses its quotes. It is a user's text, never markup.
    std::string label(std::size_t index) const;
    /// Nothing unless the value is a number.
    std::optional<double> number(std::size_t index) const;
    /// A value as a CSV field. No two of an axis are alike.
    std::string field(std::size_t index) const;

    friend bool operator==(const Axis&, const Axis&) = default;
};

/// Consecutive seeds.
struct Seeds {
    std::uint64_t first = 1;
    std::uint64_t count = 1;

    /// Reads "N", for 1 to N, or "FIRST:LAST". Throws InputError.
    static Seeds parse(std::string_view text);
    static Seeds between(std::uint64_t first, std::uint64_t last);

    std::uint64_t last() const { return first + count - 1; }
    bool contains(std::uint64_t seed) const { return seed >= first && seed <= last(); }
    /// As in "seeds 1 to 20".
    std::string text() const;

    friend bool operator==(const Seeds&, const Seeds&) = default;
};

/// Names one run of an experiment. Tables are in this order.
struct RunKey {
    std::size_t combination = 0;
    std::uint64_t seed = 1;

    friend bool operator==(const RunKey&, const RunKey&) = default;
    friend auto operator<=>(const RunKey&, const RunKey&) = default;
};

/// One of several even shares of an experiment's runs, counted from 1.
struct Shard {
    std::uint64_t number = 1;
    std::uint64_t of = 1;

    /// Reads "I/N". Throws InputError.
    static Shard parse(std::string_view text);
    std::string text() const;

    friend bool operator==(const Shard&, const Shard&) = default;
};

/// Which runs make up an experiment: every combination of the axes' values, with every seed.
/// Combinations count from 0, the last axis changing fastest. With no axis there is one.
struct SweepPlan {
    static constexpr std::uint64_t mostRuns = 10'000'000;

    std::vector<Axis> axes;
    Seeds seeds;

    /// Throws InputError if it is too large, or varies the seed, or one path twice.
    void check() const;

    std::size_t combinations() const;
    /// For each axis, the index of its value in that combination.
    std::vector<std::size_t> choicesOf(std::size_t combination) const;
    std::size_t combinationOf(std::span<const std::size_t> choices) const;
    /// The axis that varies the followers' strategy, if there is one.
    std::optional<std::size_t> strategyAxis() const;
    /// False if the combination's strategy lacks the axis's key.
    bool applies(std::size_t axis, std::span<const std::size_t> choices) const;
    /// Combinations that differ only in such keys are run once, as this one.
    std::size_t runAs(std::size_t combination) const;
    /// The axis's value as people read it, or empty if it does not apply.
    std::string label(std::size_t axis, std::size_t combination) const;

    /// In order. Shards are dealt runs in turn, so each gets its part of the slow combinations.
    std::vector<RunKey> runs(Shard shard = {}) const;
    /// Those that the shard has a run of, rising.
    std::vector<std::size_t> combinationsIn(Shard shard) const;
    /// The number of the shard that a run falls to.
    std::uint64_t shardOf(RunKey run, std::uint64_t shards) const;

    /// As in "followers.0.count=8, network.loss=0.1". Empty with no axis.
    std::string describe(std::size_t combination) const;
    /// The same, followed by ", seed 3".
    std::string describe(RunKey run) const;
};

} // namespace antenna
