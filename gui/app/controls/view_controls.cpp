#include "gui/app/controls/controls.hpp"

#include "gui/session/session.hpp"
#include "gui/widgets/theme/icons.hpp"
#include "gui/widgets/theme/theme.hpp"
#include "gui/widgets/theme/words.hpp"
#include "gui/world/drawing/layers.hpp"
#include "gui/world/world_view.hpp"

#include <QMainWindow>
#include <QMenu>

namespace antenna::gui {
namespace {

/// A switch for each layer. The radii among them are those of the agents that are open.
class LayersMenu final : public QMenu {
public:
    explicit LayersMenu(Workbench& bench)
        : QMenu("&Overlays", &bench.mainWindow()), session_(bench.session()), view_(bench.worldView()) {
        setObjectName("overlays");
        setIcon(gui::icon(Icon::Layers));
        for (const Tick ticks : {Layers::shortTrail, 150, 600, Layers::permanentTrail}) {
            QAction* length = trails_->addAction(
                ticks == Layers::permanentTrail ? "Permanent" : QString("%1 ticks").arg(ticks), this,
                [this, ticks] {
                    Layers layers = view_.layers();
                    layers.trailTicks = ticks;
                    layers.set("trails", true);
                    view_.setLayers(layers);
                });
            length->setData(ticks);
            length->setCheckable(true);
            length->setChecked(ticks == Layers::shortTrail);
        }
        trails_->setObjectName("trailLength");
        rebuild({});
        connect(&session_, &Session::historyChanged, this, [this] { followInfo(); });
        connect(&view_, &WorldView::layersChanged, this, [this] {
            for (QAction* action : actions()) {
                action->setChecked(view_.layers().has(action->objectName().toStdString()));
            }
            for (QAction* length : trails_->actions()) {
                length->setChecked(length->data() == view_.layers().trailTicks);
            }
        });
    }

private:
    void followInfo() {
        if (auto info = session_.history()->info(); info != info_) {
            info_ = std::move(info);
            if (std::vector<Layer> radii = radiusLayers(*info_); radii != radii_) {
                rebuild(std::move(radii));
            }
            for (const Layer& layer : commonLayers()) {
                findChild<QAction*>(qt(layer.key))->setVisible(canDraw(layer, *info_));
            }
        }
    }

    void rebuild(std::vector<Layer> radii) {
        clear();
        radii_ = std::move(radii);
        for (const Layer& layer : radii_) {
            addSwitch(layer);
        }
        addSeparator();
        for (const Layer& layer : commonLayers()) {
            addSwitch(layer);
        }
        addSeparator();
        addMenu(trails_);
    }

    void addSwitch(const Layer& layer) {
        QAction* action = addAction(plainCaption(qt(layer.title)));
        action->setObjectName(qt(layer.key));
        action->setShortcut(qt(layer.shortcut));
        action->setCheckable(true);
        action->setChecked(view_.layers().has(layer.key));
        connect(action, &QAction::triggered, this, [this, key = layer.key](bool on) {
            Layers layers = view_.layers();
            layers.set(key, on);
            view_.setLayers(layers);
        });
    }

    Session& session_;
    WorldView& view_;
    std::shared_ptr<const RunInfo> info_;
    std::vector<Layer> radii_;
    QMenu* trails_ = new QMenu("Length of trails", this);
};

} // namespace

void addViewControls(Workbench& bench) {
    constexpr double zoomStep = 1.5;
    Session* session = &bench.session();
    WorldView* view = &bench.worldView();
    QAction* zoomIn =
        makeAction(bench, "zoomIn", "Zoom &in", "+; =", [=] { view->zoom(zoomStep); }, icon(Icon::ZoomIn));
    QAction* zoomOut = makeAction(
        bench, "zoomOut", "Zoom o&ut", "-", [=] { view->zoom(1 / zoomStep); }, icon(Icon::ZoomOut));
    QAction* fit =
        makeAction(bench, "fit", "Show the &whole world", "0", [=] { view->fit(); }, icon(Icon::Fit));
    QAction* follow = makeAction(
        bench, "follow", "Follow the &selected agent", "F", [=] { view->setFollowing(!view->following()); },
        icon(Icon::Follow));
    follow->setCheckable(true);
    follow->setEnabled(false);
    QObject::connect(view, &WorldView::followingChanged, follow, &QAction::setChecked);
    QObject::connect(session, &Session::selectionChanged, follow, [=] {
        follow->setEnabled(session->selection().agent() != nobody);
        view->setFollowing(view->following() && follow->isEnabled());
    });
    QAction* dark =
        makeAction(bench, "dark", "&Dark theme", "Ctrl+Shift+D", [] { applyTheme(!theme().dark); });
    dark->setCheckable(true);
    dark->setChecked(theme().dark);
    QAction* overlays = (new LayersMenu(bench))->menuAction();

    QAction* const separator = nullptr;
    for (QAction* action : {overlays, dark, separator, zoomIn, zoomOut, fit, follow}) {
        bench.addToMenu(Workbench::Menu::View, action);
    }
    for (QAction* action : {fit, follow, overlays, separator}) {
        bench.addToToolBar(action);
    }
}

} // namespace antenna::gui
