#include "core/base/stop.hpp"

#include <utility>

namespace antenna {
namespace {

thread_local const std::function<bool()>* stopWanted = nullptr;

} // namespace

StopScope::StopScope(const std::function<bool()>* wanted) : outer_(std::exchange(stopWanted, wanted)) {}

StopScope::~StopScope() {
    stopWanted = outer_;
}

const std::function<bool()>* StopScope::current() {
    return stopWanted;
}

void stopIfAsked() {
    if (stopWanted != nullptr && (*stopWanted)()) {
        throw Stopped();
    }
}

} // namespace antenna
