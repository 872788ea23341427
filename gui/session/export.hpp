#pragma once

#include "core/history/timeline.hpp"
#include "gui/widgets/picture.hpp"

#include <QString>

#include <functional>

namespace antenna::gui {

class Session;

struct NamedPicture {
    QString name;
    QString title;
    Picture* picture = nullptr;
};

/// Throws InputError if the run has no such tick.
void requireTick(Session& session, Tick tick);
/// Shows a tick, and waits for it. Throws if the run has no such tick or fails before it.
void reachTick(Session& session, Tick tick);

/// Saves the picture of the shown tick. This and saveFrames() replace no file that an open run comes from.
void saveStill(Session& session, Picture& picture, const std::filesystem::path& path, QSize size);

/// Saves a picture of every `stride`-th tick: as a film if the path names one, or else numbered from 0, so
/// that `run.png` gives `run-00000.png` and so on. `keepGoing` gets the share done, and can cancel, which
/// leaves no film. Returns how many pictures it saved.
int saveFrames(Session& session, Picture& picture, const std::filesystem::path& path, QSize size,
               TickRange ticks, Tick stride, const std::function<bool(double)>& keepGoing = {});

} // namespace antenna::gui
