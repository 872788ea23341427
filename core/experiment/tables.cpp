#include "core/experiment/tables.hpp"

#include "core/base/csv.hpp"
#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/base/text_file.hpp"
#include "core/experiment/sweep_folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace antenna {
namespace {

std::string pathFields(const SweepPlan& plan) {
    std::string fields;
    for (const Axis& axis : plan.axes) {
        fields += csvText(axis.path) + ",";
    }
    return fields;
}

/// A key that the combination's strategy lacks is left empty, unless that of the one `beside` it has it.
std::string valueFields(const SweepPlan& plan, std::size_t combination,
                        std::optional<std::size_t> beside = {}) {
    const std::vector<std::size_t> choices = plan.choicesOf(combination);
    std::string fields;
    for (std::size_t axis = 0; axis < choices.size(); ++axis) {
        const bool applies =
            plan.applies(axis, choices) || (beside && plan.applies(axis, plan.choicesOf(*beside)));
        fields += (applies ? plan.axes[axis].field(choices[axis]) : "") + ",";
    }
    return fields;
}

std::string nextField(std::optional<double> value) {
    return value ? "," + csvNumber(*value) : ",";
}

std::string onOneLine(const std::string& text) {
    std::string line;
    for (const char letter : decodeText(text)) {
        line += letter == '\n' ? " | " : std::string(1, letter == '\0' ? ' ' : letter);
    }
    return line;
}

std::vector<std::string> fieldsOfLine(std::string_view line) {
    TableRow row;
    row.split(line, ',');
    return {row.fields().begin(), row.fields().end()};
}

/// Takes off the apostrophe that csvText puts before a would-be formula.
std::string unguarded(const std::string& field) {
    const bool guarded = field.starts_with('\'') && fieldsOfLine(csvText(field.substr(1))).front() == field;
    return guarded ? field.substr(1) : field;
}

/// Reads a table whose columns are the varied paths, `seed`, one of a given name, and then any.
class SweepTable {
public:
    SweepTable(std::string_view text, std::string source, const SweepPlan& plan, const std::string& afterSeed)
        : text_(text), source_(std::move(source)), plan_(&plan) {
        std::vector<std::string> expected;
        for (const Axis& axis : plan.axes) {
            expected.push_back(axis.path);
            auto& choices = choices_.emplace_back();
            for (std::size_t i = 0; i < axis.values.size(); ++i) {
                choices.emplace(fieldsOfLine(axis.field(i)).front(), i);
            }
            if (!axis.notFor.empty()) {
                choices.emplace("", 0);
            }
        }
        expected.insert(expected.end(), {"seed", afterSeed});
        if (!nextLine()) {
            return;
        }
        std::ranges::transform(fields_, std::back_inserter(header_), unguarded);
        for (std::size_t column = 0; column < expected.size(); ++column) {
            if (column >= header_.size() || header_[column] != expected[column]) {
                refuse(fmt::format("column {} must be {}, with commas between columns", column + 1,
                                   inQuotes(expected[column])));
            }
        }
        std::set<std::string> metrics{""};
        for (std::size_t column = expected.size(); column < header_.size(); ++column) {
            if (!metrics.insert(header_[column]).second) {
                refuse(fmt::format("column {} has no name of its own", column + 1));
            }
        }
    }

    bool nextRow() {
        if (!nextLine()) {
            return false;
        }
        if (fields_.size() != header_.size()) {
            refuse(fmt::format("has {}, but the header has {}", counted(fields_.size(), "field"),
                               header_.size()));
        }
        return true;
    }

    RunKey run() const {
        std::vector<std::size_t> choices;
        for (std::size_t axis = 0; axis < choices_.size(); ++axis) {
            auto found = choices_[axis].find(fields_[axis]);
            if (const auto number = parseNumber(fields_[axis]); number && found == choices_[axis].end()) {
                found = choices_[axis].find(csvNumber(*number));
            }
            if (found == choices_[axis].end()) {
                refuse(fmt::format("{} is not one of this sweep's values of {}", inQuotes(fields_[axis]),
                                   header_[axis]));
            }
            choices.push_back(found->second);
        }
        const std::string& field = fields_[choices.size()];
        const auto seed = parseUnsigned(field);
        if (!seed || !plan_->seeds.contains(*seed)) {
            refuse(fmt::format("{} is not among this sweep's {}", inQuotes(field), plan_->seeds.text()));
        }
        for (std::size_t axis = 0; axis < choices.size(); ++axis) {
            if (!plan_->axes[axis].notFor.empty() && plan_->applies(axis, choices) == fields_[axis].empty()) {
                refuse(header_[axis] + " must be empty just where the strategy lacks that key");
            }
        }
        return {plan_->combinationOf(choices), *seed};
    }

    std::size_t line() const { return line_; }
    std::string afterSeed() const { return unguarded(fields_[choices_.size() + 1]); }

    std::vector<Metric> metrics() const {
        std::vector<Metric> metrics;
        for (std::size_t column = choices_.size() + 2; column < header_.size(); ++column) {
            const auto value = parseNumber(fields_[column]);
            if (!value && !fields_[column].empty()) {
                refuse(fmt::format("{} is {}, not a number", header_[column], inQuotes(fields_[column])));
            }
            metrics.push_back({header_[column], value});
        }
        return metrics;
    }

