#pragma once

#include "agents/catalogue.hpp"
#include "tests/support/runs.hpp"

#include <nlohmann/json.hpp>

namespace antenna::test {

/// Stands still, and on every tick sends `messages` of `bytes` each: to all, or to the agent with the id
/// `to`.
struct Talker {
    struct Settings {
        int bytes = 16;
        int messages = 1;
        std::optional<int> to;

        void declare(Declaration& keys) {
            keys.add("bytes", bytes, "");
            keys.add("messages", messages, "");
            keys.add("to", to, "");
        }
    };
    static inline const MessageType talk{"talk"};

    Decision decide(const Settings& settings, Situation& me) {
        const auto order = [](const Message* message) {
            return std::tuple(message->sent, message->from, message->id);
        };
        if (!std::ranges::is_sorted(me.inbox, {}, order)) {
            throw std::logic_error("an inbox is out of order");
        }
        const std::vector<std::byte> payload(static_cast<std::size_t>(settings.bytes) - Message::headerBytes);
        for (int i = 0; i < settings.messages; ++i) {
            if (settings.to) {
                me.radio.send(talk, static_cast<AgentId>(*settings.to), payload);
            } else {
                me.radio.broadcast(talk, Kind::Follower, payload);
            }
        }
        return {};
    }
};

inline Scenario withTalkers(const Json& document) {
    static const Catalogue talking = [] {
        Catalogue all = builtInCatalogue();
        all.add(followerStrategy<Talker>("talker", ""));
        return all;
    }();
    return Scenario::parse(document.dump(), talking);
}

/// A group of one at (x, 500), with a radius of 100.
inline Json talkerAt(double x, Json keys = Json::object()) {
    keys["type"] = "talker";
    return {{"position", {x, 500}}, {"comm_radius", 100}, {"strategy", keys}};
}

inline Json listenerAt(double x) {
    return talkerAt(x, {{"messages", 0}});
}

inline Json radioScene(const char* network, int ticks, std::vector<Json> followers) {
    return {{"ticks", ticks}, {"network", Json::parse(network)}, {"followers", followers}};
}

/// The totals of the talkers' messages.
inline Json talkIn(const Json& document) {
    return resultOf(withTalkers(document))["messages"]["talk"];
}

} // namespace antenna::test
