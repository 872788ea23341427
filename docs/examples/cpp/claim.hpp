#pragma once

#include <agents/catalogue.hpp>
#include <core/space/forms.hpp>

/// Follows the nearest target that nearer team-mates have not already filled.
class Claim {
public:
    struct Settings {
        double turn = 15;
        antenna::Vec2 aside;

        void declare(antenna::Declaration& keys) {
            keys.add("turn", turn, "The most that it turns in a tick while it searches.").between(0, 180);
            keys.add("aside", aside, "Where it stands, seen from its target.");
        }
    };

    antenna::Decision decide(const Settings& settings, antenna::Situation& me) {
        const antenna::Observation* chosen = nullptr;
        Bid best;
        for (const antenna::Observation& target : me.senses.targets()) {
            const Bid mine{target.id, static_cast<float>(length(me.offsetTo(target.position)))};
            if (nearerClaims(me.inbox, mine) < target.k &&
                (chosen == nullptr || mine.distance < best.distance)) {
                chosen = &target;
                best = mine;
            }
        }
        if (chosen == nullptr) {
            return {.move = rotated(me.self.heading, me.random.uniform(-settings.turn, settings.turn)) *
                            me.abilities.speed};
        }
        me.radio.broadcast(claim, antenna::Kind::Follower, std::as_bytes(std::span(&best, 1)));
        return {.move = me.offsetTo(chosen->position) + settings.aside, .follow = chosen->id};
    }

private:
    struct Bid {
        antenna::AgentId target = antenna::nobody;
        float distance = 0;
    };

    static int nearerClaims(antenna::Inbox inbox, const Bid& mine) {
        int count = 0;
        for (const antenna::Message* message : inbox) {
            if (message->is(claim)) {
                const Bid& theirs = antenna::itemsOf<Bid>(message->payload).front();
                count += theirs.target == mine.target && theirs.distance < mine.distance ? 1 : 0;
            }
        }
        return count;
    }

    /// How logs and the window show a claim.
    static std::string claimJson(antenna::Payload payload, const antenna::Names& /*names*/) {
        return "{\"target\":" + std::to_string(antenna::itemsOf<Bid>(payload).front().target) + "}";
    }

    inline static const antenna::MessageType claim{"claim", claimJson};
};

inline antenna::Catalogue catalogueWithClaim() {
    antenna::Catalogue catalogue = antenna::builtInCatalogue();
    catalogue.add(antenna::followerStrategy<Claim>("claim", "Follows the nearest target that has room."));
    return catalogue;
}
