#include "gui/widgets/plot/plot.hpp"

#include <cmath>

namespace antenna::gui {

double roundStep(double rough) {
    const double power = std::pow(10.0, std::floor(std::log10(rough)));
    const double leading = rough / power;
    return power * (leading < 1.5 ? 1 : leading < 3.2 ? 2 : leading < 7 ? 5 : 10);
}

std::vector<double> roundMarks(double least, double most, int wanted, bool whole) {
    const double rough = (most - least) / std::max(1, wanted);
    if (!std::isfinite(rough) || rough <= 0) {
        return {};
    }
    const double step = std::max(roundStep(rough), whole ? 1.0 : 0.0);
    // The slack keeps an end such as 0.3, which is not quite three tenths.
    const double first = std::ceil(least / step - 1e-9);
    const double count = std::min(std::floor(most / step + 1e-9) - first + 1, 1000.0);
    std::vector<double> marks;
    marks.reserve(static_cast<std::size_t>(count > 0 ? count : 0));
    for (int mark = 0; mark < count; ++mark) {
        marks.push_back((first + mark) * step);
    }
    return marks;
}

QPointF PlotArea::toPixel(QPointF value) const {
    return {pixels.left() + (value.x() - xLeast) / (xMost - xLeast) * pixels.width(),
            pixels.bottom() - (value.y() - yLeast) / (yMost - yLeast) * pixels.height()};
}

double PlotArea::xAt(double pixel) const {
    return xLeast + (pixel - pixels.left()) / std::max(1.0, pixels.width()) * (xMost - xLeast);
}

} // namespace antenna::gui
