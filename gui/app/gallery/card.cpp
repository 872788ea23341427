#include "gui/app/gallery/card.hpp"

#include "core/run/run.hpp"
#include "gui/widgets/buttons.hpp"
#include "gui/widgets/theme/theme.hpp"
#include "gui/widgets/theme/words.hpp"

#include <QAction>
#include <QDeadlineTimer>
#include <QFontMetrics>
#include <QImage>
#include <QPaintEvent>
#include <QPainter>
#include <QToolButton>
#include <QVBoxLayout>

#include <algorithm>

namespace antenna::gui {
namespace {

constexpr QSize glimpseSize(132, 100);
constexpr int cardPadding = 8;

void paintGlimpse(QPainter& painter, const QRect& box, const Glimpse& glimpse) {
    // Marks are drawn as for a view of twice the size, and shrunk.
    constexpr double shrinking = 2;
    const Layers layers{.shown = {"cover", "links", "trails", "fields", "scenery", "follower.sense"}};
    const Box& bounds = glimpse.frame.info->world.bounds();
    Camera camera = Camera::fitting(bounds, QSizeF(box.size()) * shrinking, 0);
    camera.scale = std::max(camera.size.width() / bounds.size().x, camera.size.height() / bounds.size().y);
    Scene scene{.frame = glimpse.frame, .layers = layers, .camera = camera};
    std::ranges::transform(glimpse.past, std::back_inserter(scene.past),
                           [](const Positions& then) { return &then; });
    QImage image(box.size() * shrinking * painter.device()->devicePixelRatioF(), QImage::Format_RGB32);
    image.setDevicePixelRatio(painter.device()->devicePixelRatioF());
    {
        QPainter large(&image);
        paintScene(large, scene);
    }
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(box, image);
}

} // namespace

Glimpse Glimpse::of(const Scenario& scenario, const BackgroundTask::Reply& reply) {
    constexpr Tick longest = 700;
    const Tick last = std::min(longest, scenario.settings().ticks / 2);
    const QDeadlineTimer patience(500);
    Run run(scenario, {.threads = 1});
    Glimpse glimpse;
    while (run.ticks() < last && !patience.hasExpired() && !reply.cancelled()) {
        if (const Frame& frame = run.step(); frame.tick % 3 == 0) {
            glimpse.past.insert(glimpse.past.begin(), positionsOf(frame));
            glimpse.past.resize(std::min<std::size_t>(glimpse.past.size(), 12));
        }
    }
    glimpse.frame = run.step({.scenery = true});
    return glimpse;
}

GalleryCard::GalleryCard(const QString& title, QString line, int worlds)
    : line_(std::move(line)), worlds_(worlds) {
    setText(title);
    setAccessibleDescription(line_);
    setToolTip(plainTip(line_));
    setAttribute(Qt::WA_Hover);
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::TabFocus);
    setFixedHeight(std::max(glimpseSize.height(), 6 * fontMetrics().height() + 10) + 2 * cardPadding);
}

void GalleryCard::addGlimpse(Glimpse glimpse) {
    glimpses_.push_back(std::move(glimpse));
    update();
}

void GalleryCard::addLink(QAction* action) {
    QToolButton* link = buttonFor(action, Qt::ToolButtonTextOnly);
    link->setAutoRaise(false);
    auto* corner = new QVBoxLayout(this);
    corner->setContentsMargins(6, 6, 6, 6);
    corner->addWidget(link, 0, Qt::AlignRight | Qt::AlignBottom);
}

QRect GalleryCard::pictureBox(int world) const {
    return {QPoint(cardPadding + world * (glimpseSize.width() + 4), (height() - glimpseSize.height()) / 2),
            glimpseSize};
}

void GalleryCard::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(hasFocus() || underMouse() ? QPen(theme().accent, 1.5) : QPen(theme().rule));
    painter.setBrush(theme().paper);
    painter.drawRoundedRect(QRectF(rect()).adjusted(1, 1, -1, -1), 6, 6);
    for (int world = 0; world < worlds_; ++world) {
        painter.fillRect(pictureBox(world), theme().window);
        if (world < std::ssize(glimpses_)) {
            paintGlimpse(painter, pictureBox(world), glimpses_[static_cast<std::size_t>(world)]);
        }
        painter.setPen(theme().rule);
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(QRectF(pictureBox(world)).adjusted(0.5, 0.5, -0.5, -0.5));
    }
    QRect words(QPoint(pictureBox(worlds_ - 1).right() + 12, cardPadding),
                rect().bottomRight() - QPoint(cardPadding, cardPadding));
    QFont bold = font();
    bold.setBold(true);
    painter.setFont(bold);
    painter.setPen(theme().ink);
    painter.drawText(words, 0, QFontMetrics(bold).elidedText(text(), Qt::ElideRight, words.width()));
    words.setTop(words.top() + fontMetrics().height() + 3);
    const int lines = layout() != nullptr ? 3 : 5;
    QString shown = line_;
    while (fontMetrics().boundingRect(words, Qt::TextWordWrap, shown).height() >
               lines * fontMetrics().lineSpacing() + 2 &&
           shown.contains(' ')) {
        shown = shown.left(shown.lastIndexOf(' ')) + u'…';
    }
    painter.setFont(font());
    painter.setPen(theme().faintInk);
    painter.drawText(words, Qt::TextWordWrap, shown);
}

} // namespace antenna::gui
