#pragma once

#include "gui/panels/editor/outline.hpp"
#include "gui/session/document/document.hpp"
#include "tests/gui/support/gestures.hpp"
#include "tests/gui/support/test_window.hpp"

#include <QToolButton>

namespace antenna::test {

/// The window with its editor open.
class EditingWindow : public TestWindow {
public:
    explicit EditingWindow(const std::string& textOrPath) {
        if (textOrPath.starts_with('{')) {
            load(textOrPath);
        } else if (!open(QString::fromStdString(textOrPath))) {
            throw std::runtime_error(notice().toStdString());
        }
        press("Ctrl+E");
        QCoreApplication::processEvents();
    }

    QString written() const { return QString::fromStdString(child<gui::Document>().written().dump()); }
    QWidget& field(const QString& name) const { return widgetIn(child<QWidget>("editorForm"), name); }
    QPoint pixelAt(Vec2 point) { return worldView().camera().toPixel(point).toPoint(); }

    void choose(const gui::Part& part) const {
        auto& outline = child<gui::Outline>();
        QTreeWidgetItem* item = outline.itemOf(part);
        outline.scrollToItem(item);
        click(*outline.viewport(), outline.visualItemRect(item).center());
    }

    void clickTool(const QString& caption) const {
        for (QToolButton* button : child<QWidget>("EditorDock").findChildren<QToolButton*>()) {
            if (button->text() == caption) {
                click(*button);
            }
        }
    }
};

} // namespace antenna::test
