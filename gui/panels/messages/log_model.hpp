#pragma once

#include "gui/panels/messages/log_index.hpp"
#include "gui/session/worker_thread.hpp"

#include <QAbstractTableModel>

namespace antenna::gui {

/// As in "out of range".
QString wordsFor(Outcome outcome);
/// As in "doNotFollow from T3 to F7, sent at 801, lost".
QString describeRow(const LogRow& row, const RunInfo& info);

/// A filtered message log as a table. The log is searched on another thread, and rows arrive as they are
/// found.
class LogModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { Sent, Number, Type, From, To, Result, Columns };

    explicit LogModel(QObject* parent = nullptr);

    /// The history may be null. Call catchUp() to fill the table.
    void setSource(std::shared_ptr<const History> history, const LogFilter& filter);
    /// Takes in what the history has gained, lost or settled since the last call.
    void catchUp();
    /// Rows sent on this tick stand out, and later ones are faint.
    void setShownTick(Tick tick) { shownTick_ = tick; }

    const LogIndex& rows() const { return index_; }
    bool searching() const { return task_.running(); }
    bool overflowed() const { return index_.size() >= LogIndex::mostRows; }

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : rowCount_; }
    int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : Columns; }
    QVariant data(const QModelIndex& cell, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

signals:
    /// Rows have come or gone, or a search has ended.
    void updated();
    /// Comes before views hear of it.
    void aboutToDropRows();
    void failed(const QString& message);

private:
    void search(TickRange ticks);
    void take(Tick from, std::vector<LogIndex::Page> pages);
    void dropBefore(Tick tick);

    LogIndex index_;
    /// What views have been told, which trails the index only while they are being told.
    int rowCount_ = 0;
    std::shared_ptr<const RunInfo> info_;
    Tick shownTick_ = -1;

    /// The history as the last search found it.
    Tick searchedTo_ = -1;
    std::uint64_t revision_ = 0;
    std::shared_ptr<const Ending> ending_;
    bool behind_ = false;
    BackgroundTask task_;
};

} // namespace antenna::gui
