#include "gui/panels/inspector/fact_tree.hpp"

#include "gui/widgets/theme/theme.hpp"
#include "gui/widgets/theme/words.hpp"

#include <QHeaderView>
#include <QStyledItemDelegate>

namespace antenna::gui {
namespace {

constexpr int tickRole = Qt::UserRole;
constexpr int messageRole = Qt::UserRole + 1;
constexpr int labelRole = Qt::UserRole + 2;
constexpr int factIndent = 12;

/// Wraps values, and the rows that are sentences, which have no value beside them.
class SentenceDelegate final : public QStyledItemDelegate {
public:
    explicit SentenceDelegate(QTreeView& tree) : QStyledItemDelegate(&tree), tree_(tree) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QSize size = QStyledItemDelegate::sizeHint(option, index);
        int room = tree_.viewport()->width() - 8 - (index.column() == 1 ? tree_.columnWidth(0) : 0);
        for (QModelIndex level = index; index.column() == 0 && level.isValid(); level = level.parent()) {
            room -= factIndent;
        }
        const QString text = wraps(index) ? index.data().toString() : QString("x");
        size.setHeight(option.fontMetrics.boundingRect({0, 0, room, 0}, Qt::TextWordWrap, text).height() + 4);
        return size;
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        option->features.setFlag(QStyleOptionViewItem::WrapText, wraps(index));
    }

private:
    static bool wraps(const QModelIndex& index) {
        return index.column() == 1 || index.siblingAtColumn(1).data().toString().isEmpty();
    }

    QTreeView& tree_;
};

/// A node of a behaviour tree has only a mark for how it ended, which leaves the width to its name.
QString shownValue(const Fact& fact) {
    return fact.lit && (fact.value == "success" || fact.value == "failure") ? QString() : fact.value;
}

/// What the labels that have a value beside them need.
int labelWidthOf(const std::vector<Fact>& facts, const QFontMetrics& metrics) {
    int widest = 0;
    for (const Fact& fact : facts) {
        widest = std::max({widest, shownValue(fact).isEmpty() ? 0 : metrics.horizontalAdvance(fact.label),
                           labelWidthOf(fact.children, metrics)});
    }
    return widest > 0 ? widest + factIndent : 0;
}

} // namespace

FactTree::FactTree(QWidget* parent) : QTreeWidget(parent) {
    setObjectName("facts");
    setColumnCount(2);
    setHeaderHidden(true);
    setFrameShape(QFrame::NoFrame);
    setIndentation(factIndent);
    setItemDelegate(new SentenceDelegate(*this));
    setVerticalScrollMode(ScrollPerPixel);
    setSelectionMode(QAbstractItemView::NoSelection);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(this, &QTreeWidget::itemCollapsed, this,
            [this](QTreeWidgetItem* item) { folded_.insert(item->data(0, labelRole).toString()); });
    connect(this, &QTreeWidget::itemExpanded, this,
            [this](QTreeWidgetItem* item) { folded_.remove(item->data(0, labelRole).toString()); });
    const auto follow = [this](const QTreeWidgetItem* item) {
        const Tick tick = item->data(0, tickRole).toInt();
        const MessageId message = item->data(0, messageRole).toLongLong();
        if (tick >= 0 || message != noMessage) {
            emit followed(tick, message);
        }
    };
    connect(this, &QTreeWidget::itemClicked, this, follow);
    connect(this, &QTreeWidget::itemActivated, this, follow);
}

void FactTree::setFacts(const std::vector<Fact>& facts) {
    fill(*invisibleRootItem(), facts);
    // Measured as if all were lit, so that the values stand still.
    QFont bold = font();
    bold.setBold(true);
    labelWidth_ = labelWidthOf(facts, QFontMetrics(bold));
    shareWidth();
    scheduleDelayedItemsLayout();
}

void FactTree::shareWidth() {
    const int whole = viewport()->width();
    header()->resizeSection(0, std::clamp(labelWidth_ + 10, whole * 30 / 100, whole * 65 / 100));
}

void FactTree::fill(QTreeWidgetItem& parent, const std::vector<Fact>& facts) {
    const auto count = static_cast<int>(facts.size());
    while (parent.childCount() > count) {
        delete parent.child(parent.childCount() - 1);
    }
    for (int row = 0; row < count; ++row) {
        const Fact& fact = facts[static_cast<std::size_t>(row)];
        QTreeWidgetItem& item =
            row < parent.childCount() ? *parent.child(row) : *new QTreeWidgetItem(&parent);
        const bool link = fact.tick >= 0 || fact.message != noMessage;
        const QString tip = plainTip(!fact.help.isEmpty()   ? fact.help
                                     : fact.value.isEmpty() ? fact.label
                                                            : fact.label + ": " + fact.value);
        const QString value = shownValue(fact);
        const bool failed = fact.lit && fact.value == "failure";
        QFont weight = font();
        weight.setBold(fact.lit && !failed);
        item.setText(0, value == fact.value ? fact.label : (failed ? "✗ " : "✓ ") + fact.label);
        item.setText(1, value);
        item.setData(0, labelRole, fact.label);
        item.setData(0, tickRole, fact.tick);
        item.setData(0, messageRole, static_cast<qlonglong>(fact.message));
        item.setFont(0, weight);
        item.setForeground(0, link ? theme().accent : fact.lit ? theme().ink : theme().faintInk);
        for (const int column : {0, 1}) {
            item.setToolTip(column, tip);
            item.setBackground(
                column, fact.lit ? QBrush(blend(theme().paper, failed ? theme().under : theme().exact, 0.16))
                                 : QBrush());
        }
        if (item.isFirstColumnSpanned() != value.isEmpty()) {
            item.setFirstColumnSpanned(value.isEmpty());
        }
        fill(item, fact.children);
        if (!fact.children.empty()) {
            item.setExpanded(!folded_.contains(fact.label));
        }
    }
}

void FactTree::resizeEvent(QResizeEvent* event) {
    QTreeWidget::resizeEvent(event);
    shareWidth();
    scheduleDelayedItemsLayout();
}

} // namespace antenna::gui
