#pragma once

// The protocol's constants. None has a scale of its own: lengths are in sense radii, times in
// crossings (the ticks that a follower takes to travel one radius), and worth is a share of what it is
// worth to complete a team. They come from a stochastic search over several worlds at once, on seeds
// above 1,000; those for maps were set by hand.
namespace antenna::relay::tuning {

/// A moment's weight is 1 / (1 + a x + b x^2), where x is its share of the horizon.
inline constexpr float discount = 0.63F;
inline constexpr float lateDiscount = 2.5F;

/// A view counts fully within its inner rim and not at all beyond its outer. The rims part with time.
inline constexpr float innerRim = 0.84F;
inline constexpr float innerShrink = 0.33F;
inline constexpr float outerRim = 1.16F;
inline constexpr float outerGrowth = 0.25F;
/// The share of a target's twist that forecasts allow for. Planning again absorbs the rest.
inline constexpr float doubt = 0.36F;
/// How much surer a follower is to keep a target that stands still than one as fast as itself.
inline constexpr float grip = 2;
/// What is left of a view that an obstacle cuts.
inline constexpr float hidden = 0.3F;

/// The worth of a team's first follower, and of one beyond K, which fades over `spares` more.
inline constexpr float firstWorth = 0.73F;
inline constexpr float spareWorth = 0.03F;
inline constexpr float spares = 2;
/// Less than the first is not worth planning for, and less than the second not worth facing.
inline constexpr float leastWorth = 0.1F;
inline constexpr float watchWorth = 0.15F;

/// How fast an old sighting loses weight, for each crossing of its age.
inline constexpr float trackFading = 0.7F;
inline constexpr float planMemory = 1.5F;
/// Stands for the paths that a forecast lacks, so that the last one left is not taken as certain.
inline constexpr float missingPaths = 1;
/// A path is ruled out only if it lies this far inside a view.
inline constexpr float sureMargin = 0.1F;
/// In a crowd, a target is kept only if it is this much nearer than the farthest team-mate that is.
inline constexpr float crowdMargin = 0.7F;

/// Ground is fully worth searching again after this long, and always worth a little.
inline constexpr float staleAfter = 2.5F;
inline constexpr float freshGround = 0.12F;
/// The share of its worth that ground has beside a wall, and that each team-mate's visit takes away.
inline constexpr float wallGround = 0.35F;
inline constexpr float sharedGround = 0.27F;
/// Followers with view cones find few targets by chance, so searching is worth up to that much more while
/// they are plenty: from when this share of their team-mates is idle, until twice as many are.
inline constexpr float coneSearching = 3.2F;
inline constexpr float plenty = 0.1F;

/// A plan is brought forward by so many crossings for each squared radius by which it misjudged a target: one
/// that it serves, or another within `heeded`. And by that many when its partners change.
inline constexpr float servedHaste = 1;
inline constexpr float otherHaste = 0.25F;
inline constexpr float heeded = 3.5F;
inline constexpr float partnerHaste = 0.05F;
/// A tracker's estimates and ids keep shifting, so with one, no change counts for this many ticks after a
/// plan.
inline constexpr int settling = 4;

/// The first step of a climb, as a share of the speed, for the old route and for a fresh one.
inline constexpr float climbStep = 0.9F;
inline constexpr float rivalStep = 3;
/// Keeps a leg that is pulled only weakly from taking a whole step.
inline constexpr float damping = 0.38F;
/// A fresh route is climbed if it has this share of the old one's worth, and taken if it leads by that.
inline constexpr float hope = 0.69F;
inline constexpr float loyalty = 0.01F;
/// The chance that fresh routes keep the old one's first legs.
inline constexpr float keepStart = 0.15F;

/// The filter's process noise, as a share of what the twist implies.
inline constexpr float wander = 0.5F;
/// A turn is measured once the twist should have added up to this many times the heading's variance.
inline constexpr float turnWait = 5;
/// The variance of a track that was heard, as a share of a single sighting's.
inline constexpr float heardDoubt = 0.3F;
/// A team-mate counts as a watcher only so far inside its view: in sensor deviations, and for each crossing
/// since it was heard.
inline constexpr float blurMargin = 0.5F;
inline constexpr float mateDrift = 0.04F;

/// The worth of news is how far it corrects a prediction. That of a target or team-mate is at most this.
inline constexpr float newTarget = 1.2F;
inline constexpr float newMate = 1;
/// A target's prediction is judged this far ahead.
inline constexpr float lookAhead = 0.8F;
/// A route's is judged at each moment, with the weight a / (1 + b x).
inline constexpr float routeWorth = 1.25F;
inline constexpr float routeDiscount = 2;
/// The worth of a new name, and of confirming what was predicted, for each crossing since.
inline constexpr float nameWorth = 0.12F;
inline constexpr float trackAgeing = 0.5F;
inline constexpr float planAgeing = 0.6F;
/// The neighbours that it supposes beyond those it knows of.
inline constexpr float strangers = 0.2F;
/// One not heard for this long is a newcomer, to whom all that it knows is worth that much more.
inline constexpr float absence = 0.6F;
inline constexpr float greeting = 0.05F;
/// What is left of the worth of hearsay, since others may pass it on too.
inline constexpr float passOn = 0.6F;
inline constexpr float passOnPlans = 0.7F;
/// It saves up this many bytes. A byte's price is least then, and doubles so often as they run out.
inline constexpr float savings = 600;
inline constexpr float leastPrice = 0.00012F;
inline constexpr float priceDoublings = 8;
/// It talks less while the channel is busier than this, and more while it is not, at that rate.
inline constexpr float fairLoad = 0.25F;
inline constexpr float paceGain = 0.1F;

/// On a map, a target's goal may be this far off. The others are the least cosines between its heading and
/// the goal, and the way there.
inline constexpr float goalRange = 8;
inline constexpr float goalBearing = -0.1F;
inline constexpr float wayBearing = 0.9F;
/// Its paths are charted again when its velocity is off by this share, or it is that far from one.
inline constexpr float turnSlack = 0.3F;
inline constexpr float pathSlack = 0.3F;
/// A course cannot be climbed, and improves only by fresh tries. So it plans this many times as often.
inline constexpr float mapPlans = 3;
/// The worth of a slow target that a course reaches only after the horizon.
inline constexpr float beyondHorizon = 0.1F;
/// A fresh course is taken if it leads by this share. The chances that it keeps the old one's start, and that
/// it runs on along the path that it meets.
inline constexpr float mapLoyalty = 0.01F;
inline constexpr float keepCourse = 0.2F;
inline constexpr float runOn = 0.7F;

} // namespace antenna::relay::tuning
