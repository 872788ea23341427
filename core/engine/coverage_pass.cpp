#include "core/engine/coverage_pass.hpp"

#include "core/base/hash.hpp"
#include "core/engine/movement.hpp"
#include "core/engine/robots.hpp"

namespace antenna {

void CoveragePass::take(Frame& frame, const Turn& turn, const TargetsInSight& inSight) {
    shares_.resize(Workers::chunksIn(frame.bodies.size()));
    turn.workers.forEachChunk(frame.bodies.size(), [&](const Chunk& chunk) {
        takeShare(frame, turn, chunk, inSight, shares_[chunk.index]);
    });

    frame.covers.clear();
    frame.sightings.clear();
    frame.followerDistance = 0;
    for (const Share& share : shares_) {
        frame.covers.insert(frame.covers.end(), share.covers.begin(), share.covers.end());
        turn.state.memory().reserve(frame.sightings, frame.sightings.size() + share.sightings.size(),
                                    "what a crowd senses");
        frame.sightings.insert(frame.sightings.end(), share.sightings.begin(), share.sightings.end());
        frame.followerDistance += share.followerDistance;
        frame.digest += share.digest;
        heldUp_ += share.heldUp;
    }
    for (std::uint32_t place = 0; place < frame.covers.size(); ++place) {
        const AgentId target = frame.covers[place].target;
        coverOf_.resize(std::max<std::size_t>(coverOf_.size(), target + 1));
        coverOf_[target] = place;
    }
    for (const Sighting& sighting : frame.sightings) {
        Cover& cover = frame.covers[coverOf_[sighting.target]];
        ++cover.watching;
        cover.covering += sighting.covers ? 1 : 0;
    }
    for (const auto [target, k, covering, watching] : frame.covers) {
        frame.digest += mixed(mixed(mixed(target, bitsOf(k)), bitsOf(covering)), bitsOf(watching));
    }
    frame.followers = static_cast<std::uint32_t>(turn.neighbourhood.slotsOf(Kind::Follower).size());
    followerTicks_ += frame.followers;
}

void CoveragePass::takeShare(Frame& frame, const Turn& turn, const Chunk& chunk,
                             const TargetsInSight& inSight, Share& share) {
    share.sightings.clear();
    share.covers.clear();
    share.heldUp = 0;
    double distance = 0;
    std::uint64_t digest = 0;
    for (std::size_t slot = chunk.begin; slot < chunk.end; ++slot) {
        Body& body = frame.bodies[slot];
        if (body.kind == Kind::Target && body.active) {
            share.covers.push_back({body.id, turn.state.groupOf(body).k});
        } else if (body.kind == Kind::Follower) {
            const Intent& intent = turn.intents[slot];
            body.following = intent.follow < firstTrack ? intent.follow : nobody;
            share.heldUp += body.heldUp ? 1 : 0;
            const Abilities& abilities = turn.state.groupOf(body).abilities;
            distance += isSteered(body.kind, abilities)
                            ? 0
                            : std::min(length(attainable(intent.move, body, abilities)), abilities.speed);
            for (const Slot target : inSight.of(slot)) {
                turn.state.memory().reserve(share.sightings, share.sightings.size() + 1,
                                            "what a crowd senses");
                const AgentId id = frame.bodies[target].id;
                share.sightings.push_back({body.id, id, id == body.following});
            }
        }
        const std::uint64_t who = std::uint64_t{body.id} << 32U | body.following;
        const std::uint64_t where = mixed(mixed(who, bitsOf(body.position.x)), bitsOf(body.position.y));
        digest += mixed(where, bitsOf(body.facing.x + 3 * body.facing.y) + (body.active ? 1 : 0));
    }
    share.followerDistance = distance;
    share.digest = digest;
}

} // namespace antenna
