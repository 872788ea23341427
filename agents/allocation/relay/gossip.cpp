#include "agents/allocation/relay/gossip.hpp"

#include "agents/allocation/relay/news.hpp"
#include "agents/allocation/relay/tuning.hpp"
#include "core/base/maths.hpp"
#include "core/robot/perception.hpp"

#include <numeric>

namespace antenna::relay {
namespace {

/// How far a route strays from where an older one would have led, summed over its discounted moments.
double straying(const Plan& old, const Plan& plan, const World& world) {
    static constexpr PerMoment<double> weights = [] {
        PerMoment<double> all{};
        std::ranges::transform(momentShares, all.begin(),
                               [](double share) { return 1 / (1 + tuning::routeDiscount * share); });
        return all;
    }();
    if (old.planned == plan.planned) {
        constexpr double whole = std::accumulate(weights.begin(), weights.end(), 0.0);
        return whole * world.distance(old.positionAt(plan.stamp, world), plan.position);
    }
    const Vec2 moved = world.offset(old.position, plan.position);
    const PerMoment<Vec2> expected = old.travel(plan.stamp, plan.span);
    const PerMoment<Vec2> planned = plan.travel(plan.stamp, plan.span);
    double miss = 0;
    for (std::size_t moment = 0; moment < moments; ++moment) {
        miss += length(moved + planned[moment] - expected[moment]) * weights[moment];
    }
    return miss;
}

/// How wrong, in sense radii, one who knows only `old` is about a team-mate's route.
float surprise(const Plan& old, const Plan& plan, const Plan& own, const World& world) {
    return static_cast<float>(std::min<double>(
        tuning::newMate, tuning::routeWorth * straying(old, plan, world) / moments / own.radius +
                             (plan.stamp - old.stamp) / own.crossing() * tuning::planAgeing +
                             (old.named != plan.named ? tuning::nameWorth : 0)));
}

/// The share of its own neighbours that are too far from a sender to have heard it too.
float shareThatMissed(const Plan& sender, const Knowledge& knowledge, const Situation& now) {
    const double reach = now.abilities.commRadius * now.abilities.commRadius;
    float neighbours = 1;
    float missed = tuning::strangers;
    for (const Plan& mate : knowledge.mates) {
        if (mate.id != sender.id && now.world.squaredDistance(mate.position, now.self.position) <= reach) {
            ++neighbours;
            missed += now.world.squaredDistance(mate.position, sender.position) > reach ? 1 : 0;
        }
    }
    return missed / neighbours;
}

/// One who has been out of earshot may have missed anything.
void greet(const Plan& sender, Knowledge& knowledge, const Plan& own) {
    const auto known = std::ranges::find(knowledge.mates, sender.id, &Plan::id);
    if (known != knowledge.mates.end() && known->firstHand &&
        sender.stamp - known->stamp < tuning::absence * own.crossing()) {
        return;
    }
    for (Track& track : knowledge.tracks) {
        track.unshared += tuning::greeting;
    }
    for (Plan& mate : knowledge.mates) {
        mate.unshared += tuning::greeting;
    }
}

/// Something that a message could carry beside the sender's plan.
struct Offer {
    double worthAByte = 0;
    Track* track = nullptr;
    Plan* plan = nullptr;
};

} // namespace

void Gossip::listen(Knowledge& knowledge, const Plan& own, const Situation& now) {
    for (const Message* message : now.inbox) {
        const Knowledge* read =
            message->is(newsType) && message->from != own.id ? readNews(*message, now.world) : nullptr;
        if (read == nullptr) {
            continue;
        }
        delay_ = now.tick - message->sent;
        const Knowledge& news = *read;
        greet(news.mates.front(), knowledge, own);
        const float missed = shareThatMissed(news.mates.front(), knowledge, now);
        for (const Track& heard : news.tracks) {
            Track& track = knowledge.trackFor(heard.id);
            if (!track.said || heard.stamp > track.said->stamp) {
                track.unshared += surprise(track.said, heard, own, now.world);
                track.said = heard;
                if (now.perception != nullptr &&
                    now.abilities.sensor.tracking == Tracking::SharedByStrategy) {
                    now.perception->tracker().hear(heard.id, heard);
                }
            }
            track.unshared *= heard.stamp == track.said->stamp ? missed : 1;
            track.merge(heard, now.abilities.sensor);
        }
        for (const Plan& heard : news.mates) {
            if (heard.id == own.id) {
                continue;
            }
            Plan& mate = knowledge.mateFor(heard.id);
            if (mate.id == nobody || heard.stamp > mate.stamp) {
                const float unshared = mate.id == nobody
                                           ? tuning::newMate
                                           : mate.unshared + surprise(mate, heard, own, now.world);
                mate = heard;
                mate.unshared = unshared;
            }
            mate.unshared *= heard.stamp == mate.stamp ? missed : 1;
        }
    }
}

double Gossip::priceOfAByte(double rate, const Radio& radio) {
    pace_ = std::clamp(pace_ * (1 + tuning::paceGain * (tuning::fairLoad - radio.channel().load)), 0.01, 1.0);
    const double full = std::min<double>(tuning::savings, radio.depth());
    savings_ = std::min(savings_ + rate * pace_, full);
    const double spare = full > 0 ? std::min(savings_, radio.allowance()) / full : 0;
    return tuning::leastPrice * maths::exp2(tuning::priceDoublings * (1 - spare));
}

void Gossip::speak(Knowledge& knowledge, const Plan& own, double rate, Situation& now) {
    const double price = priceOfAByte(rate, now.radio);
    if (now.radio.channel().queued > 0 || savings_ <= 0) {
        return;
    }
    double worth = announced_ ? surprise(*announced_, own, own, now.world) : tuning::newMate;
    double bytes = Message::headerBytes + planBytes;
    thread_local std::vector<Offer> offers;
    offers.clear();
    const auto consider = [&](double its, double size, bool always, Offer offer) {
        if (always || its >= price * size) {
            worth += its;
            bytes += size;
            offer.worthAByte = its / size + (always ? 1 : 0);
            offers.push_back(offer);
        }
    };
    for (Track& track : knowledge.tracks) {
        const bool fresh = !track.said || track.stamp > track.said->stamp;
        // All that it sees goes with its plan, so that listeners can rule out the rest of its view.
        consider(tuning::passOn * track.unshared + (fresh ? surprise(track.said, track, own, now.world) : 0),
                 trackBytes, track.stamp == now.tick, {.track = &track});
    }
    for (Plan& mate : knowledge.mates) {
        consider(tuning::passOnPlans * mate.unshared, planBytes, false, {.plan = &mate});
    }
    if (worth < price * bytes || now.radio.allowance() < std::min(bytes, now.radio.depth())) {
        return;
    }

    wire::Writer out = beginNews(own, now);
    const double most = std::min({now.radio.allowance(), now.radio.depth(), double{tuning::savings}});
    std::ranges::stable_sort(offers, std::greater(), &Offer::worthAByte);
    for (const auto& [worthAByte, track, plan] : offers) {
        if (track != nullptr && out.ifWithin(most, [&, each = track] { addToNews(out, *each); })) {
            track->said = *track;
            track->unshared = 0;
        } else if (plan != nullptr && out.ifWithin(most, [&, each = plan] { addToNews(out, *each); })) {
            plan->unshared = 0;
        }
    }
    now.radio.broadcast(newsType, Kind::Follower, out.payload());
    savings_ -= static_cast<double>(out.size());
    announced_ = own;
}

} // namespace antenna::relay
