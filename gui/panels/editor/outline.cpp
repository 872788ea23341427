#include "gui/panels/editor/outline.hpp"

#include "gui/session/document/document.hpp"
#include "gui/session/document/edits.hpp"
#include "gui/widgets/theme/theme.hpp"
#include "gui/widgets/theme/words.hpp"

#include <QScopedValueRollback>

namespace antenna::gui {
namespace {

class PartItem : public QTreeWidgetItem {
public:
    PartItem(const Document& document, Part shown, bool list = false)
        : part(std::move(shown)), isList(list), document_(document) {}

    QVariant data(int column, int role) const override {
        if (role == Qt::ForegroundRole && !faultsIn(part, document_.problems()).empty()) {
            return theme().under;
        }
        if (role == Qt::ToolTipRole && part.index) {
            return plainTip(qt(part.name()) + ": " + summary());
        }
        if (role == Qt::SizeHintRole) {
            return QSize(0, treeWidget()->fontMetrics().height() + 5);
        }
        if (role != Qt::DisplayRole) {
            return QTreeWidgetItem::data(column, role);
        }
        if (part.index) {
            return summary();
        }
        const QString name = part.path.empty() ? Outline::tr("scenario") : qt(part.path.back());
        return childCount() > 1 ? QString("%1 (%2)").arg(name).arg(childCount()) : name;
    }

    const Part part;
    const bool isList;

private:
    QString summary() const {
        return qt(summaryOf(part, document_.session().catalogue(), document_.written()))
            .left(200)
            .simplified();
    }

    const Document& document_;
};

} // namespace

Outline::Outline(Document& document, QWidget* parent) : QTreeWidget(parent), document_(document) {
    setHeaderHidden(true);
    setUniformRowHeights(true);
    setIndentation(14);
    setFrameShape(QFrame::NoFrame);
    addTopLevelItem(new PartItem(document, {}));
    addTopLevelItem(new PartItem(document, {{"world"}}));
    addTopLevelItem(new PartItem(document, Part::obstacles(), true));
    addTopLevelItem(new PartItem(document, {{"network"}}));
    for (const Section& section : document.session().catalogue().sections()) {
        addTopLevelItem(new PartItem(document, {{section.name}}, true));
    }
    addTopLevelItem(new PartItem(document, Part::events(), true));

    connect(this, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* item) {
        if (item && !following_) {
            choose(Part(static_cast<PartItem*>(item)->part));
        }
    });
    connect(&document, &Document::opened, this, [this] { part_ = {}; });
    connect(&document, &Document::changed, this, &Outline::follow);
    follow();
}

void Outline::choose(const Part& part) {
    if (part != part_) {
        emit leaving();
        part_ = part;
        follow();
        scrollToItem(currentItem());
    }
}

void Outline::chooseGroupOf(AgentId agent) {
    if (const auto origin = document_.valid() ? originOf(*document_.scenario(), agent) : std::nullopt) {
        choose({{origin->section->name}, origin->group});
    }
}

QTreeWidgetItem* Outline::itemOf(const Part& part) const {
    for (int i = 0; i < topLevelItemCount(); ++i) {
        auto* item = static_cast<PartItem*>(topLevelItem(i));
        if (item->part.path == part.path && !item->isHidden()) {
            return part.index ? item->child(static_cast<int>(*part.index)) : item;
        }
    }
    return nullptr;
}

void Outline::follow() {
    constexpr int mostUnfolded = 12;
    const QScopedValueRollback ours(following_, true);
    for (int i = 0; i < topLevelItemCount(); ++i) {
        auto* list = static_cast<PartItem*>(topLevelItem(i));
        if (!list->isList) {
            continue;
        }
        const int had = list->childCount();
        const auto wanted = static_cast<int>(list->part.in(document_.written()).size());
        if (had > wanted + mostUnfolded) {
            qDeleteAll(list->takeChildren());
        }
        while (list->childCount() > wanted) {
            delete list->takeChild(list->childCount() - 1);
        }
        QList<QTreeWidgetItem*> added;
        for (int index = list->childCount(); index < wanted; ++index) {
            added.push_back(new PartItem(document_, {list->part.path, index}));
        }
        list->addChildren(added);
        list->setHidden(wanted == 0);
        if (had == 0 || std::abs(wanted - had) > mostUnfolded) {
            list->setExpanded(wanted <= mostUnfolded);
        }
    }
    if (!itemOf(part_)) {
        const std::size_t left = Part{part_.path}.in(document_.written()).size();
        part_ = part_.index && left > 0 ? Part{part_.path, left - 1} : Part();
    }
    if (currentItem() != itemOf(part_)) {
        setCurrentItem(itemOf(part_));
    }
    viewport()->update();
    emit partChanged();
}

} // namespace antenna::gui
