#include "tests/gui/support/test_window.hpp"

#include "gui/widgets/notice_bar.hpp"
#include "tests/support/runs.hpp"

#include <QAbstractButton>
#include <QApplication>
#include <QTest>

namespace antenna::test {

TestWindow::TestWindow(const QString& pathOrName) : MainWindow(catalogue()) {
    show();
    activateWindow();
    if (!QTest::qWaitForWindowActive(this)) {
        throw std::runtime_error("the window did not become active");
    }
    if (!pathOrName.isEmpty() && !open(pathOrName)) {
        throw std::runtime_error(notice().toStdString());
    }
    QApplication::processEvents();
}

void TestWindow::load(const std::string& scenario) {
    if (!session().load(scenarioOf(scenario))) {
        throw std::runtime_error(notice().toStdString());
    }
    QApplication::processEvents();
}

void TestWindow::goTo(Tick tick) {
    session().playhead().seek(tick);
    session().playhead().finishWork();
    QApplication::processEvents();
}

void TestWindow::press(const QString& keys) {
    const QKeyCombination key = QKeySequence(keys)[0];
    QWidget* focus = QApplication::focusWidget();
    QTest::keyClick(focus != nullptr ? focus : this, key.key(), key.keyboardModifiers());
    if (!session().playhead().playing()) {
        session().playhead().finishWork();
    }
    QApplication::processEvents();
}

QPoint TestWindow::pixelOf(std::string_view agent) {
    return worldView().pixelOf(session().active(), bodyOf(*session().frame(), agent).position).toPoint();
}

void TestWindow::openFromGallery(const QString& card) {
    press("Ctrl+G");
    QTest::mouseClick(&child<QAbstractButton>(card), Qt::LeftButton, {}, {10, 10});
    comeBack();
}

void TestWindow::comeBack() {
    activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(this));
}

QString TestWindow::notice() const {
    return child<gui::NoticeBar>().text();
}

} // namespace antenna::test
