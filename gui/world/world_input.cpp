#include "core/engine/frame.hpp"
#include "core/run/run.hpp"
#include "gui/session/session.hpp"
#include "gui/widgets/theme/words.hpp"
#include "gui/world/drawing/scene.hpp"
#include "gui/world/view_state.hpp"

#include <QApplication>
#include <QMouseEvent>
#include <QString>
#include <QToolTip>

namespace antenna::gui {
namespace {

/// The agents whose glyphs are at or near a pixel, the nearest first.
std::vector<AgentId> agentsAt(const Frame& frame, const Camera& camera, QPointF pixel) {
    constexpr double leastReach = 7;
    constexpr double slack = 4;
    const World& world = frame.info->world;
    const Vec2 point = camera.toWorld(pixel);
    // Only inside the world does a torus show what lies beyond its edge.
    const bool wrapped = world.bounds().contains(point);
    const double marker = markerSize(frame, camera);
    std::vector<std::pair<double, AgentId>> found;
    const auto consider = [&](const Body& body, double size) {
        const Vec2 offset = wrapped ? world.offset(point, body.position) : body.position - point;
        const double pixels = length(offset) * camera.scale;
        const double drawn = std::max(glyphSize(frame.groupOf(body).look.glyph, size, camera, marker),
                                      frame.groupOf(body).abilities.radius * camera.scale);
        if (pixels <= std::max(leastReach, drawn + slack)) {
            found.emplace_back(pixels, body.id);
        }
    };
    for (const Body& body : frame.bodies) {
        consider(body, frame.groupOf(body).look.size);
    }
    for (const Appearance& appearance : frame.scenery.appearances) {
        if (const Body* body = frame.bodies.find(appearance.agent); body != nullptr && appearance.size) {
            consider(*body, *appearance.size);
        }
    }
    std::sort(found.begin(), found.end());
    found.erase(std::unique(found.begin(), found.end()), found.end());
    std::vector<AgentId> agents(found.size());
    std::transform(found.begin(), found.end(), agents.begin(), [](const auto& item) { return item.second; });
    return agents;
}

/// The topmost, as a place in the world's list.
std::optional<std::size_t> obstacleAt(const World& world, Vec2 point) {
    for (std::size_t place = world.obstacles().size(); place-- > 0;) {
        const Obstacle& obstacle = world.obstacles()[place];
        const Vec2 centre = obstacle.bounds.centre();
        if (obstacle.contains(point) ||
            (world.bounds().contains(point) && obstacle.contains(centre + world.offset(centre, point)))) {
            return place;
        }
    }
    return std::nullopt;
}

/// A line or two of plain text for a tooltip.
QString describeAgent(const Frame& frame, AgentId agent) {
    const Body* body = frame.bodies.find(agent);
    if (body == nullptr) {
        return {};
    }
    const RunInfo& info = *frame.info;
    QString text = qt(info.names.of(agent)) + ": " + qt(nounFor(info, frame.groupOf(*body))) + " at " +
                   shortNumber(body->position.x) + ", " + shortNumber(body->position.y);
    if (body->following != nobody) {
        text += ", following " + qt(info.names.of(body->following));
    }
    for (const Cover& cover : frame.covers) {
        if (cover.target == agent) {
            text += QString(", covered by %1 of %2").arg(cover.covering).arg(cover.k);
        }
    }
    return body->active ? text : text + ", inactive";
}

/// Each selected agent is named and shows all its radii.
constexpr std::size_t mostAgentsInABand = 200;

} // namespace

Pointer WorldView::pointerAt(QPointF pixel) const {
    const Layout parts = shownLayout();
    const Camera view = cameraFor(parts);
    pixel = parts.within(parts.paneOf(session_.active()), pixel);
    Pointer pointer{.position = view.toWorld(pixel), .pixel = pixel};
    if (const Frame* frame = session_.frame().get()) {
        const std::vector<AgentId> agents = agentsAt(*frame, view, pixel);
        pointer.agent = agents.empty() ? nobody : agents.front();
        pointer.obstacle = obstacleAt(frame->info->world, pointer.position);
    }
    return pointer;
}

Pointer WorldView::pointerOf(const QMouseEvent& event) const {
    Pointer pointer = pointerAt(event.position());
    pointer.button = event.button();
    pointer.modifiers = event.modifiers();
    return pointer;
}

void WorldView::choose(const Pointer& pointer) {
    std::vector<AgentId> chosen = session_.selection().agents;
    if (pointer.modifiers.testAnyFlags(Qt::ControlModifier | Qt::ShiftModifier)) {
        if (std::erase(chosen, pointer.agent) == 0) {
            chosen.push_back(pointer.agent);
        }
        session_.selectAgents(chosen);
        return;
    }
    // Followers sit on their targets, so each further click takes the next of a heap.
    const std::vector<AgentId> heap = agentsAt(*session_.frame(), camera(), pointer.pixel);
    const auto current = std::find(heap.begin(), heap.end(), session_.selection().agent());
    const bool again = std::exchange(state_->lastClick, pointer.pixel) == pointer.pixel;
    session_.selectAgents({again && heap.end() - current > 1 ? *std::next(current) : pointer.agent});
    if (pointer.agent != nobody) {
        emit agentClicked();
    }
}

void WorldView::selectWithin(const QRectF& band) {
    const Vec2 corner = pointerAt(band.topLeft()).position;
    const Box box = Box{corner, corner}.including(pointerAt(band.bottomRight()).position);
    std::vector<AgentId> inside;
    for (const Body& body : session_.frame()->bodies) {
        if (box.contains(body.position) && inside.size() < mostAgentsInABand) {
            inside.push_back(body.id);
        }
    }
    session_.selectAgents(inside);
}

void WorldView::mousePressEvent(QMouseEvent* event) {
    if (session_.frame() == nullptr || event->buttons() != event->button()) {
        return;
    }
    session_.activate(*shownLayout().paneAt(event->position()).run);
    state_->gestureButton = event->button();
    state_->shifted = event->modifiers().testFlag(Qt::ShiftModifier);
    state_->lastPixel = event->position();
    const bool taken =
        tool() != nullptr && event->button() != Qt::MiddleButton && tool()->press(pointerOf(*event));
    state_->gesture = taken ? State::Gesture::Tool : State::Gesture::Click;
    update();
}

void WorldView::mouseMoveEvent(QMouseEvent* event) {
    using Gesture = State::Gesture;
    const QPointF moved = event->position() - state_->lastPixel;
    if (state_->gesture == Gesture::Click &&
        moved.manhattanLength() >= QApplication::startDragDistance() / 2.0) {
        const bool band = state_->shifted;
        state_->gesture = band ? Gesture::Band : Gesture::Pan;
        setCursor(band ? Qt::CrossCursor : Qt::ClosedHandCursor);
    }
    if (state_->gesture == Gesture::Pan) {
        state_->lastPixel = event->position();
        pan(moved / shownLayout().magnification);
    } else if (state_->gesture == Gesture::Band) {
        state_->bandCorner = event->position();
        update();
    } else if (state_->gesture == Gesture::Tool && tool() != nullptr) {
        tool()->drag(pointerOf(*event));
        update();
    } else if (state_->gesture == Gesture::None && session_.frame() != nullptr) {
        const Pointer pointer = pointerOf(*event);
        if (tool() == nullptr) {
            setCursor(pointer.agent != nobody ? Qt::PointingHandCursor : Qt::ArrowCursor);
            return;
        }
        setCursor(tool()->cursor(pointer));
    }
}

void WorldView::mouseReleaseEvent(QMouseEvent* event) {
    using Gesture = State::Gesture;
    if (event->button() != state_->gestureButton) {
        return;
    }
    const Gesture gesture = std::exchange(state_->gesture, Gesture::None);
    if (gesture == Gesture::Tool && tool() != nullptr) {
        tool()->release(pointerOf(*event));
    } else if (gesture == Gesture::Click && event->button() == Qt::LeftButton) {
        choose(pointerOf(*event));
    } else if (gesture == Gesture::Band) {
        selectWithin({state_->lastPixel, event->position()});
        unsetCursor();
    } else if (gesture == Gesture::Pan) {
        unsetCursor();
    }
    update();
}

void WorldView::wheelEvent(QWheelEvent* event) {
    constexpr double notch = 120;
    const Layout parts = shownLayout();
    zoomAbout(parts.within(parts.paneAt(event->position()), event->position()),
              std::pow(1.25, event->angleDelta().y() / notch));
}

void WorldView::keyPressEvent(QKeyEvent* event) {
    if (tool() != nullptr && tool()->key(*event)) {
        update();
    } else if (event->key() == Qt::Key_Escape) {
        if (const Selection& chosen = session_.selection();
            chosen.agents.empty() && !chosen.message && !chosen.gap) {
            emit escaped();
        }
        session_.selectMessage({});
        session_.selectGap({});
        session_.selectAgents({});
    } else {
        QWidget::keyPressEvent(event);
    }
}

bool WorldView::event(QEvent* event) {
    if (event->type() == QEvent::NativeGesture) {
        const auto& pinch = static_cast<const QNativeGestureEvent&>(*event);
        if (pinch.gestureType() == Qt::ZoomNativeGesture) {
            const Layout parts = shownLayout();
            zoomAbout(parts.within(parts.paneAt(pinch.position()), pinch.position()), 1 + pinch.value());
            return true;
        }
    }
    if (event->type() != QEvent::ToolTip || session_.frame() == nullptr) {
        return QWidget::event(event);
    }
    constexpr qsizetype mostLines = 6;
    const auto& help = static_cast<const QHelpEvent&>(*event);
    const Layout parts = shownLayout();
    const Layout::Pane& pane = parts.paneAt(help.pos());
    const Frame& frame = *pane.run->frame();
    QStringList lines;
    if (pane.heading.contains(QPointF(help.pos()) / parts.magnification)) {
        lines << "coverage: " + qt(helpOfMetric("k_coverage"))
              << "bytes/tick: " + qt(helpOfMetric("bytes_per_tick"));
    }
    for (const AgentId agent : agentsAt(frame, cameraFor(parts), parts.within(pane, help.pos()))) {
        if (lines.size() < mostLines) {
            lines << describeAgent(frame, agent);
        }
    }
    QToolTip::showText(help.globalPos(), plainTip(lines.join('\n')), this);
    return true;
}

} // namespace antenna::gui
