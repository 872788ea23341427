#pragma once

#include "core/engine/frame.hpp"

#include <QString>

namespace antenna::gui {

/// A row of the inspector, and the rows under it.
struct Fact {
    QString label;
    QString value;
    bool lit = false;
    /// Where a click on it leads, if anywhere.
    Tick tick = -1;
    MessageId message = noMessage;
    std::vector<Fact> children;
    /// What it means, for a tooltip.
    QString help;
};

class OpenRun;

/// What the run is, and how it has gone up to the shown tick.
std::vector<Fact> factsAbout(const OpenRun& run);

/// What is true of a present agent, and then what its account, which may be null, says that it believes.
std::vector<Fact> factsAbout(const Frame& frame, const Body& body, const Account* account);

} // namespace antenna::gui
