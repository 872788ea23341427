#include "gui/widgets/theme/theme.hpp"
#include "core/history/presentation.hpp"

#include <QApplication>
#include <QByteArrayView>
#include <QPalette>
#include <QProxyStyle>
#include <QToolTip>

#include <algorithm>
#include <array>

namespace antenna::gui {
namespace {

Theme lightTheme() {
    return {.dark = false,
            .window = QColor(0xF1F2F4),
            .paper = QColor(0xFFFFFF),
            .ink = QColor(0x1F2430),
            .faintInk = QColor(0x687080),
            .rule = QColor(0xD9DCE2),
            .obstacle = QColor(0xB7BDC8),
            .accent = QColor(0x3B5BDB),
            .under = QColor(colours::red),
            .exact = QColor(colours::green),
            .over = QColor(colours::purple)};
}

Theme darkTheme() {
    return {.dark = true,
            .window = QColor(0x23262D),
            .paper = QColor(0x16181D),
            .ink = QColor(0xE4E7EC),
            .faintInk = QColor(0x969EAD),
            .rule = QColor(0x383D48),
            .obstacle = QColor(0x474E5C),
            .accent = QColor(0x8CA4FF),
            .under = QColor(0xF57A2A),
            .exact = QColor(0x1FC294),
            .over = QColor(0xE296C1)};
}

Theme& currentTheme() {
    static Theme current = lightTheme();
    return current;
}

QPalette paletteOf(const Theme& look) {
    const QColor button =
        look.dark ? blend(look.window, look.ink, 0.06) : blend(look.window, look.paper, 0.6);
    QPalette palette(button, look.window);
    palette.setColor(QPalette::Base, look.paper);
    palette.setColor(QPalette::AlternateBase, blend(look.paper, look.window, 0.5));
    palette.setColor(QPalette::Mid, look.rule);
    palette.setColor(QPalette::Highlight, look.accent);
    palette.setColor(QPalette::HighlightedText, look.paper);
    palette.setColor(QPalette::Link, look.accent);
    palette.setColor(QPalette::LinkVisited, look.accent);
    palette.setColor(QPalette::PlaceholderText, look.faintInk);
    palette.setColor(QPalette::ToolTipBase, look.paper);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, look.ink);
        palette.setColor(QPalette::Disabled, role, blend(look.ink, look.window, 0.6));
    }
    return palette;
}

} // namespace

QColor Theme::ofCover(const Cover& cover) const {
    return cover.covering < cover.k ? under : cover.covering == cover.k ? exact : over;
}

QColor Theme::ofMessage(const RunInfo& info, MessageTypeId type) const {
    return of(colourOfMessage(info, type));
}

QColor Theme::ofWalls() const {
    return blend(obstacle, faintInk, 0.3);
}

QColor Theme::ofSeries(std::size_t index) const {
    constexpr std::array all{colours::blue, colours::orange, colours::green, colours::purple,
                             colours::sky,  colours::red,    colours::grey};
    return of(all[index % all.size()]);
}

QColor Theme::of(Colour colour) const {
    const QColor plain(colour);
    const double brightness = qGray(colour) / 255.0;
    if (dark) {
        return brightness < 0.5 ? blend(plain, Qt::white, (0.5 - brightness) / (1 - brightness)) : plain;
    }
    return brightness > 0.7 ? blend(plain, Qt::black, 1 - 0.7 / brightness) : plain;
}

const Theme& theme() {
    return currentTheme();
}

void applyTheme(bool dark) {
    currentTheme() = dark ? darkTheme() : lightTheme();
    if (qobject_cast<QProxyStyle*>(QApplication::style()) == nullptr) {
        QApplication::setStyle(makeFlatStyle());
    }
    QApplication::setPalette(paletteOf(theme()));
    QToolTip::setPalette(QApplication::palette());
}

QColor withAlpha(QColor colour, double alpha) {
    colour.setAlphaF(static_cast<float>(std::clamp(alpha, 0.0, 1.0)));
    return colour;
}

QColor blend(const QColor& from, const QColor& to, double share) {
    const auto mix = [share](int a, int b) { return qRound(a + (b - a) * share); };
    return {mix(from.red(), to.red()), mix(from.green(), to.green()), mix(from.blue(), to.blue())};
}

} // namespace antenna::gui
