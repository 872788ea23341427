#pragma once

#include "gui/panels/tuning/pokes.hpp"
#include "gui/world/world_tool.hpp"

#include <QWidget>

class QGridLayout;
class QToolButton;

namespace antenna::gui {

class Session;
class WorldView;

/// A button for each poke. While one is down, a click in the world makes that poke, and a drag adds a stream
/// of agents.
class PokeBar : public QWidget, public WorldTool {
    Q_OBJECT

public:
    PokeBar(Session& session, WorldView& view, QWidget* parent = nullptr);

private:
    bool press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void paint(QPainter& painter, const Camera& camera) override;
    /// An agent that is added heads along `way`, unless that is zero.
    void pokeAt(Vec2 position, Vec2 way);

    void offerPokes();
    void choose(std::optional<std::size_t> poke);

    Session& session_;
    WorldView& view_;
    QGridLayout* grid_;
    std::vector<Poke> pokes_;
    std::vector<QToolButton*> buttons_;
    std::optional<std::size_t> chosen_;
    /// Where clicks fell on the shown tick. Their pokes show only on the next.
    std::vector<Vec2> waiting_;
    Tick waitingSince_ = -1;
    Vec2 latest_;
};

} // namespace antenna::gui
