#pragma once

#include <string>

namespace antenna {

/// Which Antenna this is, or made a file.
struct Version {
    std::string release;
    /// It ends in "-dirty" if the source had been edited since. Empty in files of release 0.2 and before.
    std::string commit;

    static Version current();
    /// As in "0.3.0 (commit 5d1c0e7a92b4)".
    std::string text() const { return commit.empty() ? release : release + " (commit " + commit + ")"; }

    friend bool operator==(const Version&, const Version&) = default;
};

} // namespace antenna
