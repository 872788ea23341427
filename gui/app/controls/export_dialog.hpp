#pragma once

#include "gui/session/export.hpp"

class QWidget;

namespace antenna::gui {

/// Asks which picture, how large, of which ticks and where, and saves it.
void askToExport(QWidget& parent, Session& session, const std::vector<NamedPicture>& pictures);
/// Asks where, and saves the session's history there.
void askToSaveRecording(QWidget& parent, Session& session);

} // namespace antenna::gui
