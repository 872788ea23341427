#pragma once

#include "core/base/declaration.hpp"
#include "core/base/error.hpp"
#include "core/base/names.hpp"
#include "core/space/world.hpp"
#include "core/strategy/account.hpp"
#include "core/strategy/situation.hpp"
#include <map>

namespace antenna {

/// Makes items[i] what was items[order[i]], and drops those that `order` leaves out.
template <class Item>
void reorder(std::vector<Item>& items, std::span<const std::uint32_t> order) {
    std::vector<Item> moved;
    moved.reserve(order.size());
    for (const std::uint32_t index : order) {
        moved.push_back(std::move(items[index]));
    }
    items = std::move(moved);
}

/// Sets a row of settings, or adds it as the next.
template <class Settings>
void setRow(std::vector<Settings>& rows, std::size_t row, const Json& checked) {
    rows.resize(std::max(rows.size(), row + 1));
    rows[row] = settingsFrom<Settings>(checked);
}

/// What a strategy may consult while it gives its account.
struct Telling {
    Tick tick;
    const Body& self;
    const Abilities& abilities;
    const World& world;
    const Names& names;
};

/// What a strategy may consult as its agent enters the world.
struct Entrance {
    const Abilities& abilities;
    const World& world;
    /// Whether the scenario gave a position or a region.
    bool placed;
    Random random;
};

/// The agents that run one strategy class, side by side in memory.
class Team {
public:
    virtual ~Team() = default;
    virtual void configure(std::size_t row, const Json& settings) = 0;
    virtual void admit(std::size_t row, Body& body, Entrance& entrance) = 0;
    virtual void rearrange(std::span<const std::uint32_t> order) = 0;
    virtual void decide(std::size_t member, std::size_t row, Situation& situation, Decision& decision) = 0;
    virtual void account(std::size_t member, std::size_t row, const Telling& telling,
                         Account& account) const = 0;
};

/// A strategy, or a motion, is a class with one object for each agent:
///
///     struct Settings;  // see Declaration
///     Decision decide(const Settings&, Situation&);
///     void account(const Settings&, const Telling&, Account&) const;  // optional
///     void enter(const Settings&, Body&, Entrance&);                  // optional; for motions
template <class Strategy>
class TeamOf final : public Team {
public:
    void configure(std::size_t row, const Json& settings) override { setRow(rows_, row, settings); }

    void admit(std::size_t row, Body& body, Entrance& entrance) override {
        agents_.emplace_back();
        if constexpr (requires { &Strategy::enter; }) {
            agents_.back().enter(rows_[row], body, entrance);
        }
    }

    void rearrange(std::span<const std::uint32_t> order) override { reorder(agents_, order); }

    void decide(std::size_t member, std::size_t row, Situation& situation, Decision& decision) override {
        decision = agents_[member].decide(rows_[row], situation);
    }

    void account(std::size_t member, std::size_t row, const Telling& telling,
                 Account& account) const override {
        if constexpr (requires { &Strategy::account; }) {
            agents_[member].account(rows_[row], telling, account);
        }
    }

private:
    std::vector<typename Strategy::Settings> rows_;
    std::vector<Strategy> agents_;
};

/// Collects what is wrong with values that are each legal alone. Keys are relative to the object under
/// review.
struct Review {
    const World& world;
    /// The network's, in ticks.
    int latency;
    std::string path;
    std::vector<Problem>& errors;
    std::vector<Problem>& warnings;

    void error(std::string_view key, std::string text) const;
    void warn(std::string_view key, std::string text) const;
    /// An error, and false, unless the box is in the world.
    bool requireInside(std::string_view key, const Box& box) const;
    /// An error unless the point is in the world and in no obstacle.
    void requireOpen(std::string_view key, Vec2 point) const;
    Review inside(std::string_view key) const;
};

class Population;
class WorldState;

namespace families {
inline constexpr std::string_view followerStrategy = "follower strategy";
inline constexpr std::string_view targetStrategy = "target strategy";
inline constexpr std::string_view motion = "motion";
} // namespace families

/// Something that a scenario can name as a `type`.
struct Behaviour {
    std::string family;
    std::string name;
    std::string help;
    ParameterTable parameters;
    /// It has one of these two: its agents each decide alone, or it finds or makes their population itself.
    std::function<std::unique_ptr<Team>()> makeTeam;
    std::function<Population&(WorldState&)> population;
    /// Optional.
    std::function<void(const Json& settings, const Review&)> review;
    /// Optional: its keys in a scenario that is fitted to a bare map or track file.
    std::function<Json(double senseRadius)> fitted;
    /// What a follower strategy makes of an anonymous sensor: it takes the tracker's targets; it also gossips
    /// them, so the tracker need not; it cannot work; or it sees the truth anyway.
    enum class Nameless : std::uint8_t { Tracked, Gossiped, Refused, Ignored } nameless = Nameless::Tracked;
    /// Whether another process decides, and so has the tracker too.
    bool elsewhere = false;
    /// If not, its code can change while Antenna's release stays the same.
    bool builtIn = false;

    /// The Python source that archives keep of it.
    struct Code {
        /// By file name.
        std::map<std::string, std::string> files;
        /// Whether that is one file, named after the behaviour, which `python3 -m antenna` can serve.
        bool isClass = false;
    } code = {};
};

/// The `review` of a settings struct, which may have `void review(const Review&) const`.
template <class Settings>
std::function<void(const Json&, const Review&)> reviewOf() {
    if constexpr (requires { &Settings::review; }) {
        return
            [](const Json& checked, const Review& review) { settingsFrom<Settings>(checked).review(review); };
    }
    return nullptr;
}

/// The catalogue's entry for a class of the shape that TeamOf describes.
template <class Strategy>
Behaviour behaviourOf(std::string_view family, std::string_view name, std::string_view help) {
    using Settings = typename Strategy::Settings;
    return {.family = std::string(family),
            .name = std::string(name),
            .help = std::string(help),
            .parameters = tableOf<Settings>(),
            .makeTeam = [] { return std::make_unique<TeamOf<Strategy>>(); },
            .review = reviewOf<Settings>()};
}

template <class Strategy>
Behaviour followerStrategy(std::string_view name, std::string_view help) {
    return behaviourOf<Strategy>(families::followerStrategy, name, help);
}

} // namespace antenna
