#include "gui/app/controls/controls.hpp"

#include "gui/session/session.hpp"
#include "gui/widgets/theme/icons.hpp"
#include "gui/widgets/theme/words.hpp"

#include <QAction>
#include <QComboBox>
#include <QFileDialog>
#include <QFileInfo>
#include <QMainWindow>
#include <QMenu>
#include <QWidgetAction>

#include <vector>

namespace antenna::gui {
namespace {

/// Those that need no program of the user's.
std::vector<const Behaviour*> strategiesOnOffer(const Catalogue& catalogue) {
    std::vector<const Behaviour*> all;
    for (const std::string& name : catalogue.namesIn(families::followerStrategy)) {
        if (name != "external") {
            all.push_back(catalogue.behaviour(families::followerStrategy, name));
        }
    }
    return all;
}

QAction* strategyPicker(Workbench& bench) {
    Session* session = &bench.session();
    auto* picker = new QComboBox;
    picker->setObjectName("strategyPicker");
    picker->setAccessibleName("Strategy");
    picker->setToolTip("The followers' strategy; in a comparison, that of the world last clicked");
    picker->setFocusPolicy(Qt::TabFocus);
    picker->setMaxVisibleItems(20);
    for (const Behaviour* strategy : strategiesOnOffer(session->catalogue())) {
        picker->addItem(qt(strategy->name));
        picker->setItemData(picker->count() - 1, plainTip(qt(strategy->help)), Qt::ToolTipRole);
    }
    auto* action = new QWidgetAction(&bench.mainWindow());
    action->setDefaultWidget(picker);
    action->setVisible(false);
    const auto show = [session, picker, action] {
        const QString strategy = session->active().strategy();
        action->setVisible(session->live() && !strategy.isEmpty());
        picker->setPlaceholderText(strategy.contains('+') ? "several" : strategy);
        picker->setCurrentIndex(picker->findText(strategy));
    };
    QObject::connect(session, &Session::loaded, picker, show);
    QObject::connect(picker, &QComboBox::textActivated, picker, [session, show](const QString& strategy) {
        if (strategy != session->active().strategy()) {
            session->setStrategy(strategy);
        }
        show();
    });
    return action;
}

void fillCompareMenu(QMenu& menu, Workbench& bench) {
    Session* session = &bench.session();
    menu.clear();
    if (session->left().live() && !session->left().strategy().isEmpty()) {
        for (const Behaviour* strategy : strategiesOnOffer(session->catalogue())) {
            const QString name = qt(strategy->name);
            QAction* item = menu.addAction(plainCaption(name), session,
                                           [session, name] { session->compareWithStrategy(name); });
            item->setToolTip(plainTip(qt(strategy->help)));
            item->setEnabled(name != session->left().strategy());
        }
        menu.addSeparator();
    }
    menu.addAction("A recording or scenario…", session,
                   [session, &bench] {
                       const QString path = QFileDialog::getOpenFileName(
                           &bench.mainWindow(), "Compare with", QFileInfo(session->left().source()).path());
                       if (!path.isEmpty()) {
                           session->compareWithFile(path);
                       }
                   })
        ->setEnabled(session->history() != nullptr);
    menu.addAction("Stop comparing", session, &Session::stopComparing)->setEnabled(session->comparing());
}

} // namespace

void addComparisonControls(Workbench& bench) {
    auto* menu = new QMenu("Co&mpare with…", &bench.mainWindow());
    menu->setObjectName("compare");
    menu->setIcon(icon(Icon::Compare));
    menu->setToolTipsVisible(true);
    menu->menuAction()->setIconText("Compare");
    menu->menuAction()->setPriority(QAction::HighPriority);
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, &bench] { fillCompareMenu(*menu, bench); });
    bench.addToMenu(Workbench::Menu::Run, menu->menuAction());
    bench.addToToolBar(strategyPicker(bench));
    bench.addToToolBar(menu->menuAction());
    bench.addToToolBar(nullptr);
}

} // namespace antenna::gui
