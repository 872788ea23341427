#pragma once

#include "tests/support/program.hpp"
#include "tests/support/scratch.hpp"

#include <unistd.h>

namespace antenna::test {

/// Runs a line of shell in the scratch folder, with the `antenna` that was just built on its path.
inline Finished runShell(const Scratch& scratch, const std::string& line) {
    return runProgram("sh", {"-c", R"(PATH=${0%/*}:$PATH; cd "$1" && )" + line,
                             antennaProgram().toStdString(), scratch.path("")});
}

/// The command, as one that permissions bind even if the tests run as root.
inline std::string unprivileged(const std::string& command) {
    return geteuid() == 0 ? "setpriv --inh-caps=-dac_override --bounding-set=-dac_override " + command
                          : command;
}

} // namespace antenna::test
