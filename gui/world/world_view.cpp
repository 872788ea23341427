#include "gui/world/view_state.hpp"

#include "core/base/error.hpp"
#include "gui/session/open_run.hpp"
#include "gui/widgets/theme/theme.hpp"

#include <QPainter>

namespace antenna::gui {
namespace {

constexpr double fitMargin = 12;
// As multiples of the scale that fits the world.
constexpr double leastZoom = 0.25;
constexpr double mostZoom = 1e6;
constexpr double followingZoom = 2.5;

QFont labelFont(QFont font) {
    font.setPixelSize(std::max(9, QFontInfo(font).pixelSize() - 1));
    return font;
}

std::vector<LogRow> rowsOfChosenMessage(const OpenRun& run) {
    const std::optional<LogRow>& chosen = run.selection().message;
    if (!chosen) {
        return {};
    }
    try {
        const auto record =
            chosen->to == nobody ? findMessage(*run.history(), chosen->message) : std::nullopt;
        return record && !record->rows.empty() ? record->rows : std::vector{*chosen};
    } catch (const InputError&) {
        return {*chosen};
    }
}

} // namespace

WorldView::WorldView(OpenRun& run, QWidget* parent)
    : QWidget(parent), run_(run), state_(std::make_unique<State>()) {
    setObjectName("worldView");
    setAccessibleName("World");
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(240, 160);
    connect(&run, &OpenRun::frameChanged, this, [this] { update(); });
    connect(&run, &OpenRun::historyCut, this, [this] { state_->trails.clear(); });
    connect(&run, &OpenRun::selectionChanged, this, [this] {
        state_->chosenRows = rowsOfChosenMessage(run_);
        update();
    });
    connect(&run, &OpenRun::loaded, this, [this](LoadCause cause) {
        state_->trails.clear();
        state_->chosenRows.clear();
        if (cause == LoadCause::Opened) {
            fit();
        }
    });
}

WorldView::~WorldView() = default;

void WorldView::setTool(WorldTool* tool) {
    if (std::exchange(state_->tool, tool) != tool) {
        state_->gesture = State::Gesture::None;
        unsetCursor();
        update();
        emit toolChanged();
    }
}

WorldTool* WorldView::tool() const {
    return state_->tool;
}

Camera WorldView::camera() const {
    return cameraFor(size());
}

Camera WorldView::cameraFor(QSize whole) const {
    const Frame* frame = run_.frame().get();
    if (frame == nullptr) {
        return {whole};
    }
    const double legend = legendHeight(*frame, layers(), labelFont(font()), whole.width());
    const QSizeF room(whole.width(), std::max(1.0, whole.height() - legend));
    if (!state_->chosenCamera) {
        return Camera::fitting(frame->info->world.bounds(), room, fitMargin);
    }
    const Body* followed = following() ? frame->bodies.find(run_.selection().agent()) : nullptr;
    if (followed != nullptr) {
        // Kept, so that the view stays where it is if the agent leaves.
        state_->chosenCamera->centre = followed->position;
    }
    // A picture of another size shows as much of the world as the view does.
    const double enlargement = std::min(1.0 * whole.width() / width(), 1.0 * whole.height() / height());
    return {room, state_->chosenCamera->centre, state_->chosenCamera->scale * enlargement};
}

void WorldView::fit() {
    setFollowing(false);
    state_->chosenCamera.reset();
    update();
}

void WorldView::zoom(double factor) {
    zoomAbout(QRectF({}, camera().size).center(), factor);
}

void WorldView::zoomAbout(QPointF pixel, double factor) {
    if (run_.frame() == nullptr) {
        return;
    }
    Camera next = camera();
    const Vec2 anchor = next.toWorld(pixel);
    const double fitting = Camera::fitting(run_.frame()->info->world.bounds(), next.size, fitMargin).scale;
    next.scale = std::clamp(next.scale * factor, fitting * leastZoom, fitting * mostZoom);
    next.centre += anchor - next.toWorld(pixel);
    state_->chosenCamera = next;
    update();
}

void WorldView::pan(QPointF pixels) {
    if (run_.frame() == nullptr) {
        return;
    }
    Camera next = camera();
    next.centre -= Vec2{pixels.x(), -pixels.y()} / next.scale;
    setFollowing(false);
    state_->chosenCamera = next;
    update();
}

void WorldView::setFollowing(bool following) {
    if (state_->following == following) {
        return;
    }
    if (following && !state_->chosenCamera) {
        zoom(followingZoom);
    }
    state_->following = following;
    update();
    emit followingChanged(following);
}

bool WorldView::following() const {
    return state_->following;
}

const Layers& WorldView::layers() const {
    return state_->layers;
}

void WorldView::setLayers(const Layers& layers) {
    state_->layers = layers;
    update();
    emit layersChanged();
}

void WorldView::paintPicture(QPainter& painter, QSize size) {
    const std::shared_ptr<const Frame> frame = run_.frame();
    if (frame == nullptr) {
        painter.fillRect(QRect({}, size), theme().window);
        painter.setPen(theme().faintInk);
        painter.drawText(
            QRect({}, size), Qt::AlignCenter | Qt::TextWordWrap,
            "Choose a scenario from the gallery,\nor drop a scenario, track file or recording here.");
        return;
    }
    const History& history = *run_.history();
    const Selection& selection = run_.selection();
    Scene scene{.frame = *frame, .layers = layers(), .camera = cameraFor(size)};
    if (layers().has("trails")) {
        scene.past = state_->trails.behind(frame, history);
    }
    scene.broadcast = history.timeline()->broadcast;
    scene.selected = selection.agents;
    scene.account = run_.accountOf(selection.agent());
    scene.chosenRows = state_->chosenRows;
    scene.gapTarget = selection.gap ? selection.gap->target : nobody;

    painter.save();
    painter.setFont(labelFont(font()));
    paintScene(painter, scene);
    paintLegend(painter, {QPointF(0, scene.camera.size.height()), QPointF(size.width(), size.height())},
                *frame, layers());
    painter.restore();
}

void WorldView::paintEvent(QPaintEvent* /*event*/) {
    QImage& buffer = state_->buffer;
    const double ratio = devicePixelRatioF();
    const QSize pixels(qCeil(width() * ratio), qCeil(height() * ratio));
    if (buffer.size() != pixels || buffer.devicePixelRatio() != ratio) {
        buffer = QImage(pixels, QImage::Format_RGB32);
        buffer.setDevicePixelRatio(ratio);
        buffer.fill(theme().window);
    }
    {
        QPainter painter(&buffer);
        paintPicture(painter, size());
    }
    QPainter painter(this);
    painter.drawImage(0, 0, buffer);
    if (tool() != nullptr && run_.frame() != nullptr) {
        painter.setRenderHint(QPainter::Antialiasing);
        tool()->paint(painter, camera());
    }
    if (std::exchange(state_->shownTick, run_.tick()) != run_.tick()) {
        emit frameShown();
    }
}

} // namespace antenna::gui
