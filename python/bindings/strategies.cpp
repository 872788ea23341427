#include "python/bindings/strategies.hpp"

#include "agents/external/external_population.hpp"
#include "agents/external/request.hpp"
#include "core/engine/turn.hpp"
#include "core/learning/learners.hpp"

#include <fmt/core.h>

#include <cmath>

namespace antenna::python {
namespace {

/// As a controller reads it from JSON, where 2.0 is written 2. It shows in the size of a payload.
py::object pipedNumber(double number) {
    if (std::isinf(number)) {
        return py::none();
    }
    const bool whole = std::abs(number) < 1e16 && number == std::trunc(number);
    return whole ? py::object(py::int_(static_cast<std::int64_t>(number))) : py::object(py::float_(number));
}

py::tuple pipedPoint(Vec2 point) {
    return py::make_tuple(pipedNumber(point.x), pipedNumber(point.y));
}

/// Nothing unless it is two ordinary numbers.
std::optional<Vec2> plainVector(py::handle value) {
    const auto numberAt = [&](Py_ssize_t index) {
        PyObject* item = PyTuple_GetItem(value.ptr(), index);
        int overflow = 0;
        const long whole = PyLong_CheckExact(item) ? PyLong_AsLongAndOverflow(item, &overflow) : 0;
        return PyFloat_Check(item)                        ? PyFloat_AsDouble(item)
               : PyLong_CheckExact(item) && overflow == 0 ? static_cast<double>(whole)
                                                          : HUGE_VAL;
    };
    if (!py::isinstance<py::tuple>(value) || py::len(value) != 2) {
        return std::nullopt;
    }
    const Vec2 vector{numberAt(0), numberAt(1)};
    return length(vector) <= limits::length ? std::optional(vector) : std::nullopt;
}

/// Reads the usual antenna.Decision without JSON. Any other is left to the reader of controllers' answers.
std::optional<Decision> plainDecision(const py::tuple& decision) {
    const auto move = plainVector(decision[0]);
    const py::object follow = decision[1];

    const auto face = plainVector(decision[2]);
    const bool isId = PyLong_CheckExact(follow.ptr()) && follow >= py::int_(0) && follow < py::int_(nobody);
    if (!move || !face || !(isId || follow.is_none())) {
        return std::nullopt;
    }
    return Decision{.move = *move,
                    .face = *face,
                    .follow = isId ? follow.cast<AgentId>() : nobody,
                    .navigate = decision.attr("navigate").cast<bool>()};
}

/// It has its own copy of the world, since a strategy may keep it for longer than the run lasts.
py::cpp_function wayMeasurer(const World& world) {
    return {[world](std::pair<double, double> from, std::pair<double, double> to, double limit) {
        if (!(std::abs(to.first) + std::abs(to.second) < 1e100) || std::isnan(limit)) {
            throw py::value_error("way_length() needs a finite point, and a number as its limit");
        }
        return world.wayLength({from.first, from.second}, {to.first, to.second}, limit);
    }};
}

/// Tells a Strategy class all that the pipe would, and takes the same answers.
class HostedPopulation final : public external::ExternalPopulation {
public:
    HostedPopulation(const std::string& name, py::handle makeHost, Job& job)
        : ExternalPopulation(name), makeHost_(makeHost), job_(&job) {}
    ~HostedPopulation() override {
        const PyGILState_STATE before = PyGILState_Ensure();
        host_.release().dec_ref();
        PyGILState_Release(before);
    }

private:
    external::Reply ask(Turn& turn) override {
        // They are used on this thread alone, so that the lock is taken once a tick.
        std::vector<std::optional<Situation>> situations(members().size());
        turn.forEachSituation(*this, Purpose::Strategy, [&](std::size_t member, Situation& situation) {
            situations[member].emplace(situation);
        });
        external::Reply reply{turn.state.tick()};
        std::string inJson;
        job_->callPython([&] {
            if (!host_) {
                host_ = makeHost_(job_->arguments().has("--record"));
            }
            if (const World* world = newWorld(turn.state)) {
                host_.attr("enter")(external::worldJson(*world), wayMeasurer(*world));
            }
            for (const std::size_t member : byId()) {
                const auto answer = host_(reply.tick, told(*situations[member], member, turn.state.info()));
                const auto [me, decision, isAll] = answer.cast<std::tuple<py::object, py::tuple, bool>>();
                if (const auto plain = isAll ? plainDecision(decision) : std::nullopt) {
                    reply.orders.push_back({members()[member].id, *plain});
                } else {
                    inJson += (inJson.empty() ? "" : ",") + me.attr("answer")(decision).cast<std::string>();
                }
            }
        });
        if (!inJson.empty()) {
            external::Reply rest =
                external::parseReply(fmt::format(R"({{"tick":0,"followers":[{}]}})", inJson));
            std::ranges::move(rest.orders, std::back_inserter(reply.orders));
        }
        return reply;
    }

    /// The values of external::followerJson, in the order of antenna.host.KEYS.
    py::tuple told(Situation& situation, std::size_t member, const RunInfo& info) const {
        py::list senses;
        for (const Observation& seen : situation.senses.everyone()) {
            senses.append(py::dict(py::arg("id") = seen.id, py::arg("name") = info.names.of(seen.id),
                                   py::arg("kind") = info.nameOf(seen.kind),
                                   py::arg("position") = pipedPoint(seen.position),
                                   py::arg("velocity") = pipedPoint(seen.velocity), py::arg("k") = seen.k));
        }
        const Body& self = situation.self;
        const Abilities& can = situation.abilities;
        const Radio& radio = situation.radio;
        return py::make_tuple(self.id, info.names.of(self.id), pipedPoint(self.position),
                              pipedPoint(self.velocity), pipedPoint(self.heading), pipedPoint(self.facing),
                              pipedNumber(can.speed), pipedNumber(can.senseRadius),
                              pipedNumber(can.senseAngle), pipedNumber(can.commRadius),
                              pipedNumber(can.maxTurn), pipedNumber(can.maxAcceleration.value_or(HUGE_VAL)),
                              pipedNumber(radio.allowance()), pipedNumber(radio.depth()),
                              radio.channel().queued, pipedNumber(radio.channel().load), parametersOf(member),
                              situation.random.uniform(), senses, external::inboxJson(situation.inbox, info));
    }

    py::handle makeHost_;
    Job* job_;
    py::object host_;
};

} // namespace

Behaviour classBehaviour(const std::string& name, py::handle host, Job& job) {
    return {.family = std::string(families::followerStrategy),
            .name = name,
            .help = "Decided by a Python class.",
            .parameters = {.open = true},
            .population = [name, host, &job](WorldState& state) -> Population& {
                return state.population("python/" + name,
                                        [&] { return std::make_unique<HostedPopulation>(name, host, job); });
            }};
}

Behaviour policyBehaviour(const std::string& name, py::handle policy, Job& job) {
    const auto decide = [policy, &job](std::span<const float> observations, std::size_t followers,
                                       FunctionRef<void(const learning::Actions&)> act) {
        job.callPython([&] {
            const py::bytearray bytes(reinterpret_cast<const char*>(observations.data()),
                                      observations.size_bytes());
            const py::object arrays = policy.attr("_decide")(bytes, followers);
            act(actionsFrom(arrays));
        });
    };
    return learning::policyStrategy(name, sizesFrom(policy.attr("spaces")), decide);
}

} // namespace antenna::python
