#include "gui/session/export.hpp"

#include "core/jobs/replacing.hpp"
#include "core/scenario/document.hpp"
#include "gui/session/session.hpp"
#include "gui/widgets/film.hpp"

#include <fmt/format.h>

#include <optional>

namespace antenna::gui {

namespace {

std::vector<FileInUse> filesOpenIn(Session& session) {
    std::vector<std::filesystem::path> files;
    for (const OpenRun* run : session.runs()) {
        std::ranges::move(run->live() ? run->scenario()->files()
                                      : ScenarioDocument{run->played(), &session.catalogue(),
                                                         run->history()->provenance().folder}
                                            .files(),
                          std::back_inserter(files));
    }
    return inputs(files);
}

} // namespace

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

void saveStill(Session& session, Picture& picture, const std::filesystem::path& path, QSize size) {
    requireReplaceable(path, OutputKind::Other, filesOpenIn(session));
    savePicture(picture, path, size);
}

int saveFrames(Session& session, Picture& picture, const std::filesystem::path& path, QSize size,
               TickRange ticks, Tick stride, const std::function<bool(double)>& keepGoing) {
    requireTick(session, ticks.first);
    requireTick(session, ticks.last);
    if (ticks.empty()) {
        throw InputError("the last tick comes before the first");
    }
    const int count = (ticks.size() - 1) / stride + 1;
    const auto nameOf = [&](int frame) {
        return Film::isNameOfOne(path) ? path
                                       : path.parent_path() / fmt::format("{}-{:05}{}", path.stem().string(),
                                                                          frame, path.extension().string());
    };
    const std::vector<FileInUse> inUse = filesOpenIn(session);
    for (int frame = 0; frame < (Film::isNameOfOne(path) ? 1 : count); ++frame) {
        if (frame == 0 || std::filesystem::exists(nameOf(frame))) {
            requireReplaceable(nameOf(frame), OutputKind::Other, inUse);
        }
    }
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
        savePicture(picture, nameOf(saved), size);
    }
    const auto encoding = [&] { return !keepGoing || keepGoing(1); };
    return !film || (saved == count && film->save(encoding)) ? saved : 0;
}

} // namespace antenna::gui
