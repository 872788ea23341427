#include "gui/world/view_state.hpp"

#include "gui/session/open_run.hpp"
#include "gui/widgets/theme/words.hpp"
#include "gui/world/picking.hpp"

#include <QApplication>
#include <QMouseEvent>
#include <QToolTip>

namespace antenna::gui {

Pointer WorldView::pointerAt(QPointF pixel) const {
    const Camera view = camera();
    Pointer pointer{.position = view.toWorld(pixel), .pixel = pixel};
    if (const Frame* frame = run_.frame().get()) {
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
    std::vector<AgentId> chosen = run_.selection().agents;
    if (pointer.modifiers.testAnyFlags(Qt::ControlModifier | Qt::ShiftModifier)) {
        if (std::erase(chosen, pointer.agent) == 0) {
            chosen.push_back(pointer.agent);
        }
        run_.selectAgents(chosen);
        return;
    }
    // Followers sit on their targets, so each further click takes the next of a heap.
    const std::vector<AgentId> heap = agentsAt(*run_.frame(), camera(), pointer.pixel);
    const auto current = std::find(heap.begin(), heap.end(), run_.selection().agent());
    const bool again = std::exchange(state_->lastClick, pointer.pixel) == pointer.pixel;
    run_.selectAgents({again && heap.end() - current > 1 ? *std::next(current) : pointer.agent});
    if (pointer.agent != nobody) {
        emit agentClicked();
    }
}

void WorldView::mousePressEvent(QMouseEvent* event) {
    if (run_.frame() == nullptr || event->buttons() != event->button()) {
        return;
    }
    state_->gestureButton = event->button();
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
        state_->gesture = Gesture::Pan;
        setCursor(Qt::ClosedHandCursor);
    }
    if (state_->gesture == Gesture::Pan) {
        state_->lastPixel = event->position();
        pan(moved);
    } else if (state_->gesture == Gesture::Tool && tool() != nullptr) {
        tool()->drag(pointerOf(*event));
        update();
    } else if (state_->gesture == Gesture::None && run_.frame() != nullptr) {
        const Pointer pointer = pointerOf(*event);
        if (tool() == nullptr) {
            setCursor(pointer.agent != nobody ? Qt::PointingHandCursor : Qt::ArrowCursor);
            return;
        }
        setCursor(tool()->cursor(pointer));
        tool()->hover(pointer);
        update();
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
    } else if (gesture == Gesture::Pan) {
        unsetCursor();
    }
    update();
}

void WorldView::wheelEvent(QWheelEvent* event) {
    constexpr double notch = 120;
    zoomAbout(event->position(), std::pow(1.25, event->angleDelta().y() / notch));
}

void WorldView::keyPressEvent(QKeyEvent* event) {
    if (tool() != nullptr && tool()->key(*event)) {
        update();
    } else if (event->key() == Qt::Key_Escape) {
        run_.selectMessage({});
        run_.selectGap({});
        run_.selectAgents({});
    } else {
        QWidget::keyPressEvent(event);
    }
}

bool WorldView::event(QEvent* event) {
    if (event->type() == QEvent::NativeGesture) {
        const auto& pinch = static_cast<const QNativeGestureEvent&>(*event);
        if (pinch.gestureType() == Qt::ZoomNativeGesture) {
            zoomAbout(pinch.position(), 1 + pinch.value());
            return true;
        }
    }
    if (event->type() != QEvent::ToolTip || run_.frame() == nullptr) {
        return QWidget::event(event);
    }
    constexpr qsizetype mostLines = 6;
    const auto& help = static_cast<const QHelpEvent&>(*event);
    QStringList lines;
    for (const AgentId agent : agentsAt(*run_.frame(), camera(), help.pos())) {
        if (lines.size() < mostLines) {
            lines << describeAgent(*run_.frame(), agent);
        }
    }
    QToolTip::showText(help.globalPos(), plainTip(lines.join('\n')), this);
    return true;
}

} // namespace antenna::gui
