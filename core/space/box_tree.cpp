#include "core/space/box_tree.hpp"

#include <numeric>

namespace antenna {

BoxTree::BoxTree(std::span<const Box> boxes) : items_(boxes.size()) {
    if (!boxes.empty()) {
        std::iota(items_.begin(), items_.end(), 0);
        nodes_.resize(1);
        build(0, items_, boxes);
    }
}

void BoxTree::build(std::size_t node, std::span<std::uint32_t> items, std::span<const Box> boxes) {
    constexpr std::size_t fewItems = 4;
    Box whole = boxes[items.front()];
    Box centres{whole.centre(), whole.centre()};
    for (const std::uint32_t item : items) {
        whole = whole.joinedWith(boxes[item]);
        centres = centres.including(boxes[item].centre());
    }
    if (items.size() <= fewItems) {
        // Libraries leave them in different orders.
        std::ranges::sort(items);
        nodes_[node] = {.box = whole,
                        .first = static_cast<std::uint32_t>(items.data() - items_.data()),
                        .items = static_cast<std::uint8_t>(items.size())};
        return;
    }
    const bool alongX = centres.size().x > centres.size().y;
    const auto place = [&](std::uint32_t item) {
        return std::pair(alongX ? boxes[item].centre().x : boxes[item].centre().y, item);
    };
    const std::size_t half = items.size() / 2;
    std::ranges::nth_element(items, items.begin() + static_cast<std::ptrdiff_t>(half), {}, place);
    const auto children = static_cast<std::uint32_t>(nodes_.size());
    nodes_[node] = {.box = whole, .split = place(items[half]).first, .first = children, .alongX = alongX};
    nodes_.resize(children + 2);
    build(children, items.first(half), boxes);
    build(children + 1, items.subspan(half), boxes);
}

} // namespace antenna
