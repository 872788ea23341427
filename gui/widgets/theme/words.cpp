#include "gui/widgets/theme/words.hpp"

#include <QFile>
#include <QLabel>

#include <cmath>

namespace antenna::gui {

std::filesystem::path pathOf(const QString& name) {
    return QFile::encodeName(name).toStdString();
}

QString textOf(const std::filesystem::path& path) {
    return QFile::decodeName(path.c_str());
}

QString plainTip(const QString& text) {
    const QString spacing = text.section('\n', 0, 0).size() > 90 ? "pre-wrap" : "pre";
    return text.isEmpty() ? text
                          : "<div style='white-space:" + spacing + "'>" + text.toHtmlEscaped() + "</div>";
}

QString plainCaption(QString text) {
    return text.replace('&', "&&");
}

QLabel* plainLabel(const QString& text, QWidget* parent) {
    auto* label = new QLabel(parent);
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    return label;
}

QString shortNumber(double value, int digits) {
    // Ticks and counts read better whole than as 1.25e+04.
    if (std::abs(value) >= std::pow(10.0, digits - 1) && std::abs(value) < 1e12) {
        return QString::number(value, 'f', 0);
    }
    return QString::number(value == 0 ? 0.0 : value, 'g', digits);
}

} // namespace antenna::gui
