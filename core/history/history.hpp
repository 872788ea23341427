#pragma once

#include "core/base/version.hpp"
#include "core/history/timeline.hpp"
#include "core/scenario/pack.hpp"

#include <filesystem>
#include <mutex>

namespace antenna {

class Run;

/// A timeline that stands still for as long as this exists. A live run waits meanwhile, so hold it
/// for one painting at most.
class TimelineView {
public:
    TimelineView(const Timeline& timeline, std::recursive_mutex& mutex)
        : timeline_(&timeline), lock_(mutex) {}

    const Timeline& operator*() const { return *timeline_; }
    const Timeline* operator->() const { return timeline_; }

private:
    const Timeline* timeline_;
    std::unique_lock<std::recursive_mutex> lock_;
};

/// What was run.
struct Provenance {
    std::string title;
    /// The resolved scenario as JSON text, pokes included.
    std::string scenario;
    /// The ticks that the scenario asks for.
    Tick plannedTicks = 0;
    /// Where the scenario's relative paths start, if it has any.
    std::filesystem::path folder;

    Version madeBy = Version::current();
    /// Gives the scenario with its files. Empty for a recording of format 1 or 2.
    std::function<Pack()> pack;

    static Provenance of(const Scenario& played);
    ScenarioDocument document(const Catalogue& catalogue) const;
};

/// How a run stood when it stopped.
struct Ending {
    /// What `antenna run --json` prints, as JSON text.
    std::string result;
    std::string fingerprint;
    /// The message rows that no frame settled.
    std::vector<Settlement> unsettled;

    static Ending of(const Run& run);
};

/// The past of one run, whether it is still going (LiveHistory) or lies in a file (openRecording).
/// Any thread may call any function at any time. See message_log.hpp for questions about messages.
///
/// A recording is read as it is needed, so frame() and traffic(), and whatever is built on them,
/// throw InputError on meeting a damaged part. Every id, group, kind and type that they do hand out
/// is within the run info's lists.
class History {
public:
    virtual ~History() = default;

    /// The ticks whose frames can be had.
    virtual TickRange ticks() const = 0;
    /// Null outside ticks(). Recent answers are cached, so asking again, or for neighbours, is cheap.
    virtual std::shared_ptr<const Frame> frame(Tick tick) const = 0;
    /// That frame's traffic, perhaps without payloads, at a small part of the cost. Null outside ticks().
    virtual std::shared_ptr<const Traffic> traffic(Tick tick) const = 0;
    /// The newest run info, which knows every name and type of the older ones. Never null.
    virtual std::shared_ptr<const RunInfo> info() const = 0;
    /// It ends where ticks() does, but may begin earlier: it outlasts the frames of a live run.
    virtual TimelineView timeline() const = 0;

    virtual Provenance provenance() const = 0;
    /// Null if the run is going on, failed or was killed.
    virtual std::shared_ptr<const Ending> ending() const = 0;
    /// Rises whenever ticks are taken back, so that what was derived from them can be dropped.
    virtual std::uint64_t revision() const { return 0; }
};

} // namespace antenna
