#include "python/bindings/facts.hpp"

namespace antenna::python {
namespace {

/// An object of a NamedTuple's class, made without calling Python.
template <class... Items>
py::object tupleOfClass(py::handle type, Items... items) {
    auto tuple = py::reinterpret_steal<py::object>(
        PyType_GenericAlloc(reinterpret_cast<PyTypeObject*>(type.ptr()), sizeof...(items)));
    if (!tuple) {
        throw py::error_already_set();
    }
    Py_ssize_t place = 0;
    (PyTuple_SET_ITEM(tuple.ptr(), place++, items.release().ptr()), ...);
    return tuple;
}

py::str interned(const char* text) {
    return py::reinterpret_steal<py::str>(PyUnicode_InternFromString(text));
}

} // namespace

py::object pipedNumber(double number) {
    if (std::isinf(number)) {
        return py::none();
    }
    const bool whole =
        std::abs(number) < 1e16 && number == static_cast<double>(static_cast<std::int64_t>(number));
    return whole ? py::object(py::int_(static_cast<std::int64_t>(number))) : py::object(py::float_(number));
}

FactsMaker::FactsMaker(const py::object& host, py::dict shared)
    : vec_(host.attr("vec")), observation_(host.attr("observation")), parsed_(host.attr("parsed")),
      last_(std::move(shared)), ownKeys_{interned("targets"), interned("followers"), interned("tick")} {}

py::object FactsMaker::vecOf(Vec2 point) const {
    return tupleOfClass(vec_, pipedNumber(point.x), pipedNumber(point.y));
}

py::object FactsMaker::nameOf(AgentId agent, const RunInfo& info) {
    py::object& name = names_[agent];
    return name ? name : name = textOf(info.names.of(agent));
}

void FactsMaker::addSenses(std::span<const external::SensedFacts> senses, const RunInfo& info,
                           const Slot& slot) {
    while (kinds_.size() < info.kinds.size()) {
        kinds_.push_back(interned(info.kinds[kinds_.size()].c_str()));
    }
    py::list all;
    std::array<py::list, 2> ofKind;
    for (const external::SensedFacts& each : senses) {
        const Observation& seen = each.seen;
        const auto kind = static_cast<std::size_t>(seen.kind);
        const py::object observation =
            tupleOfClass(observation_, py::int_(seen.id), nameOf(seen.id, info), kinds_[kind],
                         vecOf(seen.position), vecOf(seen.velocity), py::int_(seen.k));
        all.append(observation);
        if (kind < ofKind.size()) {
            ofKind[kind].append(observation);
        }
    }
    last_[slot.key] = all;
    last_[ownKeys_[0]] = ofKind[0];
    last_[ownKeys_[1]] = ofKind[1];
}

py::dict FactsMaker::of(const external::FollowerFacts& facts) {
    std::size_t place = 0;
    facts.forEach([&]<class Value>(const char* key, const Value& value) {
        if (place == slots_.size()) {
            slots_.push_back({interned(std::string_view(key) == "random" ? "uniform" : key)});
        }
        Slot& slot = slots_[place++];
        if constexpr (std::is_arithmetic_v<Value>) {
            if (std::exchange(slot.number, value) != value) {
                last_[slot.key] = pipedNumber(value);
            }
        } else if constexpr (std::same_as<Value, Vec2>) {
            last_[slot.key] = vecOf(value);
        } else if constexpr (std::same_as<Value, external::JsonText>) {
            // Afresh for each follower, so that none can change what another reads.
            last_[slot.key] = value.text == "{}"   ? py::dict()
                              : value.text == "[]" ? py::list()
                                                   : parsed_(slot.key, value.text);
        } else if constexpr (std::same_as<Value, std::span<const Vec2>>) {
            py::list points;
            std::ranges::for_each(value, [&](Vec2 point) { points.append(vecOf(point)); });
            last_[slot.key] = points;
        } else if constexpr (std::same_as<Value, std::string>) {
            last_[slot.key] = nameOf(facts.me.self.id, facts.info);
        } else {
            addSenses(value, facts.info, slot);
        }
    });
    last_[ownKeys_[2]] = facts.me.tick;
    return py::reinterpret_steal<py::dict>(PyDict_Copy(last_.ptr()));
}

} // namespace antenna::python
