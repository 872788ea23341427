#include "core/experiment/plan.hpp"

#include "core/base/csv.hpp"
#include "core/base/error.hpp"
#include "core/base/json.hpp"
#include "core/base/text.hpp"
#include "core/base/text_file.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <set>

namespace antenna {
namespace {

/// Splits at the commas that are outside JSON's brackets and strings.
std::vector<std::string_view> itemsOfList(std::string_view list) {
    std::vector<std::string_view> items;
    std::size_t begin = 0;
    int depth = 0;
    bool inString = false;
    for (std::size_t at = 0; at < list.size(); ++at) {
        const char letter = list[at];
        if (inString) {
            at += letter == '\\' ? 1 : 0;
            inString = letter != '"';
        } else if (letter == ',' && depth == 0) {
            items.push_back(trimmed(list.substr(begin, at - begin)));
            begin = at + 1;
        } else if (depth > 0 || trimmed(list.substr(begin, at - begin)).empty()) {
            inString = letter == '"';
            depth += letter == '[' || letter == '{' ? 1 : 0;
            depth -= depth > 0 && (letter == ']' || letter == '}') ? 1 : 0;
        }
    }
    if (inString || depth > 0) {
        throw InputError(fmt::format("{} has a {} that is never closed", inQuotes(list.substr(begin)),
                                     inString ? "quote" : "bracket"));
    }
    items.push_back(trimmed(list.substr(begin)));
    return items;
}

/// The numbers of "FROM:TO" or "FROM:TO:STEP". None for any other text.
std::vector<double> partsOfRange(std::string_view item) {
    std::vector<double> parts;
    for (std::size_t begin = 0; begin <= item.size();) {
        const std::size_t end = std::min(item.find(':', begin), item.size());
        const auto number = parseNumber(item.substr(begin, end - begin));
        if (!number) {
            return {};
        }
        parts.push_back(*number);
        begin = end + 1;
    }
    return parts.size() == 2 || parts.size() == 3 ? parts : std::vector<double>{};
}

/// Counts in whole units of the last decimal place, so that 0:1:0.1 holds 0.3 and ends on 1.
void appendRange(std::string_view item, const std::vector<double>& parts, std::vector<std::string>& values) {
    double scale = 1;
    const auto isWhole = [&](double part) { return std::round(part * scale) / scale == part; };
    while (scale < 1e15 && !std::ranges::all_of(parts, isWhole)) {
        scale *= 10;
    }
    const double from = std::round(parts[0] * scale);
    const double to = std::round(parts[1] * scale);
    const double step = parts.size() == 3 ? std::round(parts[2] * scale) : scale;
    const double steps = std::floor((to - from) / step);
    if (step == 0 || !(steps >= 0)) {
        throw InputError(fmt::format("{} never reaches its end; a range is FROM:TO:STEP", inQuotes(item)));
    }
    if (steps + static_cast<double>(values.size()) >= Axis::mostValues) {
        throw InputError(
            fmt::format("{} gives more than {}", inQuotes(item), counted(Axis::mostValues, "value")));
    }
    for (int i = 0; i <= static_cast<int>(steps); ++i) {
        values.push_back(fmt::format("{}", (from + i * step) / scale + 0.0));
    }
}

std::optional<std::pair<std::uint64_t, std::uint64_t>> wholePair(std::string_view text, char between) {
    const std::size_t at = text.find(between);
    if (at == std::string_view::npos) {
        return std::nullopt;
    }
    const auto first = parseUnsigned(text.substr(0, at));
    const auto second = parseUnsigned(text.substr(at + 1));
    return first && second ? std::optional(std::pair(*first, *second)) : std::nullopt;
}

} // namespace

Axis Axis::parse(std::string_view text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos || trimmed(text.substr(0, equals)).empty()) {
        throw InputError(
            Problem{.source = "--vary",
                    .text = inQuotes(text) + " is not PATH=VALUES, as in followers.0.count=8,16,24"});
    }
    return fromList(std::string(trimmed(text.substr(0, equals))), text.substr(equals + 1), "--vary");
}

