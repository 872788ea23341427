#!/usr/bin/env python3
"""Prints what obstacles cost in processor time: map_scaling.py ANTENNA [MAP]

Without a map file: whole runs in worlds of several kinds, each at two sizes ten times apart. With one: its
loading, and a tick of 32 BlackList agents there beside one in the same world without obstacles.
"""

import json
import math
import os
import random
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Callable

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


def among(world: Scenario, unit: float = 1) -> Scenario:
    """32 agents for 100 ticks. Their speeds and radii are the defaults, in `unit`."""
    radii = {"sense_radius": 100 * unit, "comm_radius": 150 * unit}
    return {"ticks": 100, "world": world,
            "targets": [{"count": 8, "motion": "random_waypoint", "speed": 3 * unit, **radii}],
            "followers": [{"count": 24, "speed": 2 * unit, **radii}]}


def circles(count: int) -> Scenario:
    side = 100 * math.sqrt(count)
    draws = random.Random(1)
    obstacles = [{"circle": [draws.uniform(0, side), draws.uniform(0, side), 15]} for _ in range(count)]
    return among({"width": side, "height": side, "obstacles": obstacles})


def round_polygon(corners: int) -> Scenario:
    angles = [2 * math.pi * corner / corners for corner in range(corners)]
    corners = [[500 + 300 * math.cos(a), 500 + 300 * math.sin(a)] for a in angles]
    return among({"obstacles": [{"polygon": corners}]})


def specks(pixels: int, folder: Path, unit: float = 0.05, events: int = 0) -> Scenario:
    """A floor plan of nothing but stray pixels, one in 500, on which an obstacle may appear on each tick."""
    side = round(math.sqrt(pixels))
    draws = random.Random(1)
    image = bytes(0 if draws.random() < 0.002 else 254 for _ in range(side * side))
    (folder / f"{side}.pgm").write_bytes(b"P5 %d %d 255\n" % (side, side) + image)
    plan = folder / f"{side}.yaml"
    plan.write_text(f"image: {side}.pgm\nresolution: 0.05\norigin: [0, 0, 0]\nfree_thresh: 0.196\n")
    metres = 0.05 * side
    return among({"map": str(plan)}, unit) | {"ticks": max(events, 100), "events": [
        {"tick": tick, "obstacle": {"circle": [draws.uniform(0, metres), draws.uniform(0, metres), 0.3]}}
        for tick in range(events)]}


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
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        cases: list[tuple[str, int, Callable[[int], Scenario]]] = [
            ("hundred blocks and their agents, straight", 3, lambda size: blocks(size, "straight")),
            ("hundred blocks and their agents, shortest", 3, lambda size: blocks(size, "shortest")),
            ("circles", 1000, circles),
            ("corners of one polygon", 1000, round_polygon),
            ("corners of one polygon", 10_000, round_polygon),
            ("corners of one polygon", 50_000, round_polygon),
            ("pixels with specks", 1_000_000, lambda size: specks(size, folder)),
            ("pixels with specks, agents that see across", 1_000_000, lambda size: specks(size, folder, 1)),
            ("pixels with specks, 300 obstacle events", 1_000_000,
             lambda size: specks(size, folder, events=300))]
        for words, size, make in cases:
            small, large = (seconds(antenna, make(each)) for each in (size, 10 * size))
            print(f"{size:,} {words}: {small:.2f} s, and ten times as many {large:.2f} s: "
                  f"{large / small:.1f} times", flush=True)


if __name__ == "__main__":
    main()
