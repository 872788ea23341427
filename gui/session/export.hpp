#pragma once

#include "core/history/timeline.hpp"
#include "gui/widgets/picture.hpp"

#include <QString>

#include <functional>

namespace antenna::gui {

class OpenRun;
class Session;

struct NamedPicture {
    QString name;
    QString title;
    Picture* picture = nullptr;
};

struct Frames {
    TickRange ticks;
    Tick stride = 1;
    /// Of a film, in ticks a second. By default each picture is one frame, unless there are captions to read.
    std::optional<double> speed;

    /// How long each picture of a film is shown for.
    std::vector<double> seconds(const OpenRun& run) const;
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
               const Frames& frames, const std::function<bool(double)>& keepGoing = {});

/// Writes the page of every open run, which it first runs to the last of the ticks. Returns what it left out.
/// Throws Stopped if `keepGoing` returns false.
QString savePage(Session& session, const std::filesystem::path& path, TickRange ticks,
                 const std::function<bool(double)>& keepGoing = {});

} // namespace antenna::gui
