#pragma once

#include "core/base/function_ref.hpp"
#include "core/history/history.hpp"

#include <filesystem>
#include <functional>

namespace antenna::recording {

/// Asked again and again while another program's reading holds up the run. It returns false to give up.
using Waiting = std::function<bool()>;

/// Writes a recording. The file is whole after each commit, and those come about twice a second.
/// Destroyed before publish(), it keeps the ticks so far in its draft (see Draft).
class Writer {
public:
    /// Throws InputError if the path cannot be written. Later failures are runtime errors that name it.
    Writer(const std::filesystem::path& path, const Provenance& provenance, Waiting waiting = {});
    ~Writer();

    void add(const Frame& frame);
    /// `ending` may be null.
    void finish(const Provenance& provenance, const Ending* ending);
    /// Gives the finished file its name.
    void publish();
    /// Removes the draft.
    void abandon() noexcept;

    /// Empty if it has no tick.
    std::filesystem::path placeOfTicks() const;

private:
    struct Parts;
    struct Connection;

    void guarded(FunctionRef<void()> work);

    std::unique_ptr<Parts> parts_;
};

} // namespace antenna::recording
