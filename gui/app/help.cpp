#include "gui/app/help.hpp"

#include <QAction>
#include <QCoreApplication>
#include <QDialog>
#include <QHeaderView>
#include <QMessageBox>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace antenna::gui {

void showShortcuts(QWidget& window) {
    auto* list = new QTreeWidget;
    list->setColumnCount(2);
    list->setHeaderHidden(true);
    list->setRootIsDecorated(false);
    list->setAlternatingRowColors(true);
    list->setSelectionMode(QAbstractItemView::NoSelection);
    list->setFrameShape(QFrame::NoFrame);
    const auto add = [list](const QString& input, const QString& effect) {
        list->addTopLevelItem(new QTreeWidgetItem({input + "    ", effect}));
    };
    add("Click", "Select an agent; again for the one beneath");
    add("Ctrl+click", "Add an agent to the selection");
    add("Esc", "Select nothing");
    add("Drag", "Pan");
    add("Wheel", "Zoom");
    for (const QAction* action : window.findChildren<QAction*>()) {
        if (!action->shortcut().isEmpty()) {
            add(action->shortcut().toString(QKeySequence::NativeText), action->iconText().remove(u'…'));
        }
    }
    list->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);

    auto* dialog = new QDialog(&window);
    dialog->setObjectName("shortcutsDialog");
    dialog->setWindowTitle("Keys and mouse");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    auto* column = new QVBoxLayout(dialog);
    column->setContentsMargins({});
    column->addWidget(list);
    dialog->resize(460, 640);
    dialog->show();
}

void showAbout(QWidget& window) {
    QMessageBox::about(
        &window, "About Antenna",
        "Antenna " + QCoreApplication::applicationVersion() +
            "\n\nA simulator for multi-agent messaging and follower/target allocation, with ant "
            "colonies and flocks in the same world.");
}

} // namespace antenna::gui
