#pragma once

#include <algorithm>
#include <cstdint>
#include <stdexcept>
#include <string_view>
#include <utility>

namespace antenna {

class OutOfMemory : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Stops a run in good order before the system would kill it.
class MemoryLimit {
public:
    /// 0 stands for most of what the machine, or the process's container, has.
    explicit MemoryLimit(std::uint64_t bytes = 0);

    /// Throws OutOfMemory, naming `use`, if the process would pass the limit by taking `bytes` more.
    /// It asks the system, so call it when a store grows and not for each item.
    void require(std::uint64_t bytes, std::string_view use) const;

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
    std::uint64_t bytes_;
};

} // namespace antenna
