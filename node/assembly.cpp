#include "node/assembly.hpp"

#include "core/base/text.hpp"
#include "core/import/tracks/tracks.hpp"
#include "core/jobs/replacing.hpp"
#include "core/measure/coverage.hpp"
#include "core/recording/writer.hpp"
#include "core/run/run.hpp"
#include "node/replay.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <list>

namespace antenna::node {
namespace {

constexpr const char* estimatedTargets =
    "the targets are the team's own estimates, and all figures of coverage rest on them";

/// Makes one frame after another of what the nodes did.
class Assembler {
public:
    Assembler(const Scenario& scenario, std::list<Replay>& replays, Tick first, std::optional<TrackSet> truth)
        : replays_(replays), first_(first), truth_(std::move(truth)),
          info_(replays.front().onboard().info()) {
        info_.warmup = first + scenario.settings().warmup;
        for (GroupId id = 0; const Scenario::Group& group : scenario.groups()) {
            groupOf_.insert(groupOf_.end(), group.event == nullptr ? group.count : 0, id++);
        }
        const auto targets = std::ranges::find(info_.groups, Kind::Target, &Group::kind);
        targetGroup_ = static_cast<GroupId>(targets - info_.groups.begin());
        if (targets == info_.groups.end()) {
            info_.groups.push_back(
                {.stem = "T", .k = scenario.settings().k, .look = {Glyph::Diamond, colours::orange}});
        }
    }

    Frame frameAt(Tick tick) {
        Frame frame{.tick = tick};
        std::map<AgentId, Body> bodies;
        std::vector<Decided> decided;
        for (Replay& replay : replays_) {
            if (auto played = replay.play(tick)) {
                decided.push_back({&replay.onboard(), std::move(*played)});
                bodies[replay.onboard().id()] = replay.onboard().body();
                frame.accounts.push_back(replay.onboard().account());
            }
        }
        placeTargets(tick, decided, bodies);
        for (std::size_t i = 0; i < decided.size(); ++i) {
            addTraffic(decided[i].outputs.letters, frame);
            if (decided[i].onboard->body().kind == Kind::Follower) {
                addSightings(decided[i], bodies, frame);
            }
            nameTruly(frame.accounts[i]);
        }
        std::ranges::move(std::exchange(settling_[tick], {}), std::back_inserter(frame.traffic.settled));
        settling_.erase(tick);
        sortSettlements(frame.traffic.settled);
        addBodiesAndCovers(bodies, frame);
        if (!shared_ || shared_->revision != info_.revision) {
            shared_ = std::make_shared<const RunInfo>(info_);
        }
        frame.info = shared_;
        return frame;
    }

    const RunInfo& info() const { return info_; }
    const std::vector<Tally>& tallies() const { return tallies_; }
    /// Rows of messages to an agent that left no log, and of those that the logs end before.
    std::vector<Settlement> unsettled() const {
        std::vector<Settlement> rows = unknown_;
        for (const auto& [tick, due] : settling_) {
            rows.insert(rows.end(), due.begin(), due.end());
        }
        sortSettlements(rows);
        return rows;
    }

private:
    struct Decided {
        const Onboard* onboard;
        Outputs outputs;
    };

    AgentId targetNamed(const std::string& name) {
        if (const AgentId known = info_.names.find(name); known != nobody) {
            return known;
        }
        ++info_.revision;
        return info_.names.addExact(name);
    }

    Body targetAt(AgentId id, Vec2 position, Vec2 velocity) const {
        const Vec2 heading = unit(velocity, {1, 0});
        return {position, velocity, heading, heading, id, id < groupOf_.size() ? groupOf_[id] : targetGroup_};
    }

    /// Where the truth has them, or else where the first follower that sees each takes it to be.
    void placeTargets(Tick tick, std::span<const Decided> decided, std::map<AgentId, Body>& bodies) {
        for (const RecordedTrack& track : truth_ ? std::span(truth_->tracks) : std::span<RecordedTrack>()) {
            if (const auto place = track.at(tick - first_)) {
                const AgentId own = info_.names.find(track.id);
                const AgentId id = own < groupOf_.size() && info_.groups[groupOf_[own]].kind == Kind::Target
                                       ? own
                                       : targetNamed("T" + track.id);
                bodies[id] = targetAt(id, *place, *place - track.at(tick - first_ - 1).value_or(*place));
            }
        }
        for (const Decided& each : truth_ ? std::span<const Decided>() : decided) {
            for (const Observation& target : each.outputs.targets) {
                if (target.id != nobody) {
                    const AgentId id = truths_[target.id] =
                        isTrack(target.id) ? targetNamed(Names().of(target.id)) : target.id;
                    bodies.try_emplace(id, targetAt(id, target.position, target.velocity));
                }
            }
        }
    }

