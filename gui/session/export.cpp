#include "gui/session/export.hpp"

#include "core/base/output_file.hpp"
#include "core/base/stop.hpp"
#include "core/jobs/pages.hpp"
#include "core/scenario/document.hpp"
#include "gui/session/session.hpp"
#include "gui/widgets/film.hpp"
#include "gui/widgets/theme/words.hpp"

#include <QScopeGuard>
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

std::vector<double> Frames::seconds(const OpenRun& run) const {
    const double pace =
        speed.value_or(run.captions().empty() ? 1.0 * Film::framesASecond * stride : Caption::readingSpeed);
    std::vector<double> all;
    for (Tick tick = ticks.first; tick <= ticks.last; tick += stride) {
        all.push_back(stride * secondsOfTick(run.captions(), tick, pace));
    }
    return all;
}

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
               const Frames& frames, const std::function<bool(double)>& keepGoing) {
    const auto [ticks, stride] = std::pair(frames.ticks, frames.stride);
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
    const std::vector<double> seconds = frames.seconds(session.left());
    double owed = 0.5;
    int saved = 0;
    for (; saved < count && (!keepGoing || keepGoing(1.0 * saved / count)); ++saved) {
        reachTick(session, ticks.first + saved * stride);
        if (film) {
            const QImage image = imageOfPicture(picture, size);
            for (owed += seconds[static_cast<std::size_t>(saved)] * Film::framesASecond; owed >= 1; --owed) {
                film->add(image);
            }
            continue;
        }
        savePicture(picture, nameOf(saved), size);
    }
    const auto encoding = [&] { return !keepGoing || keepGoing(1); };
    return !film || (saved == count && film->save(encoding)) ? saved : 0;
}

QString savePage(Session& session, const std::filesystem::path& path, TickRange ticks,
                 const std::function<bool(double)>& keepGoing) {
    requirePagePath(path, filesOpenIn(session));
    requireTick(session, ticks.first);
    requireTick(session, ticks.last);
    const QScopeGuard goBack(
        [&session, shown = session.playhead().tick()] { session.playhead().seek(shown); });
    constexpr Tick ticksAtATime = 100;
    for (Tick tick = ticks.first; tick < ticks.last + ticksAtATime; tick += ticksAtATime) {
        reachTick(session, std::min(tick, ticks.last));
        if (keepGoing && !keepGoing(0.3 * (tick - ticks.first) / (ticks.size() + ticksAtATime))) {
            throw Stopped();
        }
    }
    std::vector<std::shared_ptr<const History>> runs;
    for (OpenRun* run : session.runs()) {
        run->conclude();
        runs.push_back(run->history());
    }
    session.playhead().finishWork();
    const Page page =
        pageOf(runs, {ticks}, [&](double share) { return !keepGoing || keepGoing(0.3 + 0.7 * share); });
    saveFile(path, page.html);
    return qt(fmt::format("{}", fmt::join(page.leftOut, " ")));
}

} // namespace antenna::gui
