#pragma once

#include <QString>

namespace antenna::gui {

/// What a metric means, in a sentence of plain text. Empty for one that is not known.
QString metricHelp(const QString& name);

} // namespace antenna::gui
