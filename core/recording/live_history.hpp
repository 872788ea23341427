#pragma once

#include "core/history/history.hpp"

namespace antenna {

/// The recent past of a run, in memory. One thread writes while any others read:
///
///     history.append(run.step(Detail::everything()));
///
/// Older frames are kept compressed. Past the budget the oldest are dropped, but never the newest.
class LiveHistory final : public History {
public:
    static constexpr std::uint64_t defaultBudget = 256ULL << 20;

    explicit LiveHistory(const Scenario& scenario, std::uint64_t budgetBytes = defaultBudget);
    ~LiveHistory() override;

    /// Keeps a copy of the frame, which must be of the tick after the last one held, if any is.
    void append(const Frame& frame);
    /// Takes back `tick` and all after it; `tick` is then the next to append.
    void truncate(Tick tick);
    /// Call it after a poke.
    void setScenario(const Scenario& scenario);
    /// Call it when the run has ended, and if you can before saving one that has not, so that the log
    /// names the recipients of the messages in flight. The next append or truncate undoes it.
    void conclude(const Run& run);

    TickRange ticks() const override;
    std::shared_ptr<const Frame> frame(Tick tick) const override;
    std::shared_ptr<const Traffic> traffic(Tick tick) const override;
    std::shared_ptr<const RunInfo> info() const override;
    TimelineView timeline() const override;
    Provenance provenance() const override;
    std::shared_ptr<const Ending> ending() const override;
    std::uint64_t revision() const override;

    /// An estimate of the memory that counts against the budget.
    std::uint64_t bytes() const;

private:
    struct Store;
    std::unique_ptr<Store> store_;
};

} // namespace antenna
