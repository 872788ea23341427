#pragma once

#include <functional>

namespace antenna::gui {

/// Does work of unknown length on another thread, and throws what it throws. If it is slow, `announce` is
/// called, and windows go on being drawn but take no input but Escape or a wish to close. Either tells the
/// work that its WorkerThread is stopping, and makes this return false.
bool waitPatiently(const std::function<void()>& work, const std::function<void()>& announce);

/// Whether such a wait is handling events now.
bool waitingPatiently();

} // namespace antenna::gui
