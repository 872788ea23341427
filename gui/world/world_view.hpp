#pragma once

#include "gui/widgets/picture.hpp"
#include "gui/world/world_tool.hpp"

#include <QWidget>

#include <memory>

namespace antenna::gui {

class OpenRun;
struct Layers;

/// Shows one run's frame. A click selects an agent (with Ctrl or Shift, one more), a drag pans, and the
/// wheel zooms.
class WorldView : public QWidget, public Picture {
    Q_OBJECT

public:
    explicit WorldView(OpenRun& run, QWidget* parent = nullptr);
    ~WorldView() override;

    /// Null for none. The view does not own it, and calls it only in answer to input and to paint.
    void setTool(WorldTool* tool);
    WorldTool* tool() const;

    Camera camera() const;
    /// What lies at a pixel of this widget.
    Pointer pointerAt(QPointF pixel) const;

    /// Shows the whole world, and keeps doing so as the view or the world changes size.
    void fit();
    void zoom(double factor);
    /// Whether the view keeps the selected agent in its middle.
    void setFollowing(bool following);
    bool following() const;

    const Layers& layers() const;
    void setLayers(const Layers& layers);

    void paintPicture(QPainter& painter, QSize size) override;
    QSize sizeHint() const override { return {800, 600}; }

signals:
    void toolChanged();
    void layersChanged();
    /// A click has selected an agent.
    void agentClicked();
    void followingChanged(bool following);
    /// A new frame has reached the screen.
    void frameShown();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct State;

    Camera cameraFor(QSize whole) const;
    Pointer pointerOf(const QMouseEvent& event) const;
    void zoomAbout(QPointF pixel, double factor);
    void pan(QPointF pixels);
    void choose(const Pointer& pointer);

    OpenRun& run_;
    std::unique_ptr<State> state_;
};

} // namespace antenna::gui
