#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string_view>
#include <utility>

namespace antenna {

class OutOfMemory : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// What the process has now, in bytes.
struct ProcessMemory {
    std::uint64_t mapped = 0;
    std::uint64_t resident = 0;

    static ProcessMemory now();
    /// The most that it may map, as `ulimit -v` sets it.
    static std::uint64_t mostMapped();
};

/// Stops a run in good order before it passes its own limit, or the system would kill it. The run's own
/// memory is what the process gains while the run is at work. Copies share one account.
class MemoryLimit {
public:
    /// With 0 the only limit is the job's: most of what the machine, container or batch system allows.
    explicit MemoryLimit(std::uint64_t bytes = 0);

    /// Throws OutOfMemory, naming `use`, if the run would pass a limit by taking `bytes` more.
    /// It asks the system, so call it when a store grows and not for each item.
    void require(std::uint64_t bytes, std::string_view use) const;
    /// Throws OutOfMemory if growth that nobody asked for has passed a limit. It asks the system only now
    /// and then, so call it often.
    void watch(std::string_view use = unnamedUse) const;
    /// What the process gains between a pause and resume() is its host's, and not the run's.
    void pause() const;
    void pauseAndCheck() const;
    void resume() const;

    /// Makes room for `size` items in a store that a crowd can swell.
    template <class Store>
    void reserve(Store& store, std::size_t size, std::string_view use) const {
        if (size > store.capacity()) {
            const std::size_t capacity = std::max(size, store.capacity() + store.capacity() / 2);
            require(capacity * sizeof(typename Store::value_type), use);
            store.reserve(capacity);
        }
    }

    /// The same for one of many small stores, which are asked about together. `unasked` sums their growth.
    template <class Store>
    void hold(Store& store, std::size_t size, std::uint64_t& unasked, std::string_view use) const {
        if (size > store.capacity()) {
            if (unasked += size * sizeof(typename Store::value_type); unasked >= 1U << 20U) {
                require(std::exchange(unasked, 0), use);
            }
            store.reserve(size);
        }
    }

private:
    static constexpr std::string_view unnamedUse = "the agents and what they keep in mind";

    struct Ledger;
    std::shared_ptr<Ledger> ledger_;
};

} // namespace antenna
