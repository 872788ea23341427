#include "gui/panels/timeline/timeline_panel.hpp"

#include "gui/panels/linked_text.hpp"
#include "gui/panels/timeline/timeline_chart.hpp"
#include "gui/widgets/buttons.hpp"
#include "gui/widgets/theme/icons.hpp"
#include "gui/widgets/theme/words.hpp"

#include <QBoxLayout>
#include <QMenu>
#include <QPainter>
#include <QPushButton>
#include <QToolButton>

#include <array>
#include <span>

namespace antenna::gui {
namespace {

class RowLegend : public QWidget {
protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        paintRowLegend(painter, rect());
    }
};

/// By rising id.
std::vector<AgentId> targetsInGaps(const Frame& frame) {
    std::vector<AgentId> targets;
    for (const Cover& cover : frame.covers) {
        if (cover.covering < cover.k && frame.tick >= frame.info->warmup) {
            targets.push_back(cover.target);
        }
    }
    std::ranges::sort(targets);
    return targets;
}

/// Gaps are in order of their first tick, and then of their target.
std::optional<Gap> neighbouringGap(const Timeline& timeline, Tick tick, const std::optional<Gap>& chosen,
                                   bool forward) {
    const bool inChosen = chosen && chosen->ticks.contains(tick) && (!forward || tick == chosen->ticks.first);
    const Tick from = inChosen ? chosen->ticks.first : tick;
    const auto gapsFrom = [&](Tick first) {
        std::vector<Gap> gaps;
        for (const auto& [target, row] : timeline.rows) {
            const auto gap = std::ranges::lower_bound(row.gaps, first, {}, &TickRange::first);
            if (gap != row.gaps.end() && gap->first == first) {
                gaps.push_back({target, *gap});
            }
        }
        if (!forward) {
            std::ranges::reverse(gaps);
        }
        return gaps;
    };
    for (const Gap& twin : inChosen || forward ? gapsFrom(from) : std::vector<Gap>()) {
        if (!inChosen || (forward ? twin.target > chosen->target : twin.target < chosen->target)) {
            return twin;
        }
    }
    const auto nearest = forward ? timeline.gapAfter(from) : timeline.gapBefore(from);
    return nearest ? std::optional(gapsFrom(nearest->ticks.first).front()) : std::nullopt;
}

std::optional<Settlement> firstPassing(const Frame& frame, const auto& test) {
    for (const SentMessage& message : frame.traffic.sent) {
        const Settlement row{message.id,   message.sent, message.type,
                             message.from, message.to,   Outcome::InFlight};
        if (test(*frame.info, row)) {
            return row;
        }
    }
    const auto row = std::ranges::find_if(frame.traffic.settled,
                                          [&](const Settlement& each) { return test(*frame.info, each); });
    return row == frame.traffic.settled.end() ? std::nullopt : std::optional(*row);
}

} // namespace

TimelinePanel::TimelinePanel(Session& session, QWidget* parent)
    : QWidget(parent), session_(session), chart_(new TimelineChart(session)),
      previousGap_(makeAction(this, "previousGap", tr("Previous gap"), "Shift+G", chevron(Qt::LeftArrow))),
      nextGap_(makeAction(this, "nextGap", tr("Next gap"), "G", chevron(Qt::RightArrow))),
      until_(new QMenu(tr("Run until"), this)) {
    until_->setObjectName("runUntilMenu");
    until_->menuAction()->setObjectName("runUntil");
    auto* untilButton = new QPushButton(until_->title());
    untilButton->setMenu(until_);
    untilButton->setFlat(true);
    untilButton->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    untilButton->setFocusPolicy(Qt::TabFocus);
    QAction* zoomIn =
        makeAction(this, "timelineZoomIn", tr("Zoom in on the shown tick"), {}, icon(Icon::ZoomIn));
    QAction* zoomOut = makeAction(this, "timelineZoomOut", tr("Zoom out"), {}, icon(Icon::ZoomOut));
    QAction* whole = makeAction(this, "timelineWhole", tr("Show the whole run"), {}, icon(Icon::Fit));

    QHBoxLayout* bar = layOutUnderBar(this, chart_);
    const std::array<QWidget*, 4> ofTargets{buttonFor(previousGap_),
                                            buttonFor(nextGap_, Qt::ToolButtonTextBesideIcon), untilButton,
                                            new RowLegend};
    for (QWidget* control : std::span(ofTargets).first(3)) {
        bar->addWidget(control);
    }
    bar->addSpacing(8);
    for (QAction* action : {zoomOut, zoomIn, whole}) {
        bar->addWidget(buttonFor(action));
    }
    bar->addWidget(ofTargets.back(), 100);
    bar->addStretch(1);
    connect(&session, &Session::historyChanged, this, [this, ofTargets] {
        const bool targets = hasTargets(*session_.history()->info());
        for (QWidget* control : ofTargets) {
            control->setVisible(targets);
        }
        for (QAction* action : commands()) {
            action->setVisible(targets);
        }
    });

    connect(previousGap_, &QAction::triggered, this, [this] { jumpToGap(false); });
    connect(nextGap_, &QAction::triggered, this, [this] { jumpToGap(true); });
    connect(zoomIn, &QAction::triggered, this, [this] { chart_->zoom(3, session_.tick()); });
    connect(zoomOut, &QAction::triggered, this, [this] { chart_->zoom(1.0 / 3, session_.tick()); });
    connect(whole, &QAction::triggered, chart_, &TimelineChart::showAll);
    connect(until_, &QMenu::aboutToShow, this, &TimelinePanel::fillUntilMenu);
    connect(&session.playhead(), &Playhead::playingChanged, this,
            [this](bool playing) { arrive_ = playing ? nullptr : arrive_; });
    connect(&session.playhead(), &Playhead::conditionMet, this, [this] {
        if (const auto arrive = std::exchange(arrive_, nullptr)) {
            arrive();
        }
    });
}

