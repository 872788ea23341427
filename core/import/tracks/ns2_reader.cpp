#include "core/base/csv.hpp"
#include "core/base/text.hpp"
#include "core/base/types.hpp"
#include "core/import/tracks/raw_tracks.hpp"

#include <fmt/core.h>

#include <map>
#include <utility>

namespace antenna {
namespace {

struct Ns2Command {
    /// At one time they apply in this order, so that a node leaves from where it has jumped to.
    enum class Type { SetX, SetY, SetZ, SetDestination };

    Type type = Type::SetX;
    std::uint32_t line = 0;
    double time = 0;
    /// A `set` has its value in both.
    Vec2 place;
    double speed = 0;
    /// Of a destination in three dimensions.
    std::optional<double> height;

    Vec2 appliedTo(Vec2 p) const {
        return {type == Type::SetX ? place.x : p.x, type == Type::SetY ? place.y : p.y};
    }
};

struct Ns2Node {
    RecordedTrack::Sample start;
    double height = 0;
    std::vector<Ns2Command> commands;
};

/// Takes one line apart, word by word.
class Ns2Line {
public:
    explicit Ns2Line(const TextLine& line)
        : line_(line), rest_(trimmed(line.text.substr(0, line.text.find('#')))) {
        rest_.remove_suffix(rest_.ends_with(';') ? 1 : 0);
    }

    /// Returns whether the line was about a node.
    bool readInto(std::map<std::uint64_t, Ns2Node>& nodes) {
        std::string_view word = next();
        std::optional<double> time;
        if (word == "$ns_" || word == "$ns") {
            expect(next() == "at");
            time = number();
            rest_ = trimmed(rest_);
            expect(rest_.size() >= 2 && ((rest_.front() == '"' && rest_.back() == '"') ||
                                         (rest_.front() == '{' && rest_.back() == '}')));
            rest_ = rest_.substr(1, rest_.size() - 2);
            word = next();
        }
        word.remove_prefix(word.starts_with('\\') ? 1 : 0);
        if (word == "$god_" || (word == "set" && next() == "god_")) {
            return false;
        }
        constexpr std::string_view nodePrefix = "$node_(";
        expect(word.starts_with(nodePrefix) && word.ends_with(')'));
        const auto id = parseUnsigned(word.substr(nodePrefix.size(), word.size() - nodePrefix.size() - 1));
        expect(id.has_value());
        Ns2Command command = readCommand();
        expect(next().empty() && (time || command.type != Ns2Command::Type::SetDestination));

        Ns2Node& node = nodes[*id];
        checkTrackCount(nodes.size(), line_.number);
        if (!time) {
            node.start = {0, command.appliedTo(node.start.position), command.line};
            node.height = command.type == Ns2Command::Type::SetZ ? command.place.x : node.height;
        } else if (command.type != Ns2Command::Type::SetZ) {
            command.time = *time;
            node.commands.push_back(command);
        }
        return true;
    }

private:
    Ns2Command readCommand() {
        using Type = Ns2Command::Type;
        Ns2Command command{.type = Type::SetDestination, .line = static_cast<std::uint32_t>(line_.number)};
        if (const std::string_view verb = next(); verb == "setdest") {
            command.place = {length(), length()};
            command.speed = length();
            if (!trimmed(rest_).empty()) {
                command.height = std::exchange(command.speed, length());
            }
            if (command.speed < 0) {
                throw trackError(line_.number, "the speed is below 0");
            }
        } else {
            const std::string_view axis = next();
            expect(verb == "set" && (axis == "X_" || axis == "Y_" || axis == "Z_"));
            command.type = axis == "X_" ? Type::SetX : axis == "Y_" ? Type::SetY : Type::SetZ;
            command.place.x = command.place.y = length();
        }
        return command;
    }

    std::string_view next() { return takeWord(rest_); }

    double number() {
        const std::string_view word = next();
        expect(!word.empty());
        const auto value = parseNumber(word);
        if (!value) {
            throw trackError(line_.number, inQuotes(word) + " is not a number");
        }
        return *value;
    }

    double length() {
        const double value = number();
        if (std::abs(value) > limits::length) {
            throw trackError(line_.number,
                             fmt::format("{} is too large: a length or speed may be at most 10^9", value));
        }
        return value;
    }

    void expect(bool met) const {
        if (!met) {
            throw trackError(
                line_.number,
                fmt::format(
                    R"ns2(cannot read {}; expected $node_(I) set X_ V, or $ns_ at T "$node_(I) setdest X Y SPEED")ns2",
                    inQuotes(trimmed(line_.text))));
        }
    }

    TextLine line_;
    std::string_view rest_;
};

std::vector<RecordedTrack::Sample> ns2Path(Ns2Node node, bool transient) {
    std::sort(node.commands.begin(), node.commands.end(), [](const Ns2Command& a, const Ns2Command& b) {
        return std::tie(a.time, a.type, a.line) < std::tie(b.time, b.type, b.line);
    });
    std::vector path{node.start};
    path[0].time =
        node.commands.empty() || (node.commands[0].time > 0 && !transient) ? 0 : node.commands[0].time;
    // Heights are dropped, but a climb takes its share of the speed.
    double climb = 0;
    for (const Ns2Command& command : node.commands) {
        // Only an arrival can lie ahead, and this command cuts that leg short.
        if (const RecordedTrack::Sample last = path.back(); last.time > command.time) {
            const RecordedTrack::Sample& from = path[path.size() - 2];
            const double part = (command.time - from.time) / (last.time - from.time);
            path.back() = {command.time, from.position + (last.position - from.position) * part, last.line};
            node.height -= climb * (1 - part);
        } else if (last.time < command.time) {
            path.push_back({command.time, last.position, command.line});
        }
        const Vec2 here = path.back().position;
        if (command.type != Ns2Command::Type::SetDestination) {
            path.push_back({command.time, command.appliedTo(here), command.line});
        } else if (command.speed > 0) {
            climb = command.height.value_or(node.height) - node.height;
            node.height += climb;
            const double arrival =
                command.time + std::sqrt(squaredLength(command.place - here) + climb * climb) / command.speed;
            if (std::isfinite(arrival)) {
                path.push_back({arrival, command.place, command.line});
            }
        }
    }
    return path;
}

} // namespace

RawTracks readNs2(std::string_view text, std::optional<bool> transient) {
    RawTracks raw{.file = {.layout = "ns2"}, .fromZero = true};
    std::map<std::uint64_t, Ns2Node> nodes;
    LineReader lines(text);
    for (TextLine line; lines.nextContent(line);) {
        raw.file.rows += Ns2Line(line).readInto(nodes) ? 1 : 0;
    }
    for (auto& [id, node] : nodes) {
        // SUMO brings a vehicle in by sending it to where it is.
        if (const auto first = std::ranges::min_element(node.commands, {}, &Ns2Command::time);
            !transient.has_value() && first != node.commands.end() && first->time > 0 &&
            first->place == node.start.position) {
            throw trackError(
                first->line,
                fmt::format(
                    R"(node {} is first sent to where it is, at time {}; if it enters only then, as SUMO's vehicles do, set "transient": true; if it waits there, set "transient": false)",
                    id, first->time));
        }
        const bool throughout = transient != true || node.commands.empty();
        raw.tracks.push_back({std::to_string(id), ns2Path(std::move(node), transient == true), throughout});
    }
    return raw;
}

} // namespace antenna
