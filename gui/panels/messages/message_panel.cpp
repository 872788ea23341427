#include "gui/panels/messages/message_panel.hpp"

#include "core/base/text.hpp"
#include "gui/panels/messages/filter_bar.hpp"
#include "gui/panels/messages/log_model.hpp"
#include "gui/panels/messages/message_details.hpp"
#include "gui/widgets/buttons.hpp"
#include "gui/widgets/theme/words.hpp"

#include <QAction>
#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QScopedValueRollback>
#include <QSplitter>
#include <QTableView>
#include <QToolButton>

namespace antenna::gui {
namespace {

constexpr int catchUpIntervalMs = 100;

/// Sorts before every row sent on that tick.
LogRow rowBefore(Tick tick) {
    return {{.message = noMessage, .sent = tick}};
}

bool isSameRow(const std::optional<LogRow>& one, const LogRow& other) {
    return one && one->message == other.message && one->to == other.to;
}

QTableView* logTable(LogModel* model) {
    auto* table = new QTableView;
    table->setObjectName("logTable");
    table->setAccessibleName(QObject::tr("Message log"));
    table->setModel(model);
    table->setSelectionBehavior(QAbstractItemView::SelectRows);
    table->setSelectionMode(QAbstractItemView::SingleSelection);
    table->setTabKeyNavigation(false);
    table->setFrameShape(QFrame::NoFrame);
    table->setShowGrid(false);
    table->setWordWrap(false);
    table->setIconSize({8, 8});

    const QFontMetrics font = table->fontMetrics();
    table->verticalHeader()->hide();
    table->verticalHeader()->setMinimumSectionSize(1);
    table->verticalHeader()->setDefaultSectionSize(font.height() + 4);
    table->horizontalHeader()->setHighlightSections(false);
    table->horizontalHeader()->setStretchLastSection(true);
    int column = 0;
    for (const int digits : {8, 11, 16, 9, 9}) {
        table->setColumnWidth(column++, digits * font.horizontalAdvance('0'));
    }
    return table;
}

} // namespace

MessagePanel::MessagePanel(Session& session, QWidget* parent)
    : QWidget(parent), session_(session), model_(new LogModel(this)), filters_(new FilterBar(session)),
      table_(logTable(model_)), status_(plainLabel()),
      previous_(makeAction(this, "previousMessage", tr("Previous message"), ",", chevron(Qt::UpArrow))),
      next_(makeAction(this, "nextMessage", tr("Next message"), ".", chevron(Qt::DownArrow))) {
    layOut();
    catchUpTimer_.setSingleShot(true);
    catchUpTimer_.setInterval(catchUpIntervalMs);
    connect(&catchUpTimer_, &QTimer::timeout, this, &MessagePanel::catchUp);

    connect(previous_, &QAction::triggered, this, [this] { requestStep(Step::Back); });
    connect(next_, &QAction::triggered, this, [this] { requestStep(Step::Forward); });
    connect(filters_, &FilterBar::changed, this, &MessagePanel::restart);
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& now) {
                if (!following_ && !now.empty()) {
                    choose(now.front().top());
                }
            });
    // A view moves its selection off rows that are going, which is no choice of the user's.
    connect(model_, &LogModel::aboutToDropRows, table_->selectionModel(), &QItemSelectionModel::clear);
    connect(model_, &LogModel::failed, &session, &Session::failed);
    connect(model_, &LogModel::updated, this, [this] {
        takeStep();
        showState();
    });

    connect(&session, &Session::loaded, this, [this] {
        step_ = Step::None;
        restart();
    });
    connect(&session, &Session::historyChanged, this, [this] {
        if (inSight_ && !catchUpTimer_.isActive()) {
            catchUpTimer_.start();
        }
    });
    connect(&session, &Session::frameChanged, this, &MessagePanel::followSession);
    connect(&session, &Session::selectionChanged, this, [this] {
        scrolledTo_ = session_.selection().message ? -1 : scrolledTo_;
        followSession();
    });
    connect(&session.playhead(), &Playhead::conditionMet, this, [this] {
        if (step_ == Step::Running) {
            step_ = Step::Forward;
            catchUp();
        }
    });
    connect(&session.playhead(), &Playhead::playingChanged, this, [this](bool playing) {
        // Play that starts now is someone else's. Play that stops may yet be followed by conditionMet().
        step_ = playing ? Step::None : step_;
        QTimer::singleShot(0, this, [this] {
            step_ = step_ == Step::Running && !session_.playhead().playing() ? Step::None : step_;
        });
    });
    restart();
}

void MessagePanel::layOut() {
    status_->setObjectName("logStatus");
    status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    status_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);

    auto* split = new QSplitter;
    split->addWidget(table_);
    split->addWidget(new MessageDetails(session_));
    split->setSizes({600, 400});
    split->setChildrenCollapsible(false);

    QHBoxLayout* bar = layOutUnderBar(this, split);
    bar->addWidget(buttonFor(previous_));
    bar->addWidget(buttonFor(next_));
    bar->addWidget(filters_);
    bar->addWidget(status_, 1);
}

bool MessagePanel::busy() const {
    return model_->searching() || catchUpTimer_.isActive() || step_ != Step::None;
}

void MessagePanel::setInSight(bool inSight) {
    inSight_ = inSight;
    if (inSight) {
        catchUp();
    }
}

