
#include "gui/widgets/theme/theme.hpp"

#include <QPainter>
#include <QProxyStyle>
#include <QStyleOption>

namespace antenna::gui {
namespace {

void fillRounded(QPainter& painter, const QRectF& box, const QColor& fill, const QColor& edge = {}) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(edge.isValid() ? QPen(edge) : QPen(Qt::NoPen));
    painter.setBrush(fill);
    painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
    painter.restore();
}

void paintToolButton(const QStyleOption& option, QPainter& painter) {
    const bool hovered =
        option.state.testFlag(QStyle::State_MouseOver) && option.state.testFlag(QStyle::State_Enabled);
    if (option.state.testAnyFlags(QStyle::State_On | QStyle::State_Sunken)) {
        fillRounded(painter, option.rect, withAlpha(theme().accent, hovered ? 0.24 : 0.16));
    } else if (hovered || !option.state.testFlag(QStyle::State_AutoRaise)) {
        fillRounded(painter, option.rect, withAlpha(theme().ink, hovered ? 0.1 : 0.05));
    }
}

void paintCheckBox(const QStyleOption& option, QPainter& painter) {
    const bool on = !option.state.testFlag(QStyle::State_Off);
    const QColor strong = option.state.testFlag(QStyle::State_Enabled) ? theme().accent : theme().obstacle;
    const QRectF box = option.rect;
    fillRounded(painter, box, on ? strong : theme().paper, on ? strong : theme().faintInk);
    if (on) {
        const auto at = [&](double x, double y) {
            return box.topLeft() + QPointF(x * box.width(), y * box.height());
        };
        painter.save();
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(theme().paper, 1.8, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.drawPolyline(option.state.testFlag(QStyle::State_On)
                                 ? QPolygonF{at(0.26, 0.52), at(0.43, 0.69), at(0.74, 0.33)}
                                 : QPolygonF{at(0.28, 0.5), at(0.72, 0.5)});
        painter.restore();
    }
}

void paintPushButton(const QStyleOption& option, QPainter& painter) {
    const bool down = option.state.testAnyFlags(QStyle::State_On | QStyle::State_Sunken);
    const bool hovered = option.state.testFlags(QStyle::State_MouseOver | QStyle::State_Enabled);
    const bool focused = option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange);
    const QColor face = option.palette.button().color();
    fillRounded(painter, option.rect,
                down ? blend(face, theme().accent, 0.2) : blend(face, theme().ink, hovered ? 0.05 : 0),
                focused ? theme().accent : theme().obstacle);
}

class FlatStyle final : public QProxyStyle {
public:
    FlatStyle() : QProxyStyle("fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        const QRect box = option->rect;
        switch (element) {
        case PE_PanelButtonTool:
            paintToolButton(*option, *painter);
            break;
        case PE_PanelButtonCommand:
            paintPushButton(*option, *painter);
            break;
        case PE_FrameLineEdit:
            fillRounded(*painter, box, Qt::transparent,
                        option->state.testFlag(State_HasFocus) ? theme().accent : theme().obstacle);
            break;
        case PE_IndicatorCheckBox:
            paintCheckBox(*option, *painter);
            break;
        case PE_IndicatorToolBarSeparator:
            painter->fillRect(box.center().x(), box.top() + 6, 1, box.height() - 12, theme().rule);
            break;
        case PE_IndicatorDockWidgetResizeHandle:
            painter->fillRect(box, option->state.testFlag(State_MouseOver) ? theme().accent : theme().rule);
            break;
        case PE_FrameTabBarBase:
        case PE_FrameStatusBarItem:
            break;
        case PE_PanelStatusBar:
            painter->fillRect(box.left(), box.top(), box.width(), 1, theme().rule);
            break;
        default:
            QProxyStyle::drawPrimitive(element, option, painter, widget);
        }
    }

    void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override {
        const QRect box = option->rect;
        switch (element) {
        case CE_ToolBar:
            painter->fillRect(box.left(), box.bottom(), box.width(), 1, theme().rule);
            break;
        case CE_TabBarTabShape:
            if (option->state.testFlag(State_Selected)) {
                painter->fillRect(box.left() + 4, box.bottom() - 1, box.width() - 8, 2, theme().accent);
            } else if (option->state.testFlag(State_MouseOver)) {
                painter->fillRect(box.left() + 4, box.bottom() - 1, box.width() - 8, 2, theme().rule);
            }
            break;
        case CE_TabBarTabLabel:
            if (const auto* tab = qstyleoption_cast<const QStyleOptionTab*>(option)) {
                QStyleOptionTab shaded = *tab;
                shaded.palette.setColor(QPalette::WindowText, option->state.testFlag(State_Selected)
                                                                  ? theme().ink
                                                                  : theme().faintInk);
                QProxyStyle::drawControl(element, &shaded, painter, widget);
            }
            break;
        case CE_HeaderSection:
            painter->fillRect(box, theme().paper);
            painter->fillRect(box.left(), box.bottom(), box.width(), 1, theme().rule);
            break;
        default:
            QProxyStyle::drawControl(element, option, painter, widget);
        }
    }

    void drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                            const QWidget* widget) const override {
        if (control == CC_ScrollBar) {
            const QRect thumb =
                subControlRect(control, option, SC_ScrollBarSlider, widget).adjusted(2, 2, -2, -2);
            painter->fillRect(option->rect, theme().paper);
            fillRounded(*painter, thumb,
                        option->state.testFlag(State_MouseOver) ? theme().faintInk : theme().obstacle);
            return;
        }
        const auto* button = qstyleoption_cast<const QStyleOptionToolButton*>(option);
        if (control != CC_ToolButton || button == nullptr) {
            QProxyStyle::drawComplexControl(control, option, painter, widget);
            return;
        }
        // Without the speck in the corner of a button that opens a menu.
        QStyleOptionToolButton plain = *button;
        plain.features.setFlag(QStyleOptionToolButton::HasMenu, false);
        QProxyStyle::drawComplexControl(control, &plain, painter, widget);
    }

    QSize sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& contents,
                           const QWidget* widget) const override {
        const QSize size = QProxyStyle::sizeFromContents(type, option, contents, widget);
        return type == CT_ItemViewItem ? size + QSize(0, 4) : size;
    }

    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override {
        switch (metric) {
        case PM_DockWidgetSeparatorExtent:
            return 1;
        case PM_ScrollBarExtent:
            return 12;
        case PM_ToolBarSeparatorExtent:
            return 13;
        case PM_TabBarTabVSpace:
            return 12;
        case PM_MenuButtonIndicator:
            return qstyleoption_cast<const QStyleOptionToolButton*>(option) != nullptr ? 2 : 12;
        case PM_TabBarTabShiftVertical:
            return 0;
        default:
            return QProxyStyle::pixelMetric(metric, option, widget);
        }
    }

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* result) const override {
        switch (hint) {
        case SH_EtchDisabledText:
        case SH_DialogButtonBox_ButtonsHaveIcons:
        case SH_UnderlineShortcut:
            return 0;
        default:
            return QProxyStyle::styleHint(hint, option, widget, result);
        }
    }
};

} // namespace

QStyle* makeFlatStyle() {
    return new FlatStyle;
}

} // namespace antenna::gui
