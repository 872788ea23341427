#pragma once

#include "core/scenario/scenario.hpp"
#include "node/letter.hpp"

#include <array>
#include <filesystem>
#include <functional>
#include <map>
#include <set>

// docs/nodes.md gives the layout.
namespace antenna::node {

/// Why a datagram was dropped.
enum class Drop : std::uint8_t { Forged, OtherFormat, OtherScenario, Malformed, Stale, Repeated, Overflow };

/// What team-mates' scenarios must agree on: all but its title, seed, length and events, and the followers'
/// strategies.
std::string digestOf(const Scenario& scenario);

/// Puts a team's tag on a message, and checks it.
class Seal {
public:
    static constexpr std::uint8_t format = 1;
    static constexpr std::size_t tagBytes = 16;

    /// Throws InputError for a key that is too short to be a secret. With none, anyone can make the tag.
    Seal(const std::optional<std::filesystem::path>& key, std::string_view scenarioDigest);

    Bytes sealed(Bytes message) const;
    /// Nothing if it is sound.
    std::optional<Drop> faultOf(Payload datagram) const;
    static Payload messageOf(Payload datagram) { return datagram.first(datagram.size() - tagBytes); }

private:
    static constexpr std::size_t codeBytes = 12;

    std::array<unsigned char, 16> codeOf(Payload bytes) const;

    std::array<unsigned char, 32> key_{};
    std::array<std::byte, tagBytes - codeBytes> team_{};
};

/// Keeps, until they are due, those of the datagrams that come to one agent which it should read.
class Mailbox {
public:
    struct Owner {
        AgentId id = nobody;
        Kind kind = Kind::Follower;
        const Names& names;
        double tickSeconds = 0;
    };

    /// A datagram is stale if its tick is more than two seconds, and two ticks, from the present.
    static Tick windowOf(double tickSeconds) { return static_cast<Tick>(std::max(2 / tickSeconds, 2.0)); }

    /// It is given each team-mate's mismatch once.
    Mailbox(const Seal& seal, const Owner& owner, std::function<void(const std::string&)> report)
        : seal_(seal), owner_(owner), window_(windowOf(owner.tickSeconds)), report_(std::move(report)) {}

    void take(Payload datagram, Tick now);
    /// The messages that were sent before this tick, by tick, sender and arrival.
    std::vector<Bytes> due(Tick now);
    /// As in "3 forged, 1 stale". Empty if it has dropped none.
    std::string drops() const;

private:
    std::optional<Drop> admit(Payload datagram, Tick now);
    void reportOnce(Drop drop, AgentId sender, const std::string& text);

    const Seal& seal_;
    Owner owner_;
    Tick window_;
    std::function<void(const std::string&)> report_;
    LetterCodec codec_;
    /// It cannot know what it had read before it started.
    std::optional<Tick> earliest_;
    std::set<std::tuple<Tick, AgentId, MessageId>> known_;
    std::multimap<std::pair<Tick, AgentId>, Bytes> waiting_;
    std::size_t waitingBytes_ = 0;
    std::set<std::pair<Drop, AgentId>> reported_;
    std::array<std::uint64_t, 7> drops_{};
};

} // namespace antenna::node