    [[noreturn]] void refuse(const std::string& cause) const {
        throw InputError(
            Problem{.source = source_, .line = line_, .text = cause + "; it is not as the sweep wrote it"});
    }

private:
    bool nextLine() {
        for (std::size_t end = 0; (end = text_.find('\n')) != std::string_view::npos;) {
            fields_ = fieldsOfLine(text_.substr(0, end));
            text_.remove_prefix(end + 1);
            ++line_;
            if (std::ranges::any_of(fields_,
                                    [](const std::string& field) { return !trimmed(field).empty(); })) {
                return true;
            }
        }
        return false;
    }

    std::string_view text_;
    std::string source_;
    const SweepPlan* plan_;
    /// For each axis, the index of each value's field.
    std::vector<std::map<std::string, std::size_t>> choices_;
    std::vector<std::string> header_;
    std::vector<std::string> fields_;
    std::size_t line_ = 0;
};

std::string estimatesHeader(const Results& results) {
    std::string header = pathFields(results.plan()) + "runs";
    for (const std::string& metric : results.metrics()) {
        for (const char* suffix : {"_mean", "_low", "_high"}) {
            header += "," + csvText(metric + suffix);
        }
    }
    return header + "\n";
}

std::string estimateFields(const Results& results, std::size_t runs, const auto& estimateOf) {
    std::string fields = std::to_string(runs);
    for (const std::string& metric : results.metrics()) {
        const Estimate estimate = estimateOf(metric);
        fields += nextField(estimate.mean) + nextField(estimate.low) + nextField(estimate.high);
    }
    return fields + "\n";
}

std::string summaryTable(const Results& results, Shard shard) {
    std::string table = estimatesHeader(results);
    for (const std::size_t combination : results.plan().combinationsIn(shard)) {
        table += valueFields(results.plan(), combination) +
                 estimateFields(results, results.seedsOf(combination).size(), [&](const std::string& metric) {
                     return results.summary(combination, metric);
                 });
    }
    return table;
}

std::string differencesTable(const Results& results, std::size_t strategyAxis) {
    const SweepPlan& plan = results.plan();
    std::string table = estimatesHeader(results);
    std::set<std::pair<std::size_t, std::size_t>> done;
    for (std::size_t combination = 0; combination < plan.combinations(); ++combination) {
        std::vector<std::size_t> choices = plan.choicesOf(combination);
        choices[strategyAxis] = 0;
        const std::size_t baseline = plan.combinationOf(choices);
        if (baseline == combination || !done.emplace(plan.runAs(combination), plan.runAs(baseline)).second) {
            continue;
        }
        std::vector<std::uint64_t> paired;
        std::ranges::set_intersection(results.seedsOf(combination), results.seedsOf(baseline),
                                      std::back_inserter(paired));
        table += valueFields(plan, combination, baseline) +
                 estimateFields(results, paired.size(), [&](const std::string& metric) {
                     return results.pairedDifference(combination, baseline, metric);
                 });
    }
    return table;
}

} // namespace

std::string runsTable(const Results& results) {
    std::string table = pathFields(results.plan()) + "seed,fingerprint";
    for (const std::string& metric : results.metrics()) {
        table += "," + csvText(metric);
    }
    table += "\n";
    for (const auto& [run, row] : results.runs()) {
        table += runsRow(results, run);
    }
    return table;
}

std::string runsRow(const Results& results, RunKey run) {
    const Results::Row& row = results.runs().at(run);
    std::string line = fmt::format("{}{},{}", valueFields(results.plan(), run.combination), run.seed,
                                   csvText(row.fingerprint));
    for (const std::optional<double> value : row.values) {
        line += nextField(value);
    }
    return line + "\n";
}

std::string failuresTable(const Results& results) {
    std::string table = pathFields(results.plan()) + "seed,error\n";
    for (const auto& [run, error] : results.failures()) {
        table += failuresRow(results, run);
    }
    return table;
}

std::string failuresRow(const Results& results, RunKey run) {
    return fmt::format("{}{},{}\n", valueFields(results.plan(), run.combination), run.seed,
                       csvText(onOneLine(results.failures().at(run))));
}

std::map<std::string_view, std::string> derivedTables(const Results& results, Shard shard) {
    std::map<std::string_view, std::string> tables{{SweepFolder::summaryFile, summaryTable(results, shard)}};
    if (const auto axis = results.plan().strategyAxis(); axis && shard.of == 1) {
        tables[SweepFolder::differencesFile] = differencesTable(results, *axis);
    }
    return tables;
}

void readRunsTable(std::string_view text, const std::string& source, Results& results,
                   const std::function<bool(const RunResult&)>& isOwn) {
    for (SweepTable table(text, source, results.plan(), "fingerprint"); table.nextRow();) {
        const RunKey run = table.run();
        if (results.runs().contains(run)) {
            table.refuse("repeats the run with " + results.plan().describe(run));
        }
        const RunResult result{.key = run, .fingerprint = table.afterSeed(), .metrics = table.metrics()};
        if (isOwn && !isOwn(result)) {
            throw InputError(Problem{
                .source = source,
                .line = table.line(),
                .text =
                    fmt::format("is not what the run with {} gave: a figure or column has been changed, or "
                                "the row is another sweep's. Undo that, or take away the row or the file, "
                                "and the sweep does those runs again",
                                results.plan().describe(run))});
        }
        results.add(result);
    }
}

void readFailuresTable(std::string_view text, const std::string& source, Results& results) {
    for (SweepTable table(text, source, results.plan(), "error"); table.nextRow();) {
        results.add({.key = table.run(), .failure = table.afterSeed()});
    }
}

} // namespace antenna
