#include "gui/widgets/forms/slider_field.hpp"

#include "gui/widgets/forms/value_text.hpp"

#include <QHBoxLayout>
#include <QSlider>
#include <QWheelEvent>

namespace antenna::gui {
namespace {

/// Leaves the wheel to the form's scroll bar, and takes the arrow keys from the window while it has the
/// focus.
class SteadySlider : public QSlider {
public:
    explicit SteadySlider(QWidget* parent) : QSlider(Qt::Horizontal, parent) {}

    double step = 1;

protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }

    bool event(QEvent* event) override {
        if (event->type() == QEvent::ShortcutOverride) {
            const int key = static_cast<QKeyEvent*>(event)->key();
            event->setAccepted(key == Qt::Key_Left || key == Qt::Key_Right);
        }
        return QSlider::event(event);
    }
};

} // namespace

SliderRange SliderRange::around(const Parameter& parameter, double usual, double current) {
    // Chances and angles show their whole range, unless the usual value would be lost at one end of it.
    const double size = std::abs(usual);
    const bool whole = parameter.most <= 360 && (size == 0 || size * 20 >= parameter.most);
    const double reach = parameter.type == Parameter::Type::Whole ? std::max(4 * size, 20.0)
                         : size == 0                              ? 100
                                                                  : 4 * size;
    const double high = std::max(current, whole ? parameter.most : std::min(parameter.most, reach));
    const double low = std::min(current, std::max(parameter.least, usual < 0 ? -reach : 0.0));
    const double span = std::max({high - low, std::abs(high) / 1000, std::abs(low) / 1000, 1e-12});
    double step = std::pow(10.0, std::floor(std::log10(span / 100) + 1e-9));
    step = parameter.type == Parameter::Type::Whole ? std::max(step, 1.0) : step;
    SliderRange range{step, static_cast<int>(std::ceil(low / step - 1e-6)),
                      static_cast<int>(std::floor(high / step + 1e-6))};
    if (parameter.leastExcluded && range.first * step <= parameter.least) {
        ++range.first;
    }
    return range;
}

SliderField::SliderField(QWidget* parent, const Edited& edited)
    : both_(new QWidget(parent)), number_(FormField::make(Style::Line, both_, edited)) {
    auto* slider = new SteadySlider(both_);
    slider_ = slider;
    slider->setMinimumWidth(50);
    number_->widget()->setFixedWidth(both_->fontMetrics().horizontalAdvance("0.00000"));
    both_->setFocusProxy(number_->widget());
    auto* row = new QHBoxLayout(both_);
    row->setContentsMargins({});
    row->addWidget(slider, 1);
    row->addWidget(number_->widget());
    QObject::connect(slider, &QSlider::valueChanged, slider, [slider, edited](int place) {
        edited(jsonNumber(rounded(place * slider->step, slider->step)));
    });
}

void SliderField::present(const FormEntry& entry) {
    number_->present(entry);
    if (slider_->isSliderDown() || !entry.value().is_number()) {
        return;
    }
    const double value = entry.value().get<double>();
    const double usual = entry.fallback.is_number() ? entry.fallback.get<double>() : value;
    const SliderRange range = SliderRange::around(entry.parameter, usual, value);
    const QSignalBlocker unheard(slider_);
    static_cast<SteadySlider*>(slider_)->step = range.step;
    slider_->setRange(range.first, range.last);
    slider_->setPageStep(std::max(1, (range.last - range.first) / 10));
    slider_->setValue(static_cast<int>(std::lround(value / range.step)));
}

} // namespace antenna::gui
