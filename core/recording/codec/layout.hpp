#pragma once

#include "core/history/timeline.hpp"
#include "core/recording/codec/checks.hpp"

// The stored fields of each struct, in order, for packing and unpacking alike. This is the file format:
// any change here needs a new format version, and the old layout must stay readable.
namespace antenna::codec {

void layout(auto& archive, Vec2& it) {
    archive(it.x, it.y);
}

void layout(auto& archive, Box& it) {
    archive(it.low, it.high);
}

void layout(auto& archive, Obstacle& it) {
    archive(it.shape, it.bounds);
    if (it.shape == Obstacle::Shape::Polygon) {
        Rings rings = it.rings();
        archive(rings);
        if (!it.sides) {
            checkRings(rings);
            it = Obstacle::polygon(std::move(rings));
        }
    }
}

void layout(auto& archive, Radius& it) {
    archive(it.name, it.length, it.angle);
}

void layout(auto& archive, Group& it) {
    archive(it.kind, it.stem, it.k);
    archive(it.abilities.speed, it.abilities.senseRadius, it.abilities.senseAngle, it.abilities.commRadius,
            it.abilities.maxTurn);
    archive(it.look.glyph, it.look.colour, it.look.size, it.look.radii);
    if (archive.format >= 3) {
        archive(it.abilities.radius, it.abilities.drive);
    }
}

void layout(auto& archive, Names::Series& it) {
    archive(it.count, it.stem, it.numbered);
}

void layout(auto& archive, Gauge& it) {
    archive(it.name, it.plot, it.colour);
}

void layout(auto& archive, MessageLook& it) {
    archive(it.help, it.colour, it.claimed);
}

void layout(auto& archive, Body& it) {
    archive(it.position, it.velocity, it.heading, it.facing, it.id, it.group, it.number, it.following,
            it.kind, it.active);
    if (archive.format >= 3) {
        archive(it.charge);
    }
}

void layout(auto& archive, Cover& it) {
    archive(it.target, it.k, it.covering, it.watching);
}

void layout(auto& archive, Sighting& it) {
    archive(it.follower, it.target, it.covers);
}

void layout(auto& archive, Appearance& it) {
    archive(it.agent, it.colour, it.size, it.hit, it.laden);
}

void layout(auto& archive, Field& it) {
    archive(it.name, it.colour, it.bounds, it.columns, it.rows, it.values);
}

void layout(auto& archive, Shape& it) {
    archive(it.type, it.points, it.radius, it.colour, it.label, it.agent);
}

void layout(auto& archive, Scenery& it) {
    archive(it.appearances, it.fields, it.shapes);
}

void layout(auto& archive, Entry& it) {
    archive(it.label, it.value, it.lit, it.children);
}

void layout(auto& archive, Reason& it) {
    archive(it.target, it.cause, it.text, it.tick, it.message);
}

void layout(auto& archive, Account& it) {
    archive(it.agent, it.entries, it.shapes, it.reasons);
}

/// All but its bodies and its traffic.
void layoutRest(auto& archive, Frame& it) {
    archive(it.covers, it.sightings, it.followerDistance, it.readings, it.digest, it.scenery, it.accounts);
    if (archive.format >= 2) {
        archive(it.followers, it.bytesSent);
    }
}

/// Ids and ticks are stored relative to those of the message before.
void layoutAfter(auto& archive, SentMessage& it, const SentMessage& before) {
    archive.relative(it.id, before.id);
    archive.relative(it.sent, before.sent);
    archive(it.answers, it.type, it.from, it.to, it.bytes);
}

void layoutAfter(auto& archive, Settlement& it, const Settlement& before) {
    archive.relative(it.message, before.message);
    archive.relative(it.sent, before.sent);
    archive(it.type, it.from, it.to, it.outcome);
    if (archive.format >= 2) {
        archive.relative(it.bytes, before.bytes);
        if (it.outcome == Outcome::Collided) {
            archive.relative(it.collidedWith, it.message);
        }
    }
}

void layout(auto& archive, TickRange& it) {
    archive(it.first, it.last);
}

void layout(auto& archive, TimelineRow::Departure& it) {
    archive(it.tick, it.leaver);
}

void layout(auto& archive, TimelineRow& it) {
    archive(it.present, it.gaps, it.handoffs);
}

void layout(auto& archive, Timeline::Moment& it) {
    archive(it.counts.pairs, it.counts.covered, it.counts.exact, it.counts.anyCovering, it.counts.observed,
            it.counts.anyWatching, it.counts.fill, it.messagesSent);
    if (archive.format >= 2) {
        archive(it.followers, it.bytesSent);
        constexpr std::size_t outcomesOfFormatTwo = 10;
        for (std::uint32_t& count :
             std::span(it.outcomes).first(archive.format == 2 ? outcomesOfFormatTwo : it.outcomes.size())) {
            archive(count);
        }
    }
}

void layout(auto& archive, Timeline& it) {
    archive(it.first, it.moments, it.readings, it.rows, it.broadcast, it.longestDelay);
}

} // namespace antenna::codec