QList<QAction*> TimelinePanel::commands() const {
    return {previousGap_, nextGap_, until_->menuAction()};
}

Picture& TimelinePanel::picture() {
    return *chart_;
}

void TimelinePanel::jumpToGap(bool forward) {
    if (!session_.history()) {
        return;
    }
    session_.playhead().pause();
    const auto gap =
        neighbouringGap(*session_.history()->timeline(), session_.tick(), session_.selection().gap, forward);
    const Tick newest = session_.history()->ticks().last;
    if (gap) {
        showGap(session_, *gap, gap->ticks.first);
    } else if (forward && newest < session_.finalTick() && !session_.history()->timeline()->rows.empty()) {
        session_.playhead().seek(newest);
        runUntilGap();
    } else {
        emit session_.noted(forward ? tr("There is no later gap.") : tr("There is no earlier gap."));
    }
}

void TimelinePanel::runUntilGap() {
    session_.playhead().pause();
    runUntil(
        [before = targetsInGaps(*session_.frame())](const Frame& frame) mutable {
            const std::vector<AgentId> earlier = std::exchange(before, targetsInGaps(frame));
            return !std::ranges::includes(earlier, before);
        },
        [this] {
            const auto gap = session_.history()->timeline()->gapAfter(session_.tick() - 1);
            if (gap) {
                showGap(session_, *gap, gap->ticks.first);
            }
        });
}

void TimelinePanel::runUntilMessage(const MessageTest& test) {
    runUntil([test](const Frame& frame) { return firstPassing(frame, test).has_value(); },
             [this, test] {
                 if (const auto row = firstPassing(*session_.frame(), test)) {
                     showMessage(session_, row->message, row->to);
                 }
             });
}

void TimelinePanel::runUntil(Playhead::Condition condition, std::function<void()> arrive) {
    session_.runUntil(std::move(condition));
    arrive_ = std::move(arrive);
}

void TimelinePanel::fillUntilMenu() {
    until_->clear();
    if (!session_.history()) {
        return;
    }
    until_->addAction(tr("A gap opens"), this, &TimelinePanel::runUntilGap);
    until_->addAction(tr("A message is lost"), this, [this] {
        runUntilMessage([](const RunInfo& /*info*/, const Settlement& row) {
            return isFailure(row.outcome) && row.outcome != Outcome::OutOfRange &&
                   row.outcome != Outcome::Gone;
        });
    });
    until_->addSeparator();

    const auto info = session_.history()->info();
    for (const std::string& type : info->messageTypes) {
        until_->addAction(tr("The next %1").arg(plainCaption(qt(type))), this, [this, type] {
            runUntilMessage([type](const RunInfo& current, const Settlement& row) {
                return row.outcome == Outcome::InFlight && current.messageTypes[row.type] == type;
            });
        });
    }
    // A live run names a type only when it first sends it.
    if (session_.history()->ticks().last < session_.finalTick()) {
        until_->addAction(tr("A type of message not seen yet"), this,
                          [this, known = info->messageTypes.size()] {
                              runUntilMessage([known](const RunInfo& /*info*/, const Settlement& row) {
                                  return row.type >= known;
                              });
                          });
    }
}

} // namespace antenna::gui
