#pragma once

#include "core/base/function_ref.hpp"
#include "core/record/history/history.hpp"

#include <filesystem>

namespace antenna::recording {

/// Writes a recording. The file is whole after each commit, and those come about twice a second.
/// Destroyed before finish(), it keeps the ticks so far in its draft (see Draft).
class Writer {
public:
    /// Throws InputError if the path cannot be written. Later failures are runtime errors that name it.
    Writer(const std::filesystem::path& path, const Provenance& provenance);
    ~Writer();

    void add(const Frame& frame);
    /// `ending` may be null.
    void finish(const Provenance& provenance, const Ending* ending);
    /// Removes the draft.
    void abandon() noexcept;

    bool holdsTicks() const;
    const std::filesystem::path& draftPath() const;

private:
    struct Parts;
    struct Connection;

    void guarded(FunctionRef<void()> work);

    std::unique_ptr<Parts> parts_;
};

} // namespace antenna::recording
