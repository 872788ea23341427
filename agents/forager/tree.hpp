#pragma once

#include "core/base/json.hpp"
#include "core/strategy/account.hpp"

#include <bitset>
#include <span>

namespace antenna {

struct ForagerTick;

/// A condition or an action that a tree can name. It answers whether it succeeded.
struct Leaf {
    std::string_view name;
    bool (*run)(ForagerTick&);
};

std::span<const Leaf> foragerLeaves();

/// A behaviour tree, walked from its root on every tick. In JSON a leaf is its name, and any other node
/// is {"selector" | "sequence" | "parallel": [children]} or {"inverter": child}.
class Tree {
public:
    static constexpr std::size_t mostNodes = 256;

    /// What one walk did, by node.
    struct Trace {
        std::bitset<mostNodes> ran;
        std::bitset<mostNodes> succeeded;
    };

    Tree() = default;
    /// Throws InputError, with a path from the root, if the tree is malformed.
    explicit Tree(const Json& root) { add(root, ""); }

    static Json standard();
    static Json normalise(const Json& root);

    Trace walk(ForagerTick& now) const;
    /// The tree, with the nodes that ran lit.
    Entry show(const Trace& trace, std::size_t index = 0) const;

private:
    enum class Type : std::uint8_t { Selector, Sequence, Parallel, Inverter, Leaf };

    /// Nodes are stored parent first. `end` is the place after its last descendant.
    struct Node {
        Type type = Type::Leaf;
        const Leaf* leaf = nullptr;
        std::size_t end = 0;
    };

    void add(const Json& node, const std::string& path);
    void addBranch(const std::string& word, const Json& children, const std::string& path);
    bool run(std::size_t index, ForagerTick& now, Trace& trace) const;

    std::vector<Node> nodes_;
};

} // namespace antenna
