#include "gui/panels/tuning/poke_bar.hpp"

#include "gui/session/session.hpp"
#include "gui/widgets/forms/value_text.hpp"
#include "gui/widgets/theme/theme.hpp"
#include "gui/widgets/theme/words.hpp"
#include "gui/world/world_view.hpp"

#include <nlohmann/json.hpp>

#include <QGridLayout>
#include <QLabel>
#include <QPainter>
#include <QToolButton>

namespace antenna::gui {
namespace {

constexpr int pokesInARow = 3;

} // namespace

PokeBar::PokeBar(Session& session, WorldView& view, QWidget* parent)
    : QWidget(parent), session_(session), view_(view), grid_(new QGridLayout(this)) {
    QLabel* hint = plainLabel(tr("Choose one, then click or drag in the world:"));
    hint->setForegroundRole(QPalette::PlaceholderText);
    hint->setWordWrap(true);
    grid_->setContentsMargins(8, 6, 8, 6);
    grid_->setSpacing(3);
    grid_->addWidget(hint, 0, 0, 1, pokesInARow);
    connect(&session, &Session::loaded, this, &PokeBar::offerPokes);
    connect(&session, &Session::failed, this, [this] {
        waiting_.clear();
        view_.update();
    });
    connect(&view, &WorldView::toolChanged, this, [this] {
        if (view_.tool() != this) {
            choose({});
        }
    });
    offerPokes();
}

bool PokeBar::press(const Pointer& pointer) {
    const Scenario* scenario = session_.scenario();
    if (pointer.button != Qt::LeftButton || pointer.modifiers != Qt::NoModifier || !scenario ||
        !scenario->world().bounds().contains(pointer.position)) {
        return false;
    }
    pokeAt(pointer.position, {});
    return true;
}

void PokeBar::drag(const Pointer& pointer) {
    constexpr double pixelsApart = 16;
    const Vec2 way = pointer.position - latest_;
    const World& world = session_.frame()->info->world;
    if (session_.live() && session_.catalogue().section(pokes_[*chosen_].name) &&
        length(way) * view_.camera().scale >= pixelsApart && world.bounds().contains(pointer.position) &&
        !world.inObstacle(pointer.position)) {
        pokeAt(pointer.position, way);
    }
}

void PokeBar::pokeAt(Vec2 position, Vec2 way) {
    if (std::exchange(waitingSince_, session_.tick()) != session_.tick()) {
        waiting_.clear();
    }
    waiting_.push_back(position);
    latest_ = position;
    const double pixel = 1 / view_.camera().scale;
    const Json place =
        Json::array({jsonNumber(rounded(position.x, pixel)), jsonNumber(rounded(position.y, pixel))});
    Json event = pokes_[*chosen_].event(*session_.scenario(), session_.tick() + 1, place);
    if (way != Vec2{} && session_.catalogue().section(pokes_[*chosen_].name)->parameters.find("heading")) {
        event["add"].front()[0]["heading"] = (std::lround(angleOf(way)) + 360) % 360;
    }
    session_.poke(event);
}

void PokeBar::paint(QPainter& painter, const Camera& camera) {
    if (waitingSince_ != session_.tick()) {
        waiting_.clear();
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme().accent, 1.5, Qt::DotLine));
    painter.setBrush(withAlpha(theme().accent, 0.15));
    for (const Vec2 click : waiting_) {
        painter.drawEllipse(camera.toPixel(click), 7, 7);
    }
}

void PokeBar::offerPokes() {
    waiting_.clear();
    std::vector<Poke> pokes = session_.scenario() ? pokesFor(*session_.scenario()) : std::vector<Poke>();
    if (pokes == pokes_) {
        return;
    }
    choose({});
    pokes_ = std::move(pokes);
    qDeleteAll(std::exchange(buttons_, {}));
    for (const Poke& poke : pokes_) {
        const std::size_t index = buttons_.size();
        auto* button = buttons_.emplace_back(new QToolButton);
        button->setText(plainCaption(qt(poke.caption)));
        button->setObjectName(qt(poke.caption));
        button->setToolTip(plainTip(qt(poke.help)));
        button->setCheckable(true);
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        grid_->addWidget(button, 1 + static_cast<int>(index) / pokesInARow,
                         static_cast<int>(index) % pokesInARow);
        connect(button, &QToolButton::clicked, this,
                [this, index](bool on) { choose(on ? std::optional(index) : std::nullopt); });
    }
}

void PokeBar::choose(std::optional<std::size_t> poke) {
    chosen_ = poke;
    for (std::size_t i = 0; i < buttons_.size(); ++i) {
        buttons_[i]->setChecked(poke == i);
    }
    if (poke || view_.tool() == this) {
        view_.setTool(poke ? this : nullptr);
    }
}

} // namespace antenna::gui
