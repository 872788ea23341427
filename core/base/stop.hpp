#pragma once

#include <exception>
#include <functional>
#include <string>

namespace antenna {

/// Unwinds work that is no longer wanted.
struct Stopped : std::exception {
    explicit Stopped(std::string words = "interrupted") : text(std::move(words)) {}
    const char* what() const noexcept override { return text.c_str(); }

    std::string text;
};

/// While one lives, long work on its thread, and on the workers that help it, can be stopped in mid-tick.
class StopScope {
public:
    /// `wanted` may be called on any thread, and often. Null lets nothing be stopped.
    explicit StopScope(const std::function<bool()>* wanted);
    StopScope(const StopScope&) = delete;
    StopScope& operator=(const StopScope&) = delete;
    ~StopScope();

    /// That of this thread's scope, or null.
    static const std::function<bool()>* current();

private:
    const std::function<bool()>* outer_;
};

/// For loops whose length a user's input decides. Throws Stopped if this thread's scope wants that.
void stopIfAsked();

} // namespace antenna
