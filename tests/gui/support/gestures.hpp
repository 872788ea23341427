#pragma once

#include <QAbstractItemView>
#include <QAction>
#include <QComboBox>
#include <QMenu>
#include <QTest>

#include <stdexcept>

// What a user does to widgets, as real key and mouse events.
namespace antenna::test {

/// Throws if there is none.
template <class Widget = QWidget>
Widget& widgetIn(const QWidget& parent, const QString& name = {}) {
    auto* found = parent.findChild<Widget*>(name);
    if (found == nullptr) {
        throw std::runtime_error("there is no such widget: " + name.toStdString());
    }
    return *found;
}

/// Replaces a field's text, which must be ASCII, without entering it.
inline void typeInto(QWidget& field, const QString& text) {
    field.setFocus();
    QTest::keyClick(&field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClick(&field, Qt::Key_Delete);
    QTest::keyClicks(&field, text);
}

inline void enterInto(QWidget& field, const QString& text) {
    typeInto(field, text);
    QTest::keyClick(&field, Qt::Key_Return);
}

inline void chooseIn(QComboBox& menu, const QString& text) {
    const int row = menu.findText(text);
    if (row < 0) {
        throw std::runtime_error("the menu has no such item: " + text.toStdString());
    }
    menu.showPopup();
    QTest::keyClick(menu.view(), Qt::Key_Home);
    for (int i = 0; i < row; ++i) {
        QTest::keyClick(menu.view(), Qt::Key_Down);
    }
    QTest::keyClick(menu.view(), Qt::Key_Return);
}

inline void click(QWidget& widget, QPoint at = {}) {
    QTest::mouseClick(&widget, Qt::LeftButton, {}, at);
}

inline void clickInMenu(QMenu& menu, const QString& text) {
    menu.popup({});
    for (QAction* item : menu.actions()) {
        if (item->iconText() == text && item->isVisible()) {
            click(menu, menu.actionGeometry(item).center());
            return;
        }
    }
    menu.close();
    throw std::runtime_error("the menu has no such item: " + text.toStdString());
}

inline void dragIn(QWidget& widget, QPoint from, QPoint to) {
    QTest::mousePress(&widget, Qt::LeftButton, {}, from);
    QTest::mouseMove(&widget, (from + to) / 2);
    QTest::mouseMove(&widget, to);
    QTest::mouseRelease(&widget, Qt::LeftButton, {}, to);
}

} // namespace antenna::test
