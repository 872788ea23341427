#include "gui/panels/messages/filter_bar.hpp"

#include "core/history/log_export.hpp"
#include "gui/panels/messages/log_model.hpp"
#include "gui/widgets/theme/words.hpp"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>

namespace antenna::gui {
namespace {

QLineEdit* filterField(const char* name, const QString& placeholder, const QString& tip, int letters) {
    auto* field = new QLineEdit;
    field->setObjectName(name);
    field->setPlaceholderText(placeholder);
    field->setToolTip(tip);
    field->setAccessibleName(placeholder);
    field->setClearButtonEnabled(true);
    field->setMaximumWidth(letters * field->fontMetrics().horizontalAdvance('0'));
    return field;
}

} // namespace

FilterBar::FilterBar(Session& session, QWidget* parent)
    : QWidget(parent), session_(session),
      agents_(
          filterField("logAgents", tr("Any agent"), tr("Rows from or to these agents, as in F3, T0"), 18)),
      linked_(new QPushButton), types_(new QPushButton), outcome_(new QComboBox),
      ticks_(filterField("logTicks", tr("Any tick"), tr("The tick of sending, as in 812, 800-820 or 800-"),
                         15)) {
    linked_->setObjectName("logSelected");
    linked_->setText(tr("Selected"));
    linked_->setToolTip(tr("Filter by whichever agents are selected"));
    linked_->setCheckable(true);
    linked_->setFocusPolicy(Qt::TabFocus);

    types_->setObjectName("logTypes");
    types_->setToolTip(tr("The types of message to show, here and in the sequence chart"));
    types_->setMenu(new QMenu(types_));
    types_->setFocusPolicy(Qt::TabFocus);

    outcome_->setObjectName("logOutcome");
    outcome_->addItem(tr("Any outcome"));
    for (std::size_t outcome = 0; outcome < outcomeNames.size(); ++outcome) {
        outcome_->addItem(wordsFor(static_cast<Outcome>(outcome)));
    }

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    for (QWidget* control : std::initializer_list<QWidget*>{agents_, linked_, types_, outcome_, ticks_}) {
        row->addWidget(control);
    }

    connect(agents_, &QLineEdit::textEdited, this, [this] { linked_->setChecked(false); });
    connect(agents_, &QLineEdit::textChanged, this, &FilterBar::interpret);
    connect(ticks_, &QLineEdit::textChanged, this, &FilterBar::interpret);
    connect(outcome_, &QComboBox::currentIndexChanged, this, &FilterBar::interpret);
    connect(linked_, &QPushButton::clicked, this,
            [this](bool on) { on ? copySelection() : agents_->clear(); });
    connect(types_->menu(), &QMenu::aboutToShow, this, &FilterBar::fillTypeMenu);
    connect(&session, &Session::selectionChanged, this, &FilterBar::copySelection);
    // New agents and types turn up as a run goes on.
    connect(&session, &Session::historyChanged, this, &FilterBar::interpret);
    connect(&session, &Session::loaded, this,
            [this](LoadCause cause) { cause == LoadCause::Opened ? reset() : interpret(); });
    interpret();
}

void FilterBar::reset() {
    shownTypes_.clear();
    agents_->clear();
    ticks_->clear();
    outcome_->setCurrentIndex(0);
    interpret();
}

void FilterBar::copySelection() {
    if (!linked_->isChecked() || !session_.history()) {
        return;
    }
    QStringList names;
    for (const AgentId agent : session_.selection().agents) {
        names << qt(session_.history()->info()->names.of(agent));
    }
    agents_->setText(names.join(", "));
}

/// Among more than a few agents broadcasts drown all else, so they start hidden, unless there is nothing
/// else.
std::vector<MessageTypeId> FilterBar::hiddenTypes(const RunInfo& info) const {
    std::vector<bool> broadcast = session_.history()->timeline()->broadcast;
    broadcast.resize(info.messageTypes.size());
    constexpr std::size_t fewAgents = 8;
    const bool drowning = info.names.size() > fewAgents && std::ranges::count(broadcast, false) > 0;

    std::vector<MessageTypeId> hidden;
    for (MessageTypeId type = 0; type < broadcast.size(); ++type) {
        const auto choice = shownTypes_.find(info.messageTypes[type]);
        if (choice != shownTypes_.end() ? !choice->second : drowning && broadcast[type]) {
            hidden.push_back(type);
        }
    }
    return hidden;
}

std::vector<AgentId> FilterBar::typedAgents(const Names& names) {
    const auto find = [&](const QString& name) {
        const AgentId exact = names.find(name.toStdString());
        return exact != nobody ? exact : names.find(name.toUpper().toStdString());
    };
    std::vector<AgentId> agents;
    // A name may itself hold commas or spaces, so text is split only as far as it must be.
    const QString text = agents_->text().trimmed();
    for (const QString& part : find(text) != nobody ? QStringList{text} : text.split(',')) {
        const QString phrase = part.trimmed();
        for (const QString& name :
             find(phrase) != nobody ? QStringList{phrase} : phrase.split(' ', Qt::SkipEmptyParts)) {
            if (const AgentId agent = find(name); agent != nobody) {
                agents.push_back(agent);
            } else {
                complaint_ = tr("No agent is called \"%1\"").arg(name);
            }
        }
    }
    return agents;
}

void FilterBar::interpret() {
    const QString oldComplaint = std::exchange(complaint_, {});
    LogFilter filter;
    QStringList hidden;
    if (session_.history()) {
        const auto info = session_.history()->info();
        filter.agents = typedAgents(info->names);
        filter.hiddenTypes = hiddenTypes(*info);
        for (const MessageTypeId type : filter.hiddenTypes) {
            hidden << qt(info->messageTypes[type]);
        }
    }
    types_->setText(hidden.empty()      ? tr("All types")
                    : hidden.size() > 1 ? tr("%1 types hidden").arg(hidden.size())
                                        : tr("All but %1").arg(plainCaption(hidden.front().left(20))));
    if (outcome_->currentIndex() > 0) {
        filter.outcomes = {static_cast<Outcome>(outcome_->currentIndex() - 1)};
    }
    const auto ticks = parseTickRange(ticks_->text().toStdString());
    if (!ticks) {
        complaint_ = tr("Write ticks as 812, 800-820 or 800-");
    }
    // Rows that a mistyped filter let through would pass for its answer.
    filter.ticks = complaint_.isEmpty() ? *ticks : TickRange{};

    if (filter != filter_ || complaint_ != oldComplaint) {
        filter_ = std::move(filter);
        emit changed();
    }
}

void FilterBar::fillTypeMenu() {
    QMenu& menu = *types_->menu();
    menu.clear();
    const auto info = session_.history() ? session_.history()->info() : std::make_shared<const RunInfo>();
    for (MessageTypeId type = 0; type < info->messageTypes.size(); ++type) {
        const std::string& name = info->messageTypes[type];
        QAction* item = menu.addAction(plainCaption(qt(name)), this, [this, name](bool shown) {
            shownTypes_[name] = shown;
            interpret();
        });
        item->setCheckable(true);
        item->setChecked(std::ranges::count(filter_.hiddenTypes, type) == 0);
    }
    if (menu.isEmpty()) {
        menu.addAction(tr("No message has been sent"))->setEnabled(false);
    }
}

} // namespace antenna::gui
