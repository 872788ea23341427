#include "gui/panels/sweep/run_table.hpp"

#include "gui/widgets/theme/theme.hpp"
#include "gui/widgets/theme/words.hpp"

namespace antenna::gui {
namespace {

/// The columns after those of the varied paths.
enum RunColumn { SeedColumn, MetricColumn, FingerprintColumn, RunColumns };

} // namespace

void RunTable::setResults(const Results* results) {
    beginResetModel();
    results_ = results;
    runs_.clear();
    if (results) {
        std::ranges::transform(results->runs(), std::back_inserter(runs_),
                               [](const auto& run) { return run.first; });
        std::ranges::transform(results->failures(), std::back_inserter(runs_),
                               [](const auto& run) { return run.first; });
        std::ranges::sort(runs_);
    }
    endResetModel();
}

void RunTable::setMetric(std::string metric) {
    metric_ = std::move(metric);
    const int column = columnCount({}) - RunColumns + MetricColumn;
    emit headerDataChanged(Qt::Horizontal, column, column);
    if (!runs_.empty()) {
        emit dataChanged(index(0, column), index(rowCount({}) - 1, column));
    }
}

int RunTable::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(runs_.size());
}

int RunTable::columnCount(const QModelIndex& /*parent*/) const {
    return results_ ? static_cast<int>(results_->plan().axes.size()) + RunColumns : 0;
}

QVariant RunTable::data(const QModelIndex& index, int role) const {
    const RunKey run = runs_[static_cast<std::size_t>(index.row())];
    const auto column = static_cast<std::size_t>(index.column());
    switch (role) {
    case Qt::DisplayRole:
        return text(run, column);
    case Qt::ToolTipRole:
        return plainTip(text(run, column));
    case Qt::ForegroundRole:
        return results_->failures().contains(run) ? theme().under : QVariant();
    default:
        return {};
    }
}

QVariant RunTable::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole || !results_) {
        return {};
    }
    QStringList titles;
    for (const antenna::Axis& axis : results_->plan().axes) {
        titles.push_back(qt(axis.path));
    }
    return (titles << "seed" << qt(metric_) << "fingerprint").value(section);
}

QString RunTable::text(RunKey run, std::size_t column) const {
    const SweepPlan& plan = results_->plan();
    if (column < plan.axes.size()) {
        return qt(plan.label(column, run.combination));
    }
    const auto failure = results_->failures().find(run);
    const bool failed = failure != results_->failures().end();
    switch (column - plan.axes.size()) {
    case SeedColumn:
        return QString::number(run.seed);
    case MetricColumn: {
        const std::optional<double> value = results_->value(run, metric_);
        return failed  ? tr("failed")
               : value ? shortNumber(*value, std::abs(*value) < 1000 ? 4 : 12)
                       : QString();
    }
    default:
        return qt(failed ? failure->second : results_->runs().at(run).fingerprint);
    }
}

} // namespace antenna::gui
