#pragma once

#include <QImage>
#include <QProcess>
#include <QSize>
#include <QStringList>
#include <QTemporaryDir>

#include <filesystem>
#include <functional>

namespace antenna::gui {

/// Makes an MP4 or a GIF with ffmpeg. That works in a folder of its own, and never sees a user's text.
class Film {
public:
    static constexpr int framesASecond = 25;
    static constexpr const char* needsFfmpeg =
        "a film needs ffmpeg, which is not installed; numbered .png frames do not";

    static bool canBeMade();
    /// Whether the path ends in .mp4 or .gif.
    static bool isNameOfOne(const std::filesystem::path& path);

    /// Throws at once if ffmpeg is missing, or the path cannot be written.
    Film(std::filesystem::path path, QSize size);
    ~Film();

    /// These throw with ffmpeg's own words if it fails.
    void add(const QImage& frame);
    /// Only this touches the path. Returns false if it was cancelled.
    bool save(const std::function<bool()>& keepGoing);

private:
    void start(const QStringList& arguments);
    bool finish(const std::function<bool()>& keepGoing);
    [[noreturn]] void fail();

    std::filesystem::path path_;
    bool gif_;
    QTemporaryDir folder_;
    QProcess ffmpeg_;
};

} // namespace antenna::gui
