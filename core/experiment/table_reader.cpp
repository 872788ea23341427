#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/experiment/tables.hpp"
#include "core/record/csv.hpp"
#include "core/tracks/rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace antenna {
namespace {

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
    SweepTable(std::string_view text, std::string source, const Plan& plan, const std::string& afterSeed)
        : text_(text), source_(std::move(source)), plan_(&plan) {
        std::vector<std::string> expected;
        for (const Axis& axis : plan.axes) {
            expected.push_back(axis.path);
            auto& choices = choices_.emplace_back();
            for (std::size_t i = 0; i < axis.values.size(); ++i) {
                choices.emplace(fieldsOfLine(axis.field(i)).front(), i);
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
    const Plan* plan_;
    /// For each axis, the index of each value's field.
    std::vector<std::map<std::string, std::size_t>> choices_;
    std::vector<std::string> header_;
    std::vector<std::string> fields_;
    std::size_t line_ = 0;
};

} // namespace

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
