#pragma once

#include <list>
#include <map>
#include <memory>
#include <mutex>

namespace antenna::codec {

/// Keeps the values used last, up to a total weight, for any number of threads.
template <class Key, class Value>
class Cache {
public:
    using Pointer = std::shared_ptr<const Value>;

    Cache(std::size_t budget, std::size_t (*weigh)(const Value&)) : budget_(budget), weigh_(weigh) {}

    /// `make` runs unlocked, so that a slow one holds up no other thread.
    Pointer get(const Key& key, const auto& make) {
        if (Pointer known = find(key)) {
            return known;
        }
        Pointer made = std::make_shared<const Value>(make());
        keep({key, made, weigh_(*made)});
        return made;
    }

private:
    struct Item {
        Key key;
        Pointer value;
        std::size_t weight;
    };

    Pointer find(const Key& key) {
        const std::scoped_lock lock(mutex_);
        const auto found = places_.find(key);
        if (found == places_.end()) {
            return nullptr;
        }
        items_.splice(items_.begin(), items_, found->second);
        return items_.front().value;
    }

    void keep(const Item& item) {
        const std::scoped_lock lock(mutex_);
        if (places_.contains(item.key)) {
            return;
        }
        places_[item.key] = items_.insert(items_.begin(), item);
        weight_ += item.weight;
        while (weight_ > budget_ && items_.size() > 1) {
            weight_ -= items_.back().weight;
            places_.erase(items_.back().key);
            items_.pop_back();
        }
    }

    std::size_t budget_;
    std::size_t (*weigh_)(const Value&);
    std::mutex mutex_;
    /// The last used comes first.
    std::list<Item> items_;
    std::map<Key, typename std::list<Item>::iterator> places_;
    std::size_t weight_ = 0;
};

} // namespace antenna::codec
