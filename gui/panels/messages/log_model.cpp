#include "gui/panels/messages/log_model.hpp"

#include "gui/widgets/theme/theme.hpp"
#include "gui/widgets/theme/words.hpp"

#include <QElapsedTimer>

namespace antenna::gui {
namespace {

constexpr int deliveryIntervalMs = 120;

QString cellText(const LogRow& row, int column, const RunInfo& info) {
    switch (column) {
    case LogModel::Sent:
        return QString::number(row.sent);
    case LogModel::Number:
        return QStringLiteral("#%1").arg(row.message);
    case LogModel::Type:
        return row.type < info.messageTypes.size() ? qt(info.messageTypes[row.type]) : QString();
    case LogModel::From:
        return qt(info.names.of(row.from));
    case LogModel::To:
        return row.to == nobody ? QStringLiteral("\u2014") : qt(info.names.of(row.to));
    default:
        return row.read < 0 ? wordsFor(row.outcome) : QObject::tr("delivered at %1").arg(row.read);
    }
}

Qt::Alignment alignmentOf(int column) {
    return Qt::AlignVCenter | (column == LogModel::Sent ? Qt::AlignHCenter : Qt::AlignLeft);
}

/// The first tick on which a message that an ending leaves unsettled was sent.
Tick oldestUnsettled(const Ending* ending) {
    return ending == nullptr || ending->unsettled.empty()
               ? TickRange::all().last
               : std::ranges::min(ending->unsettled, {}, &Settlement::sent).sent;
}

} // namespace

QString wordsFor(Outcome outcome) {
    return qt(nameOf(outcome)).replace('_', ' ');
}

QString describeRow(const LogRow& row, const RunInfo& info) {
    return QObject::tr("%1 from %2%3, sent at %4, %5")
        .arg(cellText(row, LogModel::Type, info), cellText(row, LogModel::From, info),
             row.to == nobody ? QString() : QObject::tr(" to %1").arg(cellText(row, LogModel::To, info)),
             cellText(row, LogModel::Sent, info), cellText(row, LogModel::Result, info));
}

LogModel::LogModel(QObject* parent) : QAbstractTableModel(parent) {
    connect(&task_, &BackgroundTask::failed, this, &LogModel::failed);
    connect(&task_, &BackgroundTask::finished, this, [this] {
        if (std::exchange(behind_, false)) {
            catchUp();
        }
        emit updated();
    });
}

void LogModel::setSource(std::shared_ptr<const History> history, const LogFilter& filter) {
    task_.cancel();
    beginResetModel();
    revision_ = history ? history->revision() : 0;
    index_ = LogIndex(std::move(history), filter);
    rowCount_ = 0;
    searchedTo_ = -1;
    ending_ = nullptr;
    behind_ = false;
    endResetModel();
}

void LogModel::catchUp() {
    const std::shared_ptr<const History> history = index_.history();
    if (!history) {
        return;
    }
    if (history->revision() != revision_) {
        setSource(history, LogFilter(index_.filter()));
    }
    if (task_.running()) {
        behind_ = true;
        return;
    }

    std::optional<TimelineView> still = history->timeline();
    const TickRange held = history->ticks();
    const auto ending = history->ending();
    // New ticks settle older messages, whose pages must be counted again.
    const Tick unsure = std::min({searchedTo_ + 1 - (*still)->longestDelay, searchedTo_,
                                  oldestUnsettled(ending.get()), oldestUnsettled(ending_.get())});
    info_ = history->info();
    still.reset();

    dropBefore(held.first);
    if ((held.last != searchedTo_ || ending != ending_) && !overflowed()) {
        searchedTo_ = held.last;
        ending_ = ending;
        search({index_.startOfPage(std::max(unsure, held.first)), held.last});
    }
}

void LogModel::search(TickRange ticks) {
    LogFilter filter = index_.filter();
    filter.ticks = filter.ticks.within(ticks);
    task_.start(
        [this, history = index_.history(), filter, start = ticks.first,
         room = LogIndex::mostRows - index_.rowsBefore(ticks.first)](const BackgroundTask::Reply& reply) {
            std::vector<LogIndex::Page> found;
            Tick from = start;
            std::int64_t count = 0;
            QElapsedTimer sinceDelivery;
            sinceDelivery.start();
            const auto deliver = [&] {
                reply.post([this, from, pages = std::exchange(found, {})] { take(from, pages); });
            };

            forEachLogPage(*history, filter, [&](TickRange page, std::span<const LogRow> rows) {
                if (!rows.empty()) {
                    found.push_back(LogIndex::Page::of(page, rows));
                    count += std::ssize(rows);
                }
                if (sinceDelivery.hasExpired(deliveryIntervalMs)) {
                    deliver();
                    from = page.last + 1;
                    sinceDelivery.restart();
                }
                return !reply.cancelled() && count < room;
            });
            deliver();
        });
}

void LogModel::take(Tick from, std::vector<LogIndex::Page> pages) {
    const int kept = index_.rowsBefore(from);
    info_ = index_.history()->info();
    index_.replaceFrom(from, std::move(pages));

    const int recounted = std::min(rowCount_, index_.size());
    if (index_.size() > rowCount_) {
        beginInsertRows({}, rowCount_, index_.size() - 1);
        rowCount_ = index_.size();
        endInsertRows();
    } else if (index_.size() < rowCount_) {
        emit aboutToDropRows();
        beginRemoveRows({}, index_.size(), rowCount_ - 1);
        rowCount_ = index_.size();
        endRemoveRows();
    }
    if (kept < recounted) {
        emit dataChanged(index(kept, 0), index(recounted - 1, Columns - 1));
    }
    emit updated();
}

void LogModel::dropBefore(Tick tick) {
    if (const int dropped = index_.dropBefore(tick); dropped > 0) {
        emit aboutToDropRows();
        beginRemoveRows({}, 0, dropped - 1);
        rowCount_ -= dropped;
        endRemoveRows();
    }
}

QVariant LogModel::data(const QModelIndex& cell, int role) const {
    const std::optional<LogRow> row = index_.row(cell.row());
    if (!row) {
        return {};
    }
    switch (role) {
    case Qt::DisplayRole:
        return cellText(*row, cell.column(), *info_);
    case Qt::TextAlignmentRole:
        return QVariant::fromValue(alignmentOf(cell.column()));
    case Qt::DecorationRole:
        return cell.column() == Type && row->type < info_->messageTypes.size()
                   ? theme().ofMessage(*info_, row->type)
                   : QVariant();
    case Qt::ToolTipRole: {
        const auto& looks = info_->messageLooks;
        const auto look =
            row->type < info_->messageTypes.size() ? looks.find(info_->messageTypes[row->type]) : looks.end();
        return cell.column() == Type && look != looks.end() ? plainTip(qt(look->second.help)) : QVariant();
    }
    case Qt::BackgroundRole:
        return row->sent == shownTick_ ? blend(theme().paper, theme().accent, 0.1) : QVariant();
    case Qt::ForegroundRole:
        if (cell.column() == Result && isFailure(row->outcome)) {
            return theme().under;
        }
        return row->sent > shownTick_ || cell.column() == Number ? theme().faintInk : QVariant();
    default:
        return {};
    }
}

QVariant LogModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal) {
        return {};
    }
    if (role == Qt::DisplayRole) {
        return QStringList{tr("Sent"), tr("Message"), tr("Type"), tr("From"), tr("To"), tr("Outcome")}.value(
            section);
    }
    return role == Qt::TextAlignmentRole ? QVariant::fromValue(alignmentOf(section)) : QVariant();
}

} // namespace antenna::gui
