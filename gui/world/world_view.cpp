#include "gui/world/view_state.hpp"

#include "core/base/error.hpp"
#include "core/space/ways/navigator.hpp"
#include "gui/session/session.hpp"
#include "gui/widgets/theme/theme.hpp"
#include "gui/world/captions.hpp"

#include <QPainter>

#include <algorithm>

namespace antenna::gui {
namespace {

constexpr double fitMargin = 8;
// As multiples of the scale that fits the world.
constexpr double leastZoom = 0.25;
constexpr double mostZoom = 1e6;
constexpr double followingZoom = 2.5;

/// What is worth showing: a robot's map is often mostly ground that it never saw.
Box extentOf(const World& world) {
    if (!world.hasPolygons() || world.wraps() || world.navigator().parts().empty()) {
        return world.bounds();
    }
    const auto& largest = world.navigator().parts().front();
    const Box open = largest.bounds.grown(largest.bounds.size() / 20);
    const bool small = open.size().x < world.size().x / 2 && open.size().y < world.size().y / 2;
    return small && largest.area > 0.9 * world.navigator().openArea() ? open : world.bounds();
}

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

WorldView::WorldView(Session& session, QWidget* parent)
    : QWidget(parent), session_(session), state_(std::make_unique<State>()) {
    setObjectName("worldView");
    setAccessibleName("World");
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(240, 160);
    for (OpenRun* run : {&session.left(), &session.right()}) {
        State::Past& past = state_->pasts[run];
        connect(run, &OpenRun::frameChanged, this, [this] { update(); });
        connect(run, &OpenRun::historyCut, this, [&past] { past.trails.clear(); });
        connect(run, &OpenRun::loaded, this, [&past] { past = {}; });
        connect(run, &OpenRun::selectionChanged, this, [this, run, &past] {
            past.chosenRows = rowsOfChosenMessage(*run);
            update();
        });
    }
    connect(&session, &Session::comparisonChanged, this, [this] { update(); });
    connect(&session, &Session::loaded, this, [this](LoadCause cause) {
        if (cause == LoadCause::Opened) {
            fit();
        }
        update();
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
    return cameraFor(shownLayout());
}

QPointF WorldView::pixelOf(const OpenRun& run, Vec2 point) const {
    const Layout parts = shownLayout();
    return (cameraFor(parts).toPixel(point) + parts.paneOf(run).world.topLeft()) * parts.magnification;
}

WorldView::Layout WorldView::shownLayout() const {
    const double magnification = state_->presenting ? magnificationFor(size()) : 1;
    Layout parts = layoutFor(QSizeF(size()) / magnification, state_->presenting);
    parts.magnification = magnification;
    return parts;
}

WorldView::Layout WorldView::layoutFor(QSizeF whole, bool captioned) const {
    const std::vector<OpenRun*> runs = session_.runs();
    std::vector<const Frame*> frames;
    std::ranges::transform(runs, std::back_inserter(frames),
                           [](const OpenRun* run) { return run->frame().get(); });
    Layout parts{.size = whole, .legend = Legend(frames, layers(), labelFont(font()), whole.width())};
    if (captioned && layers().has("caption") && !runs.empty()) {
        parts.caption = {0, 0, whole.width(), captionHeight};
    }
    parts.story = {0, parts.caption.height(), whole.width(),
                   runs.empty() ? 0 : storyHeight(*runs.front(), font(), whole.width())};
    const double top = parts.story.bottom() + (runs.size() > 1 ? headingHeight : 0);
    const QSizeF room(std::floor(whole.width() / (runs.size() > 1 ? 2 : 1)),
                      std::max(1.0, whole.height() - top - parts.legend.height()));
    parts.panes.push_back({&session_.left(), {}, {{0, top}, room}});
    if (runs.size() > 1) {
        parts.panes.push_back({&session_.right(), {}, {{room.width(), top}, room}});
        // As wide as the world when it is fitted, if the words then have room.
        const Box bounds = extentOf(frames.front()->info->world);
        const double fitted = Camera::fitting(bounds, room, fitMargin).toPixels(bounds).width();
        const double width = std::min(std::max(fitted, 320.0), room.width() - 2 * fitMargin);
        for (Layout::Pane& pane : parts.panes) {
            pane.heading = {pane.world.center().x() - width / 2, top - headingHeight, width, headingHeight};
        }
    }
    return parts;
}

Camera WorldView::cameraFor(const Layout& parts) const {
    const QSizeF room = parts.panes.front().world.size();
    const Frame* frame = session_.frame().get();
    if (frame == nullptr) {
        return {room};
    }
    Box bounds = extentOf(frame->info->world);
    for (const OpenRun* run : session_.runs()) {
        const Box extent = extentOf(run->frame()->info->world);
        bounds = bounds.joinedWith(extent);
    }
    Camera view = Camera::fitting(bounds, room, fitMargin);
    if (!state_->close) {
        return view;
    }
    if (const Body* followed = following() ? frame->bodies.find(session_.selection().agent()) : nullptr) {
        // Kept, so that the view stays where it is if the agent leaves.
        state_->close->centre = followed->position;
    }
    return {room, state_->close->centre, view.scale * state_->close->zoom};
}

void WorldView::fit() {
    setFollowing(false);
    state_->close.reset();
    update();
}

void WorldView::zoom(double factor) {
    zoomAbout(QRectF({}, camera().size).center(), factor);
}

void WorldView::zoomAbout(QPointF pixel, double factor) {
    if (session_.frame() == nullptr) {
        return;
    }
    Camera next = camera();
    const Vec2 anchor = next.toWorld(pixel);
    const double before = state_->close ? state_->close->zoom : 1;
    const double after = std::clamp(before * factor, leastZoom, mostZoom);
    next.scale *= after / before;
    state_->close = {next.centre + anchor - next.toWorld(pixel), after};
    update();
}

void WorldView::pan(QPointF pixels) {
    const Camera view = camera();
    setFollowing(false);
    state_->close = {view.centre - Vec2{pixels.x(), -pixels.y()} / view.scale,
                     state_->close ? state_->close->zoom : 1};
    update();
}

void WorldView::setFollowing(bool following) {
    if (state_->following == following) {
        return;
    }
    if (following && !state_->close) {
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

void WorldView::setPresenting(bool presenting) {
    state_->presenting = presenting;
    update();
}

void WorldView::paintPicture(QPainter& painter, QSize size) {
    Layout parts = layoutFor(size, true);
    parts.picture = true;
    paintWorlds(painter, parts);
}

void WorldView::paintWorlds(QPainter& painter, const Layout& parts) {
    const QRectF whole({}, parts.size);
    if (session_.frame() == nullptr) {
        painter.fillRect(whole, theme().window);
        painter.setPen(theme().faintInk);
        painter.drawText(
            whole, Qt::AlignCenter | Qt::TextWordWrap,
            "Choose a scenario from the gallery,\nor drop a scenario, track file or recording here.");
        return;
    }
    const QRectF& last = parts.panes.back().world;
    painter.fillRect(QRectF(0, 0, whole.width(), last.top()), theme().window);
    painter.fillRect(QRectF(last.right() - 1, 0, 3, whole.height()), theme().window);
    painter.save();
    painter.setFont(labelFont(font()));
    if (!parts.caption.isEmpty()) {
        paintCaption(painter, parts.caption, session_);
    }
    if (!parts.story.isEmpty()) {
        paintStory(painter, parts.story, session_.left());
    }
    const Camera view = cameraFor(parts);
    for (const Layout::Pane& pane : parts.panes) {
        painter.save();
        painter.translate(pane.world.topLeft());
        paintWorld(painter, *pane.run, view);
        painter.restore();
        if (!pane.heading.isEmpty()) {
            paintWorldHeading(painter, pane.heading, session_, *pane.run,
                              parts.picture || state_->presenting || pane.run == &session_.active());
        }
    }
    // Close up, nothing else would part the two worlds.
    if (parts.panes.size() > 1 && state_->close) {
        painter.fillRect(QRectF(last.left() - 3, last.top(), 6, last.height()), theme().window);
    }
    parts.legend.paint(painter, last.bottom());
    painter.restore();
}

void WorldView::paintWorld(QPainter& painter, const OpenRun& run, const Camera& view) {
    State::Past& past = state_->pasts[&run];
    const Selection& selection = run.selection();
    Scene scene{.frame = *run.frame(), .layers = layers(), .camera = view};
    if (layers().has("trails")) {
        scene.past = past.trails.behind(scene.frame, *run.history(), layers().trailTicks);
    }
    scene.broadcast = run.history()->timeline()->broadcast;
    scene.selected = selection.agents;
    scene.account = run.accountOf(selection.agent());
    std::ranges::copy_if(past.chosenRows, std::back_inserter(scene.chosenRows), [&](const LogRow& row) {
        return TickRange{row.sent, std::max(row.sent, row.read)}.contains(run.tick());
    });
    scene.gapTarget = selection.gap ? selection.gap->target : nobody;
    paintScene(painter, scene);
}

void WorldView::paintGesture(QPainter& painter, const Layout& parts) {
    painter.setRenderHint(QPainter::Antialiasing);
    if (state_->gesture == State::Gesture::Band) {
        painter.setPen(theme().accent);
        painter.setBrush(withAlpha(theme().accent, 0.1));
        painter.drawRect(QRectF(state_->lastPixel, state_->bandCorner).normalized());
    }
    if (tool() != nullptr && session_.frame() != nullptr) {
        const QRectF& pane = parts.paneOf(session_.active()).world;
        painter.scale(parts.magnification, parts.magnification);
        painter.setClipRect(pane);
        painter.translate(pane.topLeft());
        tool()->paint(painter, cameraFor(parts));
    }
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
    const Layout parts = shownLayout();
    {
        QPainter painter(&buffer);
        painter.scale(parts.magnification, parts.magnification);
        paintWorlds(painter, parts);
    }
    QPainter painter(this);
    painter.drawImage(0, 0, buffer);
    paintGesture(painter, parts);
    if (const Tick tick = session_.playhead().tick(); std::exchange(state_->shownTick, tick) != tick) {
        emit frameShown();
    }
    if (const int top = qCeil(parts.panes.front().world.top() * parts.magnification);
        std::exchange(state_->worldTop, top) != top) {
        emit worldTopMoved(top);
    }
}

} // namespace antenna::gui