    void addSightings(const Decided& decided, std::map<AgentId, Body>& bodies, Frame& frame) {
        Body& follower = bodies[decided.onboard->id()];
        const Group& group = decided.onboard->group();
        const AgentId followed = decided.outputs.decision.follow;
        follower.following = !truth_ && truths_.contains(followed) ? truths_[followed]
                             : bodies.contains(followed)           ? followed
                                                                   : nobody;
        double nearest = group.matchRadius.value_or(group.abilities.senseRadius / 4);
        std::vector<AgentId> inView;
        for (const auto& [id, target] : bodies) {
            if (target.kind != Kind::Target) {
                continue;
            }
            const auto isIt = [this, wanted = id](const Observation& seen) {
                return seen.id != nobody && truths_[seen.id] == wanted;
            };
            if (truth_ ? isInView(target.position, follower, group.abilities, info_.world)
                       : std::ranges::any_of(decided.outputs.targets, isIt)) {
                inView.push_back(id);
            }
            if (const auto& named = decided.outputs.named;
                truth_ && named && length(*named - target.position) <= nearest) {
                nearest = length(*named - target.position);
                follower.following = truths_[followed] = id;
            }
        }
        for (const AgentId target : inView) {
            frame.sightings.push_back({follower.id, target, target == follower.following});
        }
        ++frame.followers;
        frame.followerDistance += length(follower.velocity);
    }

    static bool isInView(Vec2 place, const Body& seer, const Abilities& abilities, const World& world) {
        const Vec2 offset = world.offset(seer.position, place);
        return length(offset) <= abilities.senseRadius &&
               2 * std::abs(angleBetween(seer.facing, offset)) <= abilities.senseAngle &&
               !world.firstObstacle(seer.position, offset);
    }

    void nameTruly(Account& account) const {
        const auto truthOf = [&](AgentId id) {
            return truths_.contains(id) ? truths_.at(id) : id < info_.names.size() ? id : nobody;
        };
        std::erase_if(account.reasons, [&](Reason& reason) {
            reason.message = noMessage;
            return reason.target != nobody && (reason.target = truthOf(reason.target)) == nobody;
        });
        std::ranges::for_each(account.shapes, [&](Shape& shape) {
            shape.agent = shape.agent != nobody ? truthOf(shape.agent) : nobody;
        });
    }

    void addBodiesAndCovers(const std::map<AgentId, Body>& bodies, Frame& frame) const {
        std::vector<Body> rows;
        for (const auto& [id, body] : bodies) {
            rows.push_back(body);
            if (body.kind == Kind::Target) {
                Cover& cover = frame.covers.emplace_back(Cover{id, info_.groups[body.group].k});
                for (const Sighting& sighting : frame.sightings) {
                    cover.watching += sighting.target == id ? 1 : 0;
                    cover.covering += sighting.target == id && sighting.covers ? 1 : 0;
                }
            }
        }
        frame.bodies.assign(std::move(rows));
    }

    MessageTypeId typeOf(const Message& message) {
        const auto place =
            std::ranges::find(info_.messageTypes, message.type->name) - info_.messageTypes.begin();
        if (place == std::ssize(info_.messageTypes)) {
            info_.messageLooks[info_.messageTypes.emplace_back(message.type->name)] = message.type->look;
            ++info_.revision;
            tallies_.emplace_back();
        }
        return static_cast<MessageTypeId>(place);
    }

    void addTraffic(std::span<const Letter> letters, Frame& frame) {
        for (const Letter& letter : letters) {
            const Message message = letter.message();
            const MessageTypeId type = typeOf(message);
            const auto bytes = static_cast<std::uint32_t>(message.bytes());
            const MessageId id = nextId_++;
            const auto payload = itemsOf<char>(message.payload);
            const auto answered =
                message.answers == noMessage ? ids_.end() : ids_.find({message.to, message.answers});
            const AgentId to = message.to < info_.names.size() ? message.to : nobody;
            frame.traffic.sent.push_back({id,
                                          answered != ids_.end() ? answered->second : noMessage,
                                          message.sent,
                                          type,
                                          message.from,
                                          to,
                                          bytes,
                                          message.type->toJson,
                                          {payload.begin(), payload.end()}});
            ids_[{message.from, message.id}] = id;
            ++tallies_[type].sent;
            tallies_[type].bytes += letter.refusal ? 0 : bytes;
            frame.bytesSent += letter.refusal ? 0 : bytes;
            settle(letter, {id, message.sent, type, message.from, to, Outcome::InFlight, bytes});
        }
    }

