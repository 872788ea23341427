#include "gui/world/drawing/canvas.hpp"
#include "tests/support/suite.hpp"

#include <QPainter>

#include <QTransform>
#include <rapidcheck.h>

using namespace antenna;

class RasterTest : public QObject {
    Q_OBJECT

private slots:
    void hasteNeverWritesOutsideTheClip() {
        QVERIFY(rc::check([] {
            const double ratio = *rc::gen::element(1.0, 1.25, 2.0);
            const double spread = *rc::gen::element(0.01, 0.03, 1e9);
            const auto number = [&] { return *rc::gen::resize(100, rc::gen::inRange(-2000, 4000)) * spread; };
            QImage image(80, 80, QImage::Format_RGB32);
            image.setDevicePixelRatio(ratio);
            image.fill(Qt::white);
            QPainter painter(&image);
            gui::Canvas canvas(painter, {8, 8, 24, 24});
            canvas.setHasty(true);
            RC_ASSERT(canvas.hasty());
            canvas.setHasty(*rc::gen::arbitrary<bool>());
            for (int i = 0; i < 10; ++i) {
                canvas.line({number(), number()}, {number(), number()}, 0xFF000000);
                canvas.sector({number(), number()}, number(), {0, 1}, *rc::gen::element(60, 360), 0xFF000000);
                canvas.glyph(Glyph::Ant, {number(), number()}, {1, 0}, 6, 0xFF000000);
            }
            painter.fillRect(QRectF(8, 8, 24, 24), Qt::white);
            painter.end();
            RC_ASSERT(image.pixel(0, 0) == 0xFFFFFFFF && image == image.mirrored(true, true) &&
                      image == image.mirrored(true, false));
        }));
    }

    void strokesAndCirclesLookAsQPaintersDo() {
        QImage ours(120, 120, QImage::Format_RGB32);
        ours.fill(Qt::white);
        QImage theirs = ours;
        const QTransform placing = QTransform::fromTranslate(10, 4).scale(2, 2);
        gui::Raster raster(ours, placing);
        raster.circle({25.3, 25}, 20, 0xFF000000, 0x400072B2);
        raster.stroke({-20, 0}, {70, 50}, 0xFF000000, 1.5);
        QPainter painter(&theirs);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setTransform(placing);
        painter.setBrush(QColor::fromRgba(0x400072B2));
        painter.drawEllipse(QPointF(25.3, 25), 20, 20);
        painter.setPen(QPen(Qt::black, 1.5));
        painter.drawLine(-20, 0, 70, 50);
        for (int y = 0; y < 120; ++y) {
            for (int x = 0; x < 120; ++x) {
                VERIFY_NEAR(qGray(ours.pixel(x, y)), qGray(theirs.pixel(x, y)), 70);
            }
        }
    }

    void aHastyLineCoversItsPath() {
        QImage image(40, 40, QImage::Format_RGB32);
        image.fill(Qt::white);
        gui::Raster raster(image);
        raster.line({-100, 10.5}, {100, 10.5}, 0xFF000000);
        raster.line({30.5, 35}, {30.5, 20}, 0xFF000000);
        QVERIFY(qGray(image.pixel(0, 10)) < 5 && qGray(image.pixel(36, 10)) < 5 &&
                qGray(image.pixel(30, 25)) < 5);
        QVERIFY(qGray(image.pixel(20, 11)) == 255 && qGray(image.pixel(30, 17)) == 255);
    }
};

ANTENNA_TEST(RasterTest)
#include "raster_test.moc"
