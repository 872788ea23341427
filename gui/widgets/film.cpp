#include "gui/widgets/film.hpp"

#include "core/base/error.hpp"
#include "core/base/output_file.hpp"
#include "core/base/text.hpp"
#include "gui/widgets/theme/words.hpp"

#include <QFile>
#include <QFileInfo>
#include <QImage>
#include <QProcess>
#include <QStandardPaths>

#include <string>

namespace antenna::gui {

bool Film::canBeMade() {
    return !QStandardPaths::findExecutable("ffmpeg").isEmpty();
}

bool Film::isNameOfOne(const std::filesystem::path& path) {
    const std::string extension = lowerCase(path.extension().string());
    return extension == ".mp4" || extension == ".gif";
}

Film::Film(std::filesystem::path path, QSize size)
    : path_(std::move(path)), gif_(lowerCase(path_.extension().string()) == ".gif") {
    if (!canBeMade()) {
        throw std::runtime_error(needsFfmpeg);
    }
    if (!QFileInfo(QFileInfo(textOf(path_)).absolutePath()).isWritable()) {
        throw InputError(Problem{.source = path_.string(),
                                 .text = "cannot be written: its folder is missing or read-only"});
    }
    if (!folder_.isValid()) {
        throw std::runtime_error("a film needs a temporary folder: " + folder_.errorString().toStdString());
    }
    // A GIF's colours are chosen from all its frames, so those wait in a lossless file. Players want an MP4's
    // sides even.
    const QString output =
        gif_ ? "-c:v qtrle frames.mov"
             : "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709 -colorspace bt709 "
               "-c:v libx264 -pix_fmt yuv420p -crf 18 -movflags +faststart film.mp4";
    start(QString("-f rawvideo -pixel_format rgb32 -video_size %1x%2 -framerate %3 -i pipe:0 %4")
              .arg(size.width())
              .arg(size.height())
              .arg(framesASecond)
              .arg(output)
              .split(' '));
}

Film::~Film() {
    ffmpeg_.kill();
    ffmpeg_.waitForFinished();
}

void Film::add(const QImage& frame) {
    ffmpeg_.write(reinterpret_cast<const char*>(frame.constBits()), frame.sizeInBytes());
    while (ffmpeg_.bytesToWrite() > 0 && ffmpeg_.waitForBytesWritten(-1)) {
    }
    if (ffmpeg_.state() != QProcess::Running || ffmpeg_.error() == QProcess::WriteError) {
        ffmpeg_.waitForFinished();
        fail();
    }
}

bool Film::save(const std::function<bool()>& keepGoing) {
    if (!finish(keepGoing)) {
        return false;
    }
    if (gif_) {
        for (const char* pass : {"-i frames.mov -vf palettegen=max_colors=128 palette.png",
                                 "-i frames.mov -i palette.png -lavfi paletteuse=dither=none film.gif"}) {
            start(QString(pass).split(' '));
            if (!finish(keepGoing)) {
                return false;
            }
        }
    }
    QFile made(folder_.filePath(gif_ ? "film.gif" : "film.mp4"));
    if (!made.open(QIODevice::ReadOnly)) {
        fail();
    }
    saveFile(path_, made.readAll().toStdString());
    return true;
}

void Film::start(const QStringList& arguments) {
    ffmpeg_.setWorkingDirectory(folder_.path());
    ffmpeg_.start("ffmpeg", QStringList{"-nostdin", "-loglevel", "error"} + arguments);
    if (!ffmpeg_.waitForStarted()) {
        fail();
    }
}

bool Film::finish(const std::function<bool()>& keepGoing) {
    ffmpeg_.closeWriteChannel();
    while (ffmpeg_.state() != QProcess::NotRunning) {
        ffmpeg_.waitForFinished(50);
        if (!keepGoing()) {
            return false;
        }
    }
    if (ffmpeg_.exitStatus() != QProcess::NormalExit || ffmpeg_.exitCode() != 0) {
        fail();
    }
    return true;
}

void Film::fail() {
    const QString said = QString::fromUtf8(ffmpeg_.readAllStandardError()).trimmed();
    throw std::runtime_error("ffmpeg failed: " +
                             (said.isEmpty() ? ffmpeg_.errorString() : said).toStdString());
}

} // namespace antenna::gui