Axis Axis::fromList(std::string path, std::string_view list, const std::string& source) {
    std::vector<std::string> values;
    try {
        for (const std::string_view item : itemsOfList(list)) {
            if (const std::vector<double> parts = partsOfRange(item); !parts.empty()) {
                appendRange(item, parts, values);
            } else {
                values.emplace_back(item);
            }
        }
    } catch (const InputError& error) {
        throw InputError(Problem{.source = source, .path = path, .text = error.what()});
    }
    return of(std::move(path), std::move(values), source);
}

Axis Axis::of(std::string path, std::vector<std::string> values, const std::string& source) {
    Axis axis{std::move(path), std::move(values)};
    const auto refuse = [&](std::string text) {
        throw InputError(Problem{source, 0, axis.path, std::move(text)});
    };
    if (axis.values.empty() || std::ranges::count(axis.values, "") > 0) {
        refuse("a value is missing; separate values with single commas");
    }
    std::set<std::string> fields;
    for (std::size_t i = 0; i < axis.values.size(); ++i) {
        const std::string label = axis.label(i);
        if (std::ranges::any_of(label, [](unsigned char letter) { return letter < ' '; }) ||
            decodeText(label) != label) {
            refuse(inQuotes(label) + " must be one line of UTF-8 text");
        }
        if (!fields.insert(axis.field(i)).second) {
            refuse(inQuotes(label) + " is given twice");
        }
    }
    return axis;
}

std::string Axis::label(std::size_t index) const {
    const std::string& value = values[index];
    if (value.starts_with('"')) {
        if (const Json text = Json::parse(value, nullptr, false); text.is_string()) {
            return text.get<std::string>();
        }
    }
    return value;
}

std::optional<double> Axis::number(std::size_t index) const {
    return parseNumber(values[index]);
}

std::string Axis::field(std::size_t index) const {
    const std::optional<double> value = number(index);
    return value ? csvNumber(*value) : csvText(label(index));
}

Seeds Seeds::parse(std::string_view text) {
    const auto count = parseUnsigned(text);
    const auto ends = count ? std::pair(std::uint64_t{1}, *count) : wholePair(text, ':');
    if (!ends || ends->second < ends->first || ends->second - ends->first >= SweepPlan::mostRuns) {
        throw InputError(Problem{.source = "--seeds",
                                 .text = fmt::format("{} is not a count from 1 to {}, or FIRST:LAST",
                                                     inQuotes(text), withCommas(SweepPlan::mostRuns))});
    }
    return {ends->first, ends->second - ends->first + 1};
}

Seeds Seeds::between(std::uint64_t first, std::uint64_t last) {
    if (last < first || last - first >= SweepPlan::mostRuns) {
        throw InputError(fmt::format("there must be from 1 to {}", counted(SweepPlan::mostRuns, "seed")));
    }
    return {first, last - first + 1};
}

std::string Seeds::text() const {
    return count == 1 ? fmt::format("seed {}", first) : fmt::format("seeds {} to {}", first, last());
}

Shard Shard::parse(std::string_view text) {
    const auto parts = wholePair(text, '/');
    if (!parts || parts->first < 1 || parts->first > parts->second) {
        throw InputError(Problem{.source = "--shard",
                                 .text = inQuotes(text) + " is not I/N with I from 1 to N, as in 1/4"});
    }
    return {parts->first, parts->second};
}

std::string Shard::text() const {
    return fmt::format("{}/{}", number, of);
}

