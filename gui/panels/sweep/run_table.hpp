#pragma once

#include "core/experiment/results.hpp"

#include <QAbstractTableModel>

namespace antenna::gui {

/// A row for each run of a sweep that has ended: the varied values, the seed, one metric and the fingerprint.
class RunTable : public QAbstractTableModel {
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    /// They must last until the next call.
    void setResults(const Results* results);
    void setMetric(std::string metric);
    const std::vector<RunKey>& runs() const { return runs_; }

    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex& parent) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QString text(RunKey run, std::size_t column) const;

    const Results* results_ = nullptr;
    std::string metric_;
    std::vector<RunKey> runs_;
};

} // namespace antenna::gui
