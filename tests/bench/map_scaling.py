#!/usr/bin/env python3
"""Prints what obstacles cost in processor time: map_scaling.py ANTENNA [MAP]

Without a map file: whole runs among scattered blocks, at one density and two sizes. With one: its loading,
and a tick of 32 BlackList agents there beside one in the same world without obstacles.
"""

import json
import math
import os
import random
import statistics
import subprocess
import sys
import tempfile
from typing import Any

ROUNDS = 3
Scenario = dict[str, Any]


def cost(antenna: str, scenario: Scenario) -> tuple[float, float]:
    """The seconds and megabytes of one run."""
    with tempfile.NamedTemporaryFile("w", suffix=".json") as file:
        json.dump(scenario, file)
        file.flush()
        command = [antenna, "run", file.name, "--threads", "1"]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as run:
            _, status, usage = os.wait4(run.pid, 0)
    if status != 0:
        sys.exit("a run failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def seconds(antenna: str, scenario: Scenario) -> float:
    return statistics.mean(cost(antenna, scenario | {"seed": seed + 1})[0] for seed in range(ROUNDS))


def blocks(size: int, navigation: str) -> Scenario:
    """So many times 32 agents and 100 blocks on 1,000 x 1,000."""
    side = 1000 * math.sqrt(size)
    draws = random.Random(1)
    corners = [(draws.uniform(0, side), draws.uniform(0, side)) for _ in range(100 * size)]
    obstacles = [{"rect": [x, y, x + draws.uniform(10, 60), y + draws.uniform(10, 60)]} for x, y in corners]
    return {"ticks": 500, "world": {"width": side, "height": side, "obstacles": obstacles},
            "targets": [{"count": 8 * size, "motion": "random_waypoint", "navigation": navigation}],
            "followers": [{"count": 24 * size, "navigation": navigation}]}


def tick_seconds(antenna: str, scenario: Scenario) -> float:
    ticks = 10_000
    return (seconds(antenna, scenario | {"ticks": ticks}) - seconds(antenna, scenario | {"ticks": 1})) / ticks


def main() -> None:
    antenna = sys.argv[1] if len(sys.argv) > 1 else "build/bin/antenna"
    if len(sys.argv) > 2:
        checked = subprocess.run([antenna, "check", sys.argv[2]], check=True, capture_output=True)
        scenario = json.loads(checked.stdout)
        scenario["warmup"] = 0
        scenario["targets"][0]["count"], scenario["followers"][0]["count"] = 8, 24
        print("loading: {:.2f} s, {:.0f} MB".format(*cost(antenna, scenario | {"ticks": 1})), flush=True)
        bare = scenario | {"world": {key: value for key, value in scenario["world"].items() if key != "map"}}
        mapped, empty = tick_seconds(antenna, scenario), tick_seconds(antenna, bare)
        print(f"a tick: {mapped * 1e6:.0f} µs, "
              f"{mapped / empty:.1f} times the {empty * 1e6:.1f} µs of an empty world")
        return
    for navigation in ("straight", "shortest"):
        small, large = (seconds(antenna, blocks(size, navigation)) for size in (3, 30))
        print(f"{navigation}: {small:.2f} s, and ten times the size {large:.2f} s: "
              f"{large / small:.1f} times", flush=True)


if __name__ == "__main__":
    main()
