#include "gui/widgets/picture.hpp"

#include "core/base/error.hpp"
#include "core/base/output_file.hpp"
#include "core/base/text.hpp"

#include <QApplication>
#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QRegularExpression>
#include <QSvgGenerator>
#include <QtMath>

namespace antenna::gui {
namespace {

/// Fixed, so that text is the same size whatever the display.
constexpr int pictureDotsPerInch = 96;

void paintOnto(QPaintDevice& device, Picture& picture, QSize size) {
    QPainter painter(&device);
    painter.setFont(QApplication::font());
    const double factor = magnificationFor(size);
    painter.scale(factor, factor);
    picture.paintPicture(painter,
                         {qCeil(size.width() / factor - 1e-6), qCeil(size.height() / factor - 1e-6)});
}

void writeSvg(Picture& picture, QSize size, QBuffer& out) {
    QSvgGenerator svg;
    svg.setOutputDevice(&out);
    svg.setResolution(pictureDotsPerInch);
    svg.setViewBox(QRect({}, size));
    svg.setTitle("Antenna");
    svg.setDescription("");
    paintOnto(svg, picture, size);
    // Qt passes on characters that XML forbids, and would state the size in rounded millimetres.
    QByteArray& text = out.buffer();
    text = QString::fromUtf8(text)
               .replace(QRegularExpression(R"([\x00-\x08\x0B\x0C\x0E-\x1F\x{FFFE}\x{FFFF}])"), "\uFFFD")
               .toUtf8();
    text.insert(text.indexOf("<svg") + 4,
                QString(R"( width="%1" height="%2")").arg(size.width()).arg(size.height()).toUtf8());
}

} // namespace

double magnificationFor(QSize size) {
    // A slide holds as much as a view of this size, and so can be read from the back of the room.
    constexpr QSizeF slide(800, 450);
    return std::max(1.0, std::min(size.width() / slide.width(), size.height() / slide.height()));
}

QImage imageOfPicture(Picture& picture, QSize size) {
    QImage image(size, QImage::Format_RGB32);
    if (image.isNull()) {
        throw std::runtime_error("there is not enough memory for a picture of that size");
    }
    const int dotsPerMetre = qRound(pictureDotsPerInch / 0.0254);
    image.setDotsPerMeterX(dotsPerMetre);
    image.setDotsPerMeterY(dotsPerMetre);
    image.fill(Qt::white);
    paintOnto(image, picture, size);
    return image;
}

void savePicture(Picture& picture, const std::filesystem::path& path, QSize size) {
    if (size.isEmpty() || std::max(size.width(), size.height()) > largestPictureSide) {
        throw InputError("each side of a picture must be from 1 to " + withCommas(largestPictureSide) +
                         " pixels");
    }
    const std::string extension = lowerCase(path.extension().string());
    QBuffer out;
    out.open(QIODevice::WriteOnly);
    if (extension == ".png") {
        imageOfPicture(picture, size).save(&out, "PNG");
    } else if (extension == ".svg") {
        writeSvg(picture, size, out);
    } else if (extension == ".pdf") {
        QPdfWriter pdf(&out);
        pdf.setResolution(pictureDotsPerInch);
        pdf.setPageLayout(
            {QPageSize(QSizeF(size) / pictureDotsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch),
             QPageLayout::Portrait,
             {}});
        pdf.setCreator("Antenna");
        paintOnto(pdf, picture, size);
    } else {
        throw InputError(
            Problem{.source = path.string(), .text = "a picture's name must end in .png, .svg or .pdf"});
    }
    saveFile(path, {out.data().constData(), static_cast<std::size_t>(out.data().size())});
}

} // namespace antenna::gui
