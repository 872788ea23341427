#pragma once

#include <QString>

#include <filesystem>
#include <string_view>

class QLabel;
class QWidget;

// Qt takes text that looks like HTML for HTML, and & for a shortcut. These keep users' text as it is.
namespace antenna::gui {

inline QString qt(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

std::filesystem::path pathOf(const QString& name);
QString textOf(const std::filesystem::path& path);

/// For a tooltip, which cannot be told to show plain text.
QString plainTip(const QString& text);
/// For a menu item, a button, a tab or a dock's title.
QString plainCaption(QString text);
/// A label that never reads its text as HTML.
QLabel* plainLabel(const QString& text = {}, QWidget* parent = nullptr);

/// With at most `digits` significant digits, and a decimal point in every locale.
QString shortNumber(double value, int digits = 4);

} // namespace antenna::gui
