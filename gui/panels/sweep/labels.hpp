#pragma once

#include "core/scenario/catalogue.hpp"

#include <QString>

// Plain words, with units, for the axes of a figure.
namespace antenna::gui {

QString labelOfMetric(const std::string& metric);
/// As in "Followers: sense radius". `unit` is that in which its values were given, if they had one.
QString labelOfPath(const std::string& path, const Catalogue& catalogue, const QString& unit = {});

} // namespace antenna::gui
