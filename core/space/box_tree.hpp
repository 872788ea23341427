#pragma once

#include "core/space/vec2.hpp"

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace antenna {

/// Finds things that never move by their boxes. It offers the nearer ones first and asks again before each
/// branch, so a search can narrow as it goes, which is what makes lines of sight cheap.
class BoxTree {
public:
    BoxTree() = default;
    explicit BoxTree(std::span<const Box> boxes);

    /// Calls visit(index) for each box that is wanted(box), among a few others.
    template <class Wanted, class Visit>
    void search(Vec2 near, const Wanted& wanted, const Visit& visit) const {
        std::array<std::uint32_t, 32> waiting;
        waiting[0] = 0;
        for (std::size_t count = nodes_.empty() ? 0 : 1; count > 0;) {
            for (const Node* node = &nodes_[waiting[--count]]; wanted(node->box);) {
                if (node->items > 0) {
                    for (std::uint32_t i = 0; i < node->items; ++i) {
                        visit(items_[node->first + i]);
                    }
                    break;
                }
                const std::uint32_t nearer = (node->alongX ? near.x : near.y) < node->split ? 0 : 1;
                waiting[count++] = node->first + 1 - nearer;
                node = &nodes_[node->first + nearer];
            }
        }
    }

    template <class Visit>
    void search(const Box& box, const Visit& visit) const {
        search(box.low, [&](const Box& other) { return other.overlaps(box); }, visit);
    }

private:
    struct Node {
        Box box;
        double split = 0;
        /// Of its items or, if it has none, of its two children.
        std::uint32_t first = 0;
        std::uint8_t items = 0;
        bool alongX = false;
    };

    void build(std::size_t node, std::span<std::uint32_t> items, std::span<const Box> boxes);

    std::vector<Node> nodes_;
    std::vector<std::uint32_t> items_;
};

inline Box boxAround(Vec2 a, Vec2 b) {
    return Box{a, a}.including(b);
}

inline Vec2 nearestIn(const Box& box, Vec2 point) {
    return {std::clamp(point.x, box.low.x, box.high.x), std::clamp(point.y, box.low.y, box.high.y)};
}

/// Tells which boxes a straight path may meet. Rounding never makes it miss one.
class PathFilter {
public:
    PathFilter(Vec2 from, Vec2 path)
        : from_(from), path_(path), span_{std::abs(path.x), std::abs(path.y)},
          slack_(1e-12 * (std::abs(from.x) + std::abs(from.y) + span_.x + span_.y)) {
        endAt(1);
    }

    void endAt(double share) { box_ = boxAround(from_, from_ + path_ * share).grown({slack_, slack_}); }

    bool operator()(const Box& box) const {
        if (!box.overlaps(box_)) {
            return false;
        }
        const Vec2 size = box.size() * (1 + 1e-12) + Vec2{slack_, slack_};
        return std::abs(cross(path_, box.low + box.high - 2 * from_)) <= span_.y * size.x + span_.x * size.y;
    }

private:
    Vec2 from_;
    Vec2 path_;
    Vec2 span_;
    double slack_;
    Box box_;
};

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
