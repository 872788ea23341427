#pragma once

#include "gui/widgets/picture.hpp"
#include "gui/world/world_tool.hpp"

#include <QWidget>

#include <memory>

namespace antenna::gui {

class OpenRun;
class Session;
struct Layers;

/// Shows the session's world, or its two side by side through one camera. A click selects an agent (with Ctrl
/// or Shift, one more) and makes its world the active one, a drag pans or with Shift selects, and the wheel
/// zooms.
class WorldView : public QWidget, public Picture {
    Q_OBJECT

public:
    explicit WorldView(Session& session, QWidget* parent = nullptr);
    ~WorldView() override;

    /// Null for none. The view does not own it, and calls it only in answer to input and to paint.
    void setTool(WorldTool* tool);
    WorldTool* tool() const;

    /// Its pixels, and a tool's, are those of one world's pane. They are the widget's while that is all it
    /// shows.
    Camera camera() const;
    /// Where in this widget a run's world has a point.
    QPointF pixelOf(const OpenRun& run, Vec2 point) const;
    /// What lies at a pixel of this widget, in the active world.
    Pointer pointerAt(QPointF pixel) const;

    /// Shows the whole world, and keeps doing so as the view or the world changes size.
    void fit();
    void zoom(double factor);
    /// Whether the view keeps the selected agent in its middle.
    void setFollowing(bool following);
    bool following() const;

    const Layers& layers() const;
    void setLayers(const Layers& layers);

    /// Whether it looks like its exported picture, with a caption and larger text and marks.
    void setPresenting(bool presenting);

    void paintPicture(QPainter& painter, QSize size) override;
    QSize sizeHint() const override { return {800, 600}; }

signals:
    void toolChanged();
    void layersChanged();
    /// A click has selected an agent.
    void agentClicked();
    /// Escape was pressed with nothing selected.
    void escaped();
    void followingChanged(bool following);
    /// A new frame has reached the screen.
    void frameShown();
    /// The captions and headings above the worlds now end at this pixel.
    void worldTopMoved(int y);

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
    struct Layout;

    Layout layoutFor(QSizeF whole, bool captioned) const;
    Layout shownLayout() const;
    Camera cameraFor(const Layout& parts) const;
    void paintWorlds(QPainter& painter, const Layout& parts);
    void paintWorld(QPainter& painter, const OpenRun& run, const Camera& view);
    void paintGesture(QPainter& painter, const Layout& parts);
    void selectWithin(const QRectF& band);
    Pointer pointerOf(const QMouseEvent& event) const;
    void zoomAbout(QPointF pixel, double factor);
    void pan(QPointF pixels);
    void choose(const Pointer& pointer);

    Session& session_;
    std::unique_ptr<State> state_;
};

} // namespace antenna::gui