void MessagePanel::restart() {
    model_->setSource(session_.history(), filters_->filter());
    scrolledTo_ = -1;
    emit hiddenTypesChanged(filters_->filter().hiddenTypes);
    if (inSight_) {
        catchUp();
    }
}

void MessagePanel::catchUp() {
    catchUpTimer_.stop();
    model_->catchUp();
    takeStep();
    showState();
}

void MessagePanel::showState() {
    const QString rows = qt(counted(static_cast<std::uint64_t>(model_->rowCount()), "row"));
    const bool mistyped = !filters_->complaint().isEmpty();
    status_->setForegroundRole(mistyped ? QPalette::WindowText : QPalette::PlaceholderText);
    status_->setText(mistyped               ? filters_->complaint()
                     : model_->overflowed() ? tr("The first %1; narrow the filter for more").arg(rows)
                     : model_->searching() && !session_.playhead().playing() ? tr("%1 so far").arg(rows)
                                                                             : rows);
    followSession();
}

/// Marks the session's message, or else brings the shown tick into view.
void MessagePanel::followSession() {
    if (!inSight_ || leading_) {
        return;
    }
    const QScopedValueRollback guard(following_, true);
    const LogIndex& rows = model_->rows();
    const Tick tick = session_.tick();
    model_->setShownTick(tick);
    table_->viewport()->update();

    const auto& chosen = session_.selection().message;
    int place = chosen ? rows.placeOf(*chosen) : -1;
    if (chosen && !isSameRow(rows.row(place), *chosen)) {
        // A broadcast that was chosen in flight has a row for each recipient by now.
        place = rows.placeOf({{.message = chosen->message, .sent = chosen->sent, .to = 0}});
        place = chosen->to == nobody && rows.row(place).value_or(LogRow()).message == chosen->message ? place
                                                                                                      : -1;
    }
    if (place < 0) {
        table_->selectionModel()->clear();
    } else if (!table_->selectionModel()->isSelected(model_->index(place, 0))) {
        table_->setAutoScroll(false);
        table_->setCurrentIndex(model_->index(place, 0));
        table_->setAutoScroll(true);
    }

    if (tick == scrolledTo_ || model_->rowCount() == 0) {
        return;
    }
    const int afterTick = rows.placeOf(rowBefore(tick + 1));
    const int wanted = place >= 0 && chosen->sent == tick ? place : rows.placeOf(rowBefore(tick));
    const QModelIndex cell = model_->index(std::min(wanted, model_->rowCount() - 1), 0);
    if (!table_->viewport()->rect().contains(table_->visualRect(cell).adjusted(0, 0, 0, -1))) {
        table_->scrollTo(cell, QAbstractItemView::PositionAtCenter);
    }
    // If the tick's rows are the last, more of them may yet be found.
    const bool complete =
        afterTick < model_->rowCount() || !(model_->searching() || catchUpTimer_.isActive());
    scrolledTo_ = complete ? tick : -1;
}

void MessagePanel::choose(int row) {
    if (const auto chosen = model_->rows().row(row)) {
        // The table is ahead of the session until both its tick and its selection have changed.
        const QScopedValueRollback guard(leading_, true);
        showMessage(session_, *chosen);
    }
    followSession();
}

void MessagePanel::requestStep(Step step) {
    if (!session_.history() || step_ != Step::None) {
        return;
    }
    emit wanted();
    session_.playhead().pause();
    const auto& chosen = session_.selection().message;
    const Tick tick = session_.tick();
    stepFrom_ = chosen && chosen->sent == tick ? *chosen : rowBefore(step == Step::Forward ? tick : tick + 1);
    step_ = step;
    catchUp();
}

void MessagePanel::takeStep() {
    if (step_ != Step::Back && step_ != Step::Forward) {
        return;
    }
    const LogIndex& rows = model_->rows();
    const int place = rows.placeOf(stepFrom_);
    const int next = isSameRow(rows.row(place), stepFrom_) ? place + 1 : place;
    if (model_->searching() && (next >= rows.size() || session_.live())) {
        return;
    }
    const Step step = std::exchange(step_, Step::None);
    if (step == Step::Back) {
        place > 0 ? choose(place - 1) : emit session_.noted(tr("No earlier message passes the filter."));
    } else if (next < rows.size()) {
        choose(next);
    } else {
        runToNextRow();
    }
}

void MessagePanel::runToNextRow() {
    const Tick newest = session_.history()->ticks().last;
    if (!session_.live() || newest >= std::min(session_.finalTick(), filters_->filter().ticks.last)) {
        emit session_.noted(tr("No later message passes the filter."));
        return;
    }
    session_.playhead().seek(newest);
    session_.runUntil([filter = filters_->filter(), after = stepFrom_](const Frame& frame) {
        const auto isNext = [&](const Settlement& row) {
            return row.sent >= after.sent && row.message > after.message && filter.passes(row);
        };
        return std::ranges::any_of(frame.traffic.settled, isNext) ||
               std::ranges::any_of(frame.traffic.sent, [&](const SentMessage& message) {
                   return isNext(
                       {message.id, message.sent, message.type, message.from, message.to, Outcome::InFlight});
               });
    });
    step_ = Step::Running;
}

} // namespace antenna::gui
