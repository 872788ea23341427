#include "gui/app/controls/controls.hpp"

#include "core/base/json.hpp"
#include "gui/widgets/theme/words.hpp"
#include "rules_page.hpp"

#include <QAction>
#include <QCoreApplication>
#include <QDialog>
#include <QHeaderView>
#include <QMessageBox>
#include <QRegularExpression>
#include <QTextBrowser>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace antenna::gui {

namespace {

void showPage(QWidget& window, const QString& name, const QString& title, QWidget* content, int width) {
    auto* dialog = new QDialog(&window);
    dialog->setObjectName(name);
    dialog->setWindowTitle(title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    auto* column = new QVBoxLayout(dialog);
    column->setContentsMargins({});
    column->addWidget(content);
    dialog->resize(QSize(width, 640).boundedTo(window.size()));
    dialog->show();
}

} // namespace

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
    add("Shift+drag", "Select the agents in a box");
    add("Drag", "Pan");
    add("Wheel", "Zoom");
    for (const QAction* action : window.findChildren<QAction*>()) {
        if (!action->shortcut().isEmpty()) {
            add(action->shortcut().toString(QKeySequence::NativeText), action->iconText().remove(u'…'));
        }
    }
    list->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);

    showPage(window, "shortcutsDialog", "Keys and mouse", list, 460);
}

void showRules(QWidget& window) {
    const QString page = QString::fromUtf8(rulesPage);
    auto* text = new QTextBrowser;
    text->setFrameShape(QFrame::NoFrame);
    text->document()->setDocumentMargin(16);
    // Its links lead to pages that the window does not have.
    text->setMarkdown(page.mid(page.indexOf("## BlackList"))
                          .replace(QRegularExpression(R"(\[([^\]]*)\]\([^)]*\))"), "\\1"));
    showPage(window, "rulesDialog", "BlackList's rules, and the metrics", text, 720);
}

void showStrategies(QWidget& window, const Catalogue& catalogue) {
    const auto escaped = [](const std::string& words) { return qt(words).remove('`').toHtmlEscaped(); };
    QString page;
    for (const Behaviour& strategy : catalogue.behaviours()) {
        if (strategy.family != families::followerStrategy) {
            continue;
        }
        page += "<h3>" + escaped(strategy.name) + "</h3><p>" + escaped(strategy.help) +
                "</p><table cellpadding=3>";
        for (const Parameter& parameter : strategy.parameters.parameters) {
            page += "<tr><td width=150><i>" + escaped(parameter.name) + "</i></td><td width=70>" +
                    escaped(parameter.fallback ? jsonText(*parameter.fallback) : "") + "</td><td>" +
                    escaped(parameter.help) + "</td></tr>";
        }
        page += "</table>";
    }
    auto* text = new QTextBrowser;
    text->setFrameShape(QFrame::NoFrame);
    text->document()->setDocumentMargin(16);
    text->setHtml(page);
    showPage(window, "strategiesDialog", "The strategies", text, 720);
}

void showAbout(QWidget& window) {
    QMessageBox::about(
        &window, "About Antenna",
        "Antenna " + QCoreApplication::applicationVersion() +
            "\n\nA simulator for multi-agent messaging and follower/target allocation, with ant "
            "colonies and flocks in the same world.");
}

} // namespace antenna::gui
