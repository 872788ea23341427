#include "gui/widgets/theme/theme.hpp"
#include "tests/support/suite.hpp"

#include <QApplication>
#include <QSettings>
#include <QTemporaryDir>

int main(int argc, char** argv) {
    // To watch the tests on a display, set ANTENNA_TEST_PLATFORM=xcb.
    qputenv("QT_QPA_PLATFORM", qEnvironmentVariable("ANTENNA_TEST_PLATFORM", "offscreen").toUtf8());
    const QApplication application(argc, argv);
    // Tests neither read nor change the user's own layout and recent files.
    const QTemporaryDir settings;
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, settings.path());
    antenna::gui::applyTheme(false);
    return antenna::test::runSuites(argc, argv);
}
