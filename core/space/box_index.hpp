#pragma once

#include "core/space/box_tree.hpp"

#include <memory>

namespace antenna {

/// A growing list of items that have `bounds`, searched as a BoxTree is. Copies share their items, and adding
/// a few to many costs about as much as the few.
template <class Item>
class BoxIndex {
public:
    std::size_t size() const {
        return layers_.empty() ? 0 : layers_.back()->first + layers_.back()->items.size();
    }

    void add(std::vector<Item> items) {
        if (items.empty()) {
            return;
        }
        // Each layer is several times the size of the next, so there are few.
        while (!layers_.empty() && layers_.back()->items.size() <= 4 * items.size()) {
            items.insert(items.begin(), layers_.back()->items.begin(), layers_.back()->items.end());
            layers_.pop_back();
        }
        std::vector<Box> boxes(items.size());
        std::ranges::transform(items, boxes.begin(), &Item::bounds);
        layers_.push_back(std::make_shared<const Layer>(Layer{size(), std::move(items), BoxTree(boxes)}));
    }

    /// Calls visit(item, index) for each item whose bounds are wanted(bounds).
    template <class Wanted, class Visit>
    void search(Vec2 near, const Wanted& wanted, const Visit& visit) const {
        for (const auto& layer : layers_) {
            layer->tree.search(near, wanted, [&](std::uint32_t place) {
                if (const Item& item = layer->items[place]; wanted(item.bounds)) {
                    visit(item, layer->first + place);
                }
            });
        }
    }

    /// Calls visit(item) for each that overlaps the box.
    template <class Visit>
    void search(const Box& box, const Visit& visit) const {
        search(
            box.low, [&](const Box& other) { return other.overlaps(box); },
            [&](const Item& item, std::size_t /*index*/) { visit(item); });
    }

private:
    struct Layer {
        std::size_t first;
        std::vector<Item> items;
        BoxTree tree;
    };

    std::vector<std::shared_ptr<const Layer>> layers_;
};

} // namespace antenna