void SweepPlan::check() const {
    std::set<std::string_view> paths;
    double size = 1;
    for (const Axis& axis : axes) {
        const auto refuse = [&](const char* text) {
            throw InputError(Problem{.source = "--vary", .path = axis.path, .text = text});
        };
        if (axis.path == "seed") {
            refuse("choose seeds with --seeds N, or --seeds FIRST:LAST");
        }
        if (axis.values.empty()) {
            refuse("has no values");
        }
        if (!paths.insert(axis.path).second) {
            refuse("is varied twice; give all of its values in one list");
        }
        size *= static_cast<double>(axis.values.size());
    }
    if (size > Axis::mostValues || size * static_cast<double>(seeds.count) > mostRuns) {
        throw InputError(fmt::format("an experiment may have at most {} and {}",
                                     counted(Axis::mostValues, "combination"), counted(mostRuns, "run")));
    }
}

std::size_t SweepPlan::combinations() const {
    std::size_t count = 1;
    for (const Axis& axis : axes) {
        count *= axis.values.size();
    }
    return count;
}

std::vector<std::size_t> SweepPlan::choicesOf(std::size_t combination) const {
    std::vector<std::size_t> choices(axes.size());
    for (std::size_t axis = axes.size(); axis-- > 0;) {
        choices[axis] = combination % axes[axis].values.size();
        combination /= axes[axis].values.size();
    }
    return choices;
}

std::size_t SweepPlan::combinationOf(std::span<const std::size_t> choices) const {
    std::size_t combination = 0;
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        combination = combination * axes[axis].values.size() + choices[axis];
    }
    return combination;
}

std::optional<std::size_t> SweepPlan::strategyAxis() const {
    const auto found = std::ranges::find_if(axes, [](const Axis& axis) {
        return axis.path == Axis::strategy ||
               (axis.path.starts_with("followers.") && axis.path.ends_with(".strategy"));
    });
    return found == axes.end() ? std::nullopt : std::optional<std::size_t>(found - axes.begin());
}

bool SweepPlan::applies(std::size_t axis, std::span<const std::size_t> choices) const {
    return axes[axis].notFor.empty() || !axes[axis].notFor.contains(choices[strategyAxis().value_or(axis)]);
}

std::size_t SweepPlan::runAs(std::size_t combination) const {
    std::vector<std::size_t> choices = choicesOf(combination);
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        choices[axis] = applies(axis, choices) ? choices[axis] : 0;
    }
    return combinationOf(choices);
}

std::string SweepPlan::label(std::size_t axis, std::size_t combination) const {
    const std::vector<std::size_t> choices = choicesOf(combination);
    return applies(axis, choices) ? axes[axis].label(choices[axis]) : "";
}

std::vector<RunKey> SweepPlan::runs(Shard shard) const {
    std::vector<RunKey> runs;
    const std::uint64_t total = combinations() * seeds.count;
    for (std::uint64_t run = shard.number - 1; run < total; run += std::min(shard.of, total)) {
        if (const std::size_t combination = run / seeds.count; runAs(combination) == combination) {
            runs.push_back({combination, seeds.first + run % seeds.count});
        }
    }
    return runs;
}

std::vector<std::size_t> SweepPlan::combinationsIn(Shard shard) const {
    std::vector<std::size_t> found;
    for (const RunKey run : runs(shard)) {
        if (found.empty() || found.back() != run.combination) {
            found.push_back(run.combination);
        }
    }
    return found;
}

std::uint64_t SweepPlan::shardOf(RunKey run, std::uint64_t shards) const {
    return (run.combination * seeds.count + (run.seed - seeds.first)) % shards + 1;
}

std::string SweepPlan::describe(std::size_t combination) const {
    std::string text;
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        if (applies(axis, choicesOf(combination))) {
            text +=
                fmt::format("{}{}={}", text.empty() ? "" : ", ", axes[axis].path, label(axis, combination));
        }
    }
    return text;
}

std::string SweepPlan::describe(RunKey run) const {
    return fmt::format("{}{}seed {}", describe(run.combination), axes.empty() ? "" : ", ", run.seed);
}

} // namespace antenna
