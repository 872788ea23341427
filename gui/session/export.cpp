#include "gui/session/export.hpp"

#include "gui/session/session.hpp"
#include "gui/widgets/film.hpp"

#include <fmt/format.h>

#include <optional>

namespace antenna::gui {

void requireTick(Session& session, Tick tick) {
    if (session.history() == nullptr) {
        throw InputError("only a scenario or a recording has ticks");
    }
    if (const TickRange all{session.left().ticks().first, session.playhead().finalTick()};
        !all.contains(tick)) {
        throw InputError(
            fmt::format("there is no tick {}; the run has ticks {} to {}", tick, all.first, all.last));
    }
}

void reachTick(Session& session, Tick tick) {
    requireTick(session, tick);
    session.playhead().seek(tick);
    session.playhead().finishWork();
    if (session.playhead().tick() != tick) {
        throw std::runtime_error(fmt::format("the run did not reach tick {}", tick));
    }
}

int saveFrames(Session& session, Picture& picture, const std::filesystem::path& path, QSize size,
               TickRange ticks, Tick stride, const std::function<bool(double)>& keepGoing) {
    requireTick(session, ticks.first);
    requireTick(session, ticks.last);
    if (ticks.empty()) {
        throw InputError("the last tick comes before the first");
    }
    const int count = (ticks.size() - 1) / stride + 1;
    std::optional<Film> film;
    if (Film::isNameOfOne(path)) {
        film.emplace(path, size);
    }
    int saved = 0;
    for (; saved < count && (!keepGoing || keepGoing(1.0 * saved / count)); ++saved) {
        reachTick(session, ticks.first + saved * stride);
        if (film) {
            film->add(imageOfPicture(picture, size));
            continue;
        }
        std::filesystem::path numbered = path;
        numbered.replace_filename(
            fmt::format("{}-{:05}{}", path.stem().string(), saved, path.extension().string()));
        savePicture(picture, numbered, size);
    }
    const auto encoding = [&] { return !keepGoing || keepGoing(1); };
    return !film || (saved == count && film->save(encoding)) ? saved : 0;
}

} // namespace antenna::gui
