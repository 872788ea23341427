#include "agents/forager/tree.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

#include <nlohmann/json.hpp>

namespace antenna {
namespace {

/// In the order of Tree::Type.
const std::vector<std::string>& branchWords() {
    static const std::vector<std::string> words{"selector", "sequence", "parallel", "inverter"};
    return words;
}

[[noreturn]] void refuseNode(const std::string& path, const std::string& text) {
    throw InputError(Problem{.path = path, .text = text});
}

const Leaf* leafNamed(const std::string& name, const std::string& path) {
    std::vector<std::string> known;
    for (const Leaf& leaf : foragerLeaves()) {
        if (leaf.name == name) {
            return &leaf;
        }
        known.emplace_back(leaf.name);
    }
    refuseNode(path, "unknown leaf " + inQuotes(name) + suggestion(name, known));
}

} // namespace

Json Tree::standard() {
    return Json::parse(R"({"parallel": [
        {"selector": [
            {"sequence": ["is_colliding", "turn_until_clear"]},
            {"sequence": ["is_going_home", "turn_toward_home"]},
            {"sequence": ["is_near_food", "turn_toward_food"]},
            {"sequence": ["is_on_trail", "follow_trail"]},
            {"sequence": [{"inverter": "is_going_to_food"}, "turn_at_random"]}]},
        "move_forward"]})");
}

Json Tree::normalise(const Json& root) {
    const Tree checked(root);
    return root;
}

void Tree::add(const Json& node, const std::string& path) {
    const std::size_t index = nodes_.size();
    if (index == mostNodes) {
        refuseNode("", "a tree may have at most " + counted(mostNodes, "node"));
    }
    if (node.is_string()) {
        nodes_.push_back({Type::Leaf, leafNamed(node.get_ref<const std::string&>(), path)});
    } else if (node.is_object() && node.size() == 1) {
        addBranch(node.begin().key(), node.front(), (path.empty() ? "" : path + ".") + node.begin().key());
    } else {
        refuseNode(path,
                   R"(a node must be a leaf's name, or an object with one key, as in {"sequence": [...]})");
    }
    nodes_[index].end = nodes_.size();
}

void Tree::addBranch(const std::string& word, const Json& children, const std::string& path) {
    const auto known = std::ranges::find(branchWords(), word);
    if (known == branchWords().end()) {
        refuseNode(path, "unknown kind of node" + suggestion(word, branchWords()));
    }
    const auto type = static_cast<Type>(known - branchWords().begin());
    nodes_.push_back({type});
    if (type == Type::Inverter && !children.is_array()) {
        add(children, path);
        return;
    }
    if (type == Type::Inverter && children.size() != 1) {
        refuseNode(path, "an inverter must have exactly one child");
    }
    if (!children.is_array() || children.empty()) {
        refuseNode(path, "must be a list of one or more nodes");
    }
    for (std::size_t i = 0; i < children.size(); ++i) {
        add(children[i], path + "." + std::to_string(i));
    }
}

Tree::Trace Tree::walk(ForagerTick& now) const {
    Trace trace;
    run(0, now, trace);
    return trace;
}

bool Tree::run(std::size_t index, ForagerTick& now, Trace& trace) const {
    const Node& node = nodes_[index];
    bool success = node.type == Type::Leaf ? node.leaf->run(now) : node.type != Type::Selector;
    for (std::size_t child = index + 1; child < node.end; child = nodes_[child].end) {
        const bool answer = run(child, now, trace);
        success = node.type == Type::Inverter ? !answer : answer && (success || node.type == Type::Selector);
        if ((node.type == Type::Selector && answer) || (node.type == Type::Sequence && !answer)) {
            break;
        }
    }
    trace.ran[index] = true;
    trace.succeeded[index] = success;
    return success;
}

Entry Tree::show(const Trace& trace, std::size_t index) const {
    const Node& node = nodes_[index];
    Entry entry{node.type == Type::Leaf ? std::string(node.leaf->name)
                                        : branchWords()[static_cast<std::size_t>(node.type)]};
    if (trace.ran[index]) {
        entry.value = trace.succeeded[index] ? "success" : "failure";
        entry.lit = true;
    }
    for (std::size_t child = index + 1; child < node.end; child = nodes_[child].end) {
        entry.children.push_back(show(trace, child));
    }
    return entry;
}

} // namespace antenna
