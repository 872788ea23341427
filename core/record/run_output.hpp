#pragma once

#include "core/run/run.hpp"

#include <filesystem>

namespace antenna {

/// An observer that writes a file. An earlier file of its name stays unless the run reaches its last tick.
class RunOutput : public Observer {
public:
    /// The file that has the ticks so far. Empty if there are none, or they go to a stream.
    virtual std::filesystem::path placeOfTicks() const = 0;
};

} // namespace antenna
