#pragma once

#include <QImage>
#include <QSize>

#include <filesystem>

class QPainter;

namespace antenna::gui {

inline constexpr int largestPictureSide = 16384;

/// Something that can be exported as PNG, SVG or PDF.
class Picture {
public:
    virtual ~Picture() = default;

    /// Fills (0, 0) to `size`, background included, with what the session holds now. It must work for a
    /// widget that has never been shown, and must not wait for events.
    virtual void paintPicture(QPainter& painter, QSize size) = 0;
};

/// How many times larger than in the window text and marks are in a picture of this size.
double magnificationFor(QSize size);
/// Of exactly `size` pixels. Throws if there is no memory for it.
QImage imageOfPicture(Picture& picture, QSize size);

/// Writes PNG, SVG or PDF, by the path's extension, of exactly `size` pixels whatever the display's scale.
/// Throws, and leaves any earlier file as it was, if it cannot.
void savePicture(Picture& picture, const std::filesystem::path& path, QSize size);

} // namespace antenna::gui
