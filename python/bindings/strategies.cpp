#include "python/bindings/call.hpp"

#include "agents/external/external_population.hpp"
#include "agents/external/request.hpp"
#include "core/engine/neighbourhood.hpp"
#include "core/learning/learners.hpp"
#include "python/bindings/facts.hpp"

#include <fmt/core.h>

#include <cmath>

namespace antenna::python {
namespace {

py::list listOf(std::span<const Vec2> points) {
    py::list list;
    for (const Vec2 point : points) {
        list.append(py::make_tuple(pipedNumber(point.x), pipedNumber(point.y)));
    }
    return list;
}

/// These read a field of a decision, unless its value is out of the ordinary.
bool readPlain(py::handle value, Vec2& field) {
    const auto numberAt = [&](Py_ssize_t index) {
        PyObject* item = PyTuple_GetItem(value.ptr(), index);
        int overflow = 0;
        const long whole = PyLong_CheckExact(item) ? PyLong_AsLongAndOverflow(item, &overflow) : 0;
        return PyFloat_Check(item)                        ? PyFloat_AsDouble(item)
               : PyLong_CheckExact(item) && overflow == 0 ? static_cast<double>(whole)
                                                          : HUGE_VAL;
    };
    if (!py::isinstance<py::tuple>(value) || py::len(value) != 2) {
        return false;
    }
    field = {numberAt(0), numberAt(1)};
    return length(field) <= limits::length;
}

bool readPlain(py::handle value, AgentId& field) {
    int overflow = 0;
    const long number =
        PyLong_CheckExact(value.ptr()) ? PyLong_AsLongAndOverflow(value.ptr(), &overflow) : -1;
    const bool isId = number >= 0 && number < nobody;
    field = isId ? static_cast<AgentId>(number) : nobody;
    return isId || value.is_none();
}

bool readPlain(py::handle value, bool& field) {
    field = value.ptr() == Py_True;
    return PyBool_Check(value.ptr());
}

/// Reads the usual antenna.Decision without JSON. Any other is left to the reader of controllers' answers.
std::optional<Decision> plainDecision(py::handle given) {
    Decision decision;
    bool plain = true;
    // Each name is made once, and lasts as long as the process.
    static std::vector<py::handle> names;
    std::size_t place = 0;
    decision.forEachField([&](const char* name, auto& field) {
        if (place == names.size()) {
            names.emplace_back(PyUnicode_InternFromString(name));
        }
        plain = readPlain(given.attr(names[place++]), field) && plain;
    });
    return plain ? std::optional(decision) : std::nullopt;
}

/// Answers as the pipe does. It has its own copy of the world, since a strategy may keep it for longer than
/// the run lasts.
py::cpp_function wayFinder(const World& world) {
    using Point = std::pair<double, double>;
    return {[world](Point from, double radius, Point to, double limit, bool corners) {
        const World own = world.forDisc(radius);
        const Vec2 start{from.first, from.second};
        const py::list points =
            listOf(corners ? own.way(start, {to.first, to.second}).points : std::vector<Vec2>());
        return py::make_tuple(pipedNumber(own.wayLength(start, {to.first, to.second}, limit)), points);
    }};
}

/// Tells a Strategy class all that the pipe would, and takes the same answers.
class HostedPopulation final : public external::ExternalPopulation {
public:
    HostedPopulation(const std::string& name, py::handle makeHost, bool accounts, Call& call)
        : ExternalPopulation(name), makeHost_(makeHost), accounts_(accounts), call_(&call) {}
    ~HostedPopulation() override {
        const PyGILState_STATE before = PyGILState_Ensure();
        facts_.reset();
        host_.release().dec_ref();
        PyGILState_Release(before);
    }

private:
    external::Reply ask(Turn& turn) override {
        external::Reply reply{turn.state.tick()};
        reply.orders.reserve(members().size());
        std::string inJson;
        call_->callPython([&] {
            if (!host_) {
                host_ = makeHost_(accounts_);
            }
            if (const World* world = newWorld(turn.state)) {
                facts_.emplace(host_,
                               host_.attr("shared_facts")(external::worldJson(*world), wayFinder(*world)));
            }
            const py::object decide = host_.attr("decide");
            turn.forEachSituation(*this, byId(), [&](std::size_t member, Situation& situation) {
                const py::dict facts = facts_->of({situation, parametersOf(member), turn.state.info()});
                const py::object answer = decide(facts);
                const bool isText = py::isinstance<py::str>(answer);
                if (const auto plain = isText ? std::nullopt : plainDecision(answer)) {
                    reply.orders.push_back({members()[member].id, *plain});
                } else {
                    inJson += (inJson.empty() ? "" : ",") +
                              (isText ? answer : host_.attr("answer")(facts, answer)).cast<std::string>();
                }
            });
        });
        if (!inJson.empty()) {
            external::Reply rest =
                external::parseReply(fmt::format(R"({{"tick":0,"followers":[{}]}})", inJson));
            std::ranges::move(rest.orders, std::back_inserter(reply.orders));
        }
        return reply;
    }

    py::handle makeHost_;
    bool accounts_;
    Call* call_;
    py::object host_;
    std::optional<FactsMaker> facts_;
};

} // namespace

Behaviour classBehaviour(const std::string& name, py::handle host, bool accounts, Call& call) {
    return {.family = std::string(families::followerStrategy),
            .name = name,
            .help = "Decided by a Python class.",
            .parameters = {.open = true},
            .population = [name, host, accounts, &call](WorldState& state) -> Population& {
                return state.population("python/" + name, [&] {
                    return std::make_unique<HostedPopulation>(name, host, accounts, call);
                });
            }};
}

Behaviour policyBehaviour(const std::string& name, py::handle policy, Call& call) {
    const auto decide = [policy, &call](std::span<const float> observations, std::size_t followers,
                                        FunctionRef<void(const learning::Actions&)> act) {
        call.callPython([&] {
            const py::bytearray bytes(reinterpret_cast<const char*>(observations.data()),
                                      observations.size_bytes());
            const py::object arrays = policy.attr("_decide")(bytes, followers);
            act(actionsFrom(arrays));
        });
    };
    return learning::policyStrategy(name, sizesFrom(policy.attr("spaces")), decide);
}

} // namespace antenna::python
