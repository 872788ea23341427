#pragma once

#include <QFont>
#include <QRectF>

class QPainter;

namespace antenna::gui {

class OpenRun;
class Session;

inline constexpr double captionHeight = 32;
inline constexpr double headingHeight = 34;

/// The scenario and the tick, and for a single run its strategy and coverage.
void paintCaption(QPainter& painter, const QRectF& strip, Session& session);
/// The room that the longest of a scenario's own captions takes at this width. 0 if it has none.
double storyHeight(const OpenRun& run, QFont font, double width);
/// The one for the shown tick.
void paintStory(QPainter& painter, const QRectF& strip, const OpenRun& run);

/// Over one world of a comparison: its name, coverage and bytes. A `marked` one is underlined in its colour.
void paintWorldHeading(QPainter& painter, const QRectF& strip, Session& session, const OpenRun& run,
                       bool marked);

} // namespace antenna::gui
