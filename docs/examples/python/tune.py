"""Tunes a hand-written strategy on some seeds, and then judges it on others.

    python3 tune.py [TICKS SEEDS]
"""

import sys
from collections import defaultdict
from statistics import mean

import antenna
from antenna import Decision, Situation, Strategy


class Intercept(Strategy):
    """Heads for where its target will be in `lead` ticks, unless K team-mates are nearer to it."""

    def decide(self, me: Situation) -> Decision:
        for target in sorted(me.targets, key=lambda seen: me.distance_to(seen.position)):
            distance = me.distance_to(target.position)
            nearer = [mate for mate in me.followers
                      if me.world.offset(mate.position, target.position).length() < distance]
            if len(nearer) < target.k:
                ahead = target.position + target.velocity * me.parameters.get("lead", 0)
                return Decision(move=me.offset_to(ahead), follow=target.id)
        turn = me.parameters.get("turn", 15)
        return Decision(move=me.heading.rotated(me.random.uniform(-turn, turn)) * me.speed)


def main(ticks: int = 1000, seeds: int = 5) -> None:
    runs = antenna.sweep("sprint", strategy=Intercept, ticks=ticks, seeds=range(1001, 1001 + seeds),
                         vary={"followers.0.strategy.lead": [0, 20, 60],
                               "followers.0.strategy.turn": [5, 45]})
    scores: dict[tuple[int, int], list[float]] = defaultdict(list)
    for run in runs:
        scores[run["followers.0.strategy.lead"], run["followers.0.strategy.turn"]].append(run["k_coverage"])
    lead, turn = max(scores, key=lambda pair: mean(scores[pair]))
    print(f"The best is lead {lead} and turn {turn}. On other seeds:")

    tuned = {"type": Intercept, "lead": lead, "turn": turn}
    table = antenna.compare("sprint", ["greedy", Intercept, tuned], ticks=ticks, seeds=2 * seeds)
    for name, row in zip(["greedy", "untuned", "tuned"], table["strategies"]):
        print("{:8} {mean:.3f} [{low:.3f}, {high:.3f}]".format(name, **row["metrics"]["k_coverage"]))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