    /// A copy that a running node never read was lost.
    void settle(const Letter& letter, const Settlement& common) {
        const Message message = letter.message();
        bool any = false;
        const auto add = [&](std::vector<Settlement>& rows, AgentId to, Outcome outcome) {
            Settlement& row = rows.emplace_back(common);
            std::tie(row.to, row.outcome) = std::pair(to, outcome);
            ++tallies_[row.type][outcome];
            any = true;
        };
        if (letter.refusal) {
            add(settling_[message.sent], common.to, *letter.refusal);
            return;
        }
        for (const Replay& replay : replays_) {
            const Body& body = replay.onboard().body();
            if (body.id == message.from ||
                (message.to == nobody ? body.kind != message.audience : body.id != message.to)) {
                continue;
            }
            if (const auto read = replay.tickOfReading(message)) {
                add(settling_[*read], body.id, Outcome::Delivered);
            } else if (replay.listensAfter(message.sent) || message.to != nobody) {
                add(settling_[message.sent], body.id,
                    replay.listensAfter(message.sent) ? Outcome::Lost : Outcome::Gone);
            }
        }
        if (!any) {
            add(message.to == nobody ? settling_[message.sent] : unknown_, common.to,
                message.to == nobody ? Outcome::Unheard : Outcome::InFlight);
        }
    }

    std::list<Replay>& replays_;
    Tick first_;
    std::optional<TrackSet> truth_;
    RunInfo info_;
    std::shared_ptr<const RunInfo> shared_;
    /// By the id of an agent that the scenario starts with.
    std::vector<GroupId> groupOf_;
    GroupId targetGroup_ = 0;
    /// By the id that followers have for a target, the one that it has here.
    std::map<AgentId, AgentId> truths_;
    MessageId nextId_ = 0;
    /// By sender and number, a message's id here.
    std::map<std::pair<AgentId, MessageId>, MessageId> ids_;
    std::map<Tick, std::vector<Settlement>> settling_;
    std::vector<Settlement> unknown_;
    std::vector<Tally> tallies_;
};

/// Its times are the nodes': seconds since 1970, or since the body's tick 0.
TrackSet truthOf(const std::string& given, const Scenario& scenario, std::int64_t firstTick) {
    const double tickSeconds = scenario.settings().secondsPerTick();
    Json keys = given.starts_with('{') ? objectFrom(given) : Json{{"file", given}};
    keys["file"] = std::filesystem::absolute(keys.value("file", "")).string();
    keys.emplace("time_per_tick", tickSeconds);
    keys.emplace("start", static_cast<double>(firstTick) * tickSeconds);
    Json document = scenario.written();
    document["targets"] = Json::array({{{"tracks", keys}}});
    document.erase("events");
    const Scenario with = scenario.withDocument(document);
    return *with.tracks(with.resolved()["targets"][0]["tracks"]);
}

} // namespace

Json assemble(const AssemblyRequest& request, const Catalogue& catalogue, Monitor& monitor) {
    const Scenario scenario = openScenario(request, catalogue, monitor);
    requireReplaceable(request.recording, OutputKind::Recording, inputs(scenario.files()));
    std::list<Replay> replays;
    std::set<std::string> names;
    for (const std::filesystem::path& path : request.logs) {
        const LogHead& head = replays.emplace_back(path, scenario).head();
        if (!names.insert(head.name).second || head.epoch != replays.front().head().epoch) {
            throw InputError(Problem{.source = path.string(),
                                     .text = "is of the same agent as another log, or of another time"});
        }
    }
    replays.sort(
        [](const Replay& one, const Replay& other) { return one.onboard().id() < other.onboard().id(); });
    const auto nextTick = [&] {
        return std::ranges::min_element(
                   replays, {},
                   [](const Replay& replay) { return replay.nextTick().value_or(limits::ticks); })
            ->nextTick();
    };
    const Tick first = nextTick().value_or(0);
    Assembler assembler(
        scenario, replays, first,
        request.truth ? std::optional(truthOf(*request.truth, scenario, replays.front().head().epoch + first))
                      : std::nullopt);

    Provenance provenance = Provenance::of(scenario);
    provenance.title += request.truth ? " (from logs)" : " (from logs, with estimated targets)";
    recording::Writer writer(request.recording, provenance);
    CoverageMeter coverage;
    Tick tick = first;
    for (; nextTick(); ++tick) {
        constexpr Tick longestSilence = 100'000;
        if (nextTick() > tick + longestSilence) {
            throw InputError(fmt::format("no log has the {} after {}, so they are not of one run",
                                         counted(longestSilence, "tick"), tick));
        }
        Frame frame = assembler.frameAt(tick);
        coverage.observe(frame);
        writer.add(frame);
    }
    Json result{{"seed", replays.front().head().seed}, {"ticks", tick - first}, {"first_tick", first}};
    result.update(measuredJson(coverage.metrics(), coverage, assembler.tallies(), assembler.info()));
    if (!request.truth) {
        result["warnings"] = Json::array({estimatedTargets});
        monitor.warn(estimatedTargets);
    }
    provenance.plannedTicks = tick;
    const Ending ending{jsonText(result), "", assembler.unsettled()};
    writer.finish(provenance, &ending);
    writer.publish();
    return result;
}

} // namespace antenna::node
