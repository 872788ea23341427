#include "tests/support/suite.hpp"

#include <vector>

namespace antenna::test {
namespace {

std::vector<std::function<std::unique_ptr<QObject>()>>& suites() {
    static std::vector<std::function<std::unique_ptr<QObject>()>> all;
    return all;
}

} // namespace

bool enlist(std::function<std::unique_ptr<QObject>()> make) {
    suites().push_back(std::move(make));
    return true;
}

int runSuites(int argc, char** argv) {
    // Property tests must fail or pass alike on every run.
    if (qEnvironmentVariableIsEmpty("RC_PARAMS")) {
        qputenv("RC_PARAMS", "seed=1");
    }
    QStringList arguments(argv, argv + argc);
    // Qt Test's own handling of a crash can hang.
    arguments << "-nocrashhandler";
    const QString only = argc > 1 && arguments[1].endsWith("Test") ? arguments.takeAt(1) : QString();
    int ran = 0;
    int failed = 0;
    for (const auto& make : suites()) {
        const auto suite = make();
        if (only.isEmpty() || QString(suite->metaObject()->className()).section("::", -1) == only) {
            failed += QTest::qExec(suite.get(), arguments);
            ++ran;
        }
    }
    return ran > 0 && failed == 0 ? 0 : 1;
}

std::string errorOf(const std::function<void()>& action) {
    try {
        action();
    } catch (const std::exception& error) {
        return error.what();
    }
    return "nothing was thrown";
}

} // namespace antenna::test
