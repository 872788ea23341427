"""Prints the tables of docs/strategies.md: league.py ANTENNA [league|field|nameless|budgets|smartcam]...

Each baseline takes its best settings for the scenario, which are chosen on other seeds than those reported.
"""
import json
import statistics
import subprocess
import sys

SEEDS, CHOOSING_SEEDS = "1:20", "1001:1003"
INTERVALS = [1, 2, 4, 8, 16, 32]
LEADS = [20, 0, 10, 30, 45, 70]
# Each key in turn takes its best value, starting from the first of each.
CANDIDATES = {
    "greedy": {},
    "blacklist": {"tell_interval": INTERVALS},
    "a_cmommt": {"interval": INTERVALS},
    "auction": {"interval": INTERVALS, "lead": LEADS},
    "linpro": {"interval": INTERVALS, "eager": [True, False], "lead": LEADS},
    "relay": {},
}
SETS = {"league": ["meander", "sprint", "scarce", "lossy", "whisper", "triple"],
        "field": ["noisy", "thrifty", "patchy", "crowded", "streets", "rough"],
        "nameless": ["nameless", "phantoms", "frugal", "lab"]}


def measured(options, strategies, seeds):
    """Each strategy's metrics."""
    command = [sys.argv[1], "compare", *options, "--seeds", seeds, "--json",
               "--strategies", ",".join(map(json.dumps, strategies))]
    table = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    return [row["metrics"] for row in table["strategies"]]


def best(options, name):
    chosen = {"type": name, **{key: values[0] for key, values in CANDIDATES[name].items()}}
    for key, values in CANDIDATES[name].items():
        strategies = [{**chosen, key: value} for value in values]
        coverage = [row["k_coverage"]["mean"] for row in measured(options, strategies, CHOOSING_SEEDS)]
        chosen = strategies[coverage.index(max(coverage))]
    return chosen


def cell(estimate):
    return f"{estimate['mean']:.3f} ± {estimate['high'] - estimate['mean']:.3f}"


def table(cases, more=(), without=None):
    names = [name for name in CANDIDATES if name != without]
    print("\n| |", *(f"`{name}` |" for name in [*names, *more]))
    rows = []
    for label, options in cases:
        strategies = [best(options, name) for name in names] + [{"type": name} for name in more]
        rows.append(measured(options, strategies, SEEDS))
        print(f"| {label} |", *(f"{cell(each['k_coverage'])} |" for each in rows[-1]), flush=True)
        for strategy, each in zip(strategies, rows[-1]):
            print(f"  {strategy}: {each['bytes_per_tick']['mean']:.1f} bytes,",
                  f"over_coverage {each['over_coverage']['mean']:.3f}", file=sys.stderr, flush=True)
    for metric in ("k_coverage", "over_coverage", "bytes_per_tick"):
        print(f"| mean `{metric}` |",
              *(f"{statistics.mean(each[metric]['mean'] for each in column):.4g} |" for column in zip(*rows)))


def smartcam():
    strategies = [{"type": "greedy", "standoff": 20, "idle": "zigzag"}, {"type": "linpro"}, {"type": "relay"}]
    print("\n| Ticks | Followers | `greedy` | `linpro` | `relay` |")
    for ticks in (600, 2000):
        for count in (60, 100, 200):
            options = ["smartcam", f"--ticks={ticks}", f"--set=followers.0.count={count}"]
            row = measured(options, strategies, SEEDS)
            print(f"| {ticks:,} | {count} |", *(f"{cell(each['k_observed_by_tick'])} |" for each in row),
                  flush=True)


for part in sys.argv[2:] or [*SETS, "budgets", "smartcam"]:
    if part == "smartcam":
        smartcam()
    elif part == "budgets":
        table([(budget, ["sprint", f"--set=network.budget={budget}"])
               for budget in (0, 3, 6, 12, 25, 50, 100, 400)])
    else:
        table([(f"`{name}`", [name]) for name in SETS[part]], ["central"] if part == "league" else [],
              "blacklist" if part == "nameless" else None)
