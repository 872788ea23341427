#pragma once

#include "agents/allocation/relay/forecast.hpp"
#include "agents/allocation/relay/search_map.hpp"

namespace antenna::relay {

/// A follower's view at some moment. Its rim is blurred, for by then it will have planned again.
class View {
public:
    View(Vec2 place, double inner, double outer)
        : x_(static_cast<float>(place.x)), y_(static_cast<float>(place.y)), outer_(static_cast<float>(outer)),
          slope_(static_cast<float>(1 / (outer * outer - inner * inner))) {}

    Vec2 place() const { return {x_, y_}; }

    bool touches(const Cloud& cloud) const {
        const double reach = outer_ + cloud.spread;
        return squaredLength(cloud.centre - place()) < reach * reach;
    }

    /// The chance that it holds each of the cloud's places.
    PerPath chances(const Cloud& cloud) const {
        const PerPath dx = cloud.x - x_;
        const PerPath dy = cloud.y - y_;
        return zeroToOne((outer_ * outer_ - dx * dx - dy * dy) * slope_);
    }

    /// Which way, and how fast, the sum of chances x worth rises as the view moves. Only the places
    /// on its rim pull.
    Vec2 pull(const Cloud& cloud, const PerPath& chances, const PerPath& worth) const {
        const PerPath onRim = zeroToOne(chances * (1 - chances) * 20) * worth;
        return Vec2{(onRim * (cloud.x - x_)).sum(), (onRim * (cloud.y - y_)).sum()} * slope_;
    }

private:
    float x_;
    float y_;
    float outer_;
    float slope_;
};

/// Places where a target may be, or squares of ground to search, and what a follower would add to its
/// team-mates' work by seeing each.
struct Prize {
    Cloud cloud;
    PerPath likelihood;
    PerPath worth;
    /// `nobody` for ground.
    AgentId target = nobody;
    /// Scales the chances of one who serves it: above 1 for a target too slow to get away.
    float grip = 1;
};

/// What a follower gains by being at one place at one moment.
struct Gain {
    double worth = 0;
    /// Which way to move for more.
    Vec2 pull;
    /// The target that it would serve, the chance of that, and that target's part of the worth before
    /// any discount.
    AgentId target = nobody;
    float busy = 0;
    float need = 0;
    /// Whether that target is too slow to get away.
    bool slow = false;
};

/// The future as one follower expects it, given its team-mates' plans. Places are offsets from it.
class Prospects {
public:
    struct Mate {
        View view;
        AgentId serves = nobody;
        /// The chance that it is free for any other target.
        float free = 0;
    };

    struct Moment {
        double ticks = 0;
        /// The length of the leg that ends here.
        double lasts = 0;
        double weight = 0;
        /// The rims of a view, in radii.
        double inner = 0;
        double outer = 0;
        /// The follower can see nothing beyond this by then.
        double reach = 0;
        std::vector<Prize> prizes;
        std::vector<Mate> mates;
    };

    /// `horizon` is in crossings. The arguments must outlive the calls that follow.
    void lookAhead(const Plan& own, const Knowledge& knowledge, double horizon, const World& world);
    void addGround(const SearchMap& searched, double worth);

    const Moment& operator[](std::size_t moment) const { return moments_[moment]; }
    Gain gainAt(std::size_t moment, Vec2 place, bool withPull) const;

private:
    void addTarget(const Track& track);
    /// How many team-mates are expected to serve each of the prize's places.
    PerPath matesOn(const Prize& prize, std::size_t moment) const;
    /// The chance that a view holds each of the prize's places, obstacles considered.
    PerPath sight(const View& view, const Prize& prize, std::size_t moment) const;
    PerPath clearness(const View& view, const Prize& prize, const PerPath& chances, std::size_t moment) const;

    const Plan* own_ = nullptr;
    const World* world_ = nullptr;
    PerMoment<Moment> moments_;
};

} // namespace antenna::relay
