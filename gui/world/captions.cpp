#include "gui/world/captions.hpp"

#include "gui/session/session.hpp"
#include "gui/widgets/theme/theme.hpp"
#include "gui/widgets/theme/words.hpp"

#include <QFontMetricsF>
#include <QPainter>

#include <algorithm>
#include <cmath>
#include <vector>

namespace antenna::gui {
namespace {

constexpr int storyPixels = 16;

/// Writes phrases on one baseline, from both ends of a strip.
class CaptionLine {
public:
    CaptionLine(QPainter& painter, const QRectF& strip)
        : painter_(painter), room_(strip), baseline_(strip.center().y() + 7) {}

    /// The last phrase, which gets the room that is left.
    void atLeft(const QString& text, int pixels, const QColor& colour) {
        const QFontMetricsF metrics = choose(pixels, true, colour);
        painter_.drawText(QPointF(room_.left(), baseline_),
                          metrics.elidedText(text.simplified(), Qt::ElideRight, room_.width()));
    }

    /// Goes before the phrases so far, if that leaves `spare` free.
    void atRight(const QString& text, int pixels, bool strong, double spare = 0) {
        const double width =
            choose(pixels, strong, strong ? theme().ink : theme().faintInk).horizontalAdvance(text);
        if (width + spare <= room_.width()) {
            room_.setRight(room_.right() - width);
            painter_.drawText(QPointF(room_.right(), baseline_), text);
            room_.setRight(room_.right() - (strong ? 5 : 14));
        }
    }

private:
    QFontMetricsF choose(int pixels, bool bold, const QColor& colour) {
        QFont font = painter_.font();
        font.setPixelSize(pixels);
        font.setBold(bold);
        painter_.setFont(font);
        painter_.setPen(colour);
        return QFontMetricsF(font);
    }

    QPainter& painter_;
    QRectF room_;
    double baseline_;
};

/// During the warm-up, the share of targets that are covered on the shown tick.
void writeCoverage(CaptionLine& line, const OpenRun& run, const Standing& standing, int pixels) {
    const std::vector<Cover>& covers = run.frame()->covers;
    if (!std::isnan(standing.coverage())) {
        line.atRight(QString::number(standing.coverage(), 'f', 2), pixels, true);
        line.atRight("coverage", 13, false, 60);
    } else if (!covers.empty()) {
        const auto covered =
            std::ranges::count_if(covers, [](const Cover& cover) { return cover.covering >= cover.k; });
        line.atRight(QString("%1 of %2").arg(covered).arg(covers.size()), 15, true);
        line.atRight("warming up, covered", 13, false, 60);
    }
}

} // namespace

void paintCaption(QPainter& painter, const QRectF& strip, Session& session) {
    const OpenRun& run = session.left();
    painter.save();
    CaptionLine line(painter, strip.adjusted(12, 0, -12, 0));
    if (!session.comparing()) {
        writeCoverage(line, run, Standing::upTo(*run.history(), run.tick()), 17);
    }
    line.atRight(QString::number(session.playhead().tick()), 15, true);
    line.atRight("tick", 13, false);
    QStringList names{run.title(), session.comparing() ? session.right().title() : run.strategy()};
    names.removeAll(QString());
    names.removeDuplicates();
    line.atLeft(names.join("  ·  "), 16, theme().ink);
    painter.restore();
}

double storyHeight(const OpenRun& run, QFont font, double width) {
    if (run.captions().empty()) {
        return 0;
    }
    font.setPixelSize(storyPixels);
    const Caption& longest =
        *std::ranges::max_element(run.captions(), {}, [](const Caption& each) { return each.text.size(); });
    return std::ceil(QFontMetricsF(font)
                         .boundingRect({0, 0, width - 80, 0}, Qt::TextWordWrap, qt(longest.text).simplified())
                         .height()) +
           14;
}

void paintStory(QPainter& painter, const QRectF& strip, const OpenRun& run) {
    painter.save();
    painter.fillRect(strip.adjusted(8, 2, -8, -2), theme().paper);
    QFont font = painter.font();
    font.setPixelSize(storyPixels);
    painter.setFont(font);
    painter.setPen(theme().ink);
    if (const Caption* caption = captionAt(run.captions(), run.tick())) {
        painter.drawText(strip.adjusted(20, 0, -20, 0), Qt::AlignCenter | Qt::TextWordWrap,
                         qt(caption->text).simplified());
    }
    painter.restore();
}

void paintWorldHeading(QPainter& painter, const QRectF& strip, Session& session, const OpenRun& run,
                       bool marked) {
    const QColor colour = session.colourOf(run);
    const Standing standing = Standing::upTo(*run.history(), run.tick());
    painter.save();
    painter.fillRect(QRectF(strip.left(), strip.bottom() - 3, strip.width(), 3),
                     marked ? colour : theme().rule);
    CaptionLine line(painter, strip.adjusted(0, 0, 0, -4));
    writeCoverage(line, run, standing, 20);
    if (const double bytes = standing.bytesPerTick(); !std::isnan(bytes)) {
        line.atRight(QString::number(bytes, 'f', bytes < 10 ? 1 : 0) + " bytes/tick", 13, false, 80);
    }
    line.atLeft(session.nameOf(run), 17, colour);
    painter.restore();
}

} // namespace antenna::gui
