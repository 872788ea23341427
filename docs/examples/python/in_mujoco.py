"""Puts the robots of hall.json in MuJoCo, each under an `antenna node`, and sets them beside Antenna's own.

    python3 in_mujoco.py [SEED...]

It leaves a recording of each run, as mujoco-SEED.antenna.
"""

import csv
import json
import math
import random
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import mean
from typing import Any

import mujoco
import numpy as np

SITE = str(Path(__file__).with_name("hall.json"))
FIRST_PORT = 47100
TICK, STEPS_A_TICK = 0.1, 25
# The scenario's radius is 2 cm more, as a margin for wheels that lag and slip.
WHEEL_RADIUS, HALF_AXLE, BODY_RADIUS = 0.05, 0.13, 0.18
SENSE_RADIUS, NOISE, MISS = 4, 0.1, 0.1

Point = list[float]


def antenna(*words: object) -> Any:
    return json.loads(subprocess.check_output(["antenna", *map(str, words), "--json"]))


def robot_xml(name: str, start: Point) -> str:
    """Two driven wheels, and a ball without friction before and behind."""
    wheels = "".join(f"""
        <body pos="0 {y} 0" zaxis="0 1 0"><joint name="{name}{side}" armature="0.005"/>
          <geom type="sphere" size="{WHEEL_RADIUS}" mass="0.2"/></body>
        <geom type="sphere" size="0.03" pos="{y} 0 -0.0195" condim="1" priority="1" mass="0.05"/>"""
                     for side, y in (("left", HALF_AXLE), ("right", -HALF_AXLE)))
    return f"""<body name="{name}" pos="{start[0]} {start[1]} {WHEEL_RADIUS}"><freejoint/>{wheels}
        <geom name="{name}" type="cylinder" size="{BODY_RADIUS} 0.03" pos="0 0 0.02" mass="3"/></body>"""


def hall_model(starts: dict[str, Point]) -> Any:
    world = json.loads(Path(SITE).read_text())["world"]
    width, height = world["width"], world["height"]
    walls = [[-1, 0, 0, height], [width, 0, width + 1, height], [0, -1, width, 0],
             [0, height, width, height + 1], *(shelf["rect"] for shelf in world["obstacles"])]
    boxes = "".join(f'<geom type="box" pos="{(x0 + x1) / 2} {(y0 + y1) / 2} 1" '
                    f'size="{(x1 - x0) / 2} {(y1 - y0) / 2} 1"/>' for x0, y0, x1, y1 in walls)
    robots = "".join(robot_xml(name, start) for name, start in starts.items())
    motors = "".join(f'<velocity joint="{name}{side}" kv="0.5" forcerange="-1 1"/>'
                     for name in starts for side in ("left", "right"))
    return mujoco.MjModel.from_xml_string(f"""<mujoco>
        <option timestep="{TICK / STEPS_A_TICK}" integrator="implicitfast"/>
        <worldbody><geom name="floor" type="plane" size="0 0 1"/>{boxes}{robots}</worldbody>
        <actuator>{motors}</actuator></mujoco>""")


class Hall:
    def __init__(self, starts: dict[str, Point], first_id: int, seed: int) -> None:
        self.model = hall_model(starts)
        self.data = mujoco.MjData(self.model)
        self.first_id = first_id
        self.random = random.Random(seed)
        self.collisions = 0
        mujoco.mj_forward(self.model, self.data)

    def sees(self, own: Point, other: Point) -> bool:
        """The ray runs above the robots, and so meets only walls."""
        distance = math.dist(own, other)
        way = np.array([other[0] - own[0], other[1] - own[1], 0]) / distance
        return distance <= SENSE_RADIUS and not 0 <= mujoco.mj_ray(
            self.model, self.data, np.array([*own, 1]), way, None, 1, -1, np.zeros(1, np.int32)) < distance

    def reports(self, tick: int, people: list[Point]) -> list[dict[str, object]]:
        poses = self.data.qpos.reshape(-1, 9).tolist()
        mates = [{"id": self.first_id + number, "position": pose[:2], "velocity": velocity[:2]}
                 for number, (pose, velocity)
                 in enumerate(zip(poses, self.data.qvel.reshape(-1, 8).tolist()))]
        return [{"tick": tick, "position": pose[:2], "heading": 2 * math.atan2(pose[6], pose[3]),
                 "detections": sorted([self.random.gauss(axis, NOISE) for axis in person] for person in people
                                      if self.sees(pose[:2], person) and self.random.random() >= MISS),
                 "followers": [mate for mate, other in zip(mates, poses)
                               if other is not pose and self.sees(pose[:2], other[:2])]} for pose in poses]

    def drive(self, commands: list[dict[str, float]]) -> None:
        self.data.ctrl = [(command["linear"] + side * HALF_AXLE * command["angular"]) / WHEEL_RADIUS
                          for command in commands for side in (-1, 1)]
        floor = self.model.geom("floor").id
        for _ in range(STEPS_A_TICK):
            mujoco.mj_step(self.model, self.data)
            self.collisions += int((self.data.contact.geom1 != floor).sum())


def run_nodes(hall: Hall, names: list[str], walks: list[list[Point]], seed: int, folder: Path) -> None:
    addresses = [f"127.0.0.1:{FIRST_PORT + number}" for number in range(len(names))]
    with ExitStack() as stack:
        nodes = [stack.enter_context(subprocess.Popen(
            ["antenna", "node", SITE, f"--seed={seed}", f"--name={name}", "--clock=body",
             f"--listen={address}", f"--peers={','.join(addresses)}", f"--log={folder / name}.log"],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1))
            for name, address in zip(names, addresses)]
        # A node makes its log once it listens. Until then it would miss datagrams, and no run would repeat.
        for name, node in zip(names, nodes):
            while not (folder / f"{name}.log").exists() and node.poll() is None:
                time.sleep(0.01)
        for tick, people in enumerate(walks):
            for node, report in zip(nodes, hall.reports(tick, people)):
                print(json.dumps(report), file=node.stdin)
            hall.drive([json.loads(node.stdout.readline()) for node in nodes if node.stdout])
        for node in nodes:
            node.communicate()


def trial(seed: int, folder: Path) -> tuple[float, float, int]:
    """Antenna's own run also gives the robots their starts, and the people their walks."""
    predicted = antenna("run", SITE, f"--seed={seed}", f"--positions={folder / 'positions.csv'}")
    walks: list[list[Point]] = [[] for _ in range(predicted["ticks"])]
    starts: dict[str, Point] = {}
    with open(folder / "positions.csv") as positions, open(folder / "truth.csv", "w") as truth:
        print("time,id,x,y", file=truth)
        for row in csv.DictReader(positions):
            tick, point = int(row["tick"]), [float(row["x"]), float(row["y"])]
            if row["kind"] == "target":
                walks[tick].append(point)
                print(f"{tick * TICK:.1f}", row["agent"], *point, sep=",", file=truth)
            else:
                starts.setdefault(row["agent"], point)
    hall = Hall(starts, len(walks[0]), seed)
    run_nodes(hall, list(starts), walks, seed, folder)
    measured = antenna("assemble", SITE, *folder.glob("*.log"), f"--truth={folder / 'truth.csv'}",
                       f"--record=mujoco-{seed}.antenna")
    return predicted["metrics"]["k_coverage"], measured["metrics"]["k_coverage"], hall.collisions


if __name__ == "__main__":
    print("seed  Antenna  MuJoCo  steps in collision")
    results = []
    for each in map(int, sys.argv[1:] or ["1"]):
        with tempfile.TemporaryDirectory() as scratch:
            results.append(trial(each, Path(scratch)))
        print("{:4}  {:7.3f}  {:6.3f}  {}".format(each, *results[-1]), flush=True)
    print("mean  {:7.3f}  {:6.3f}  {}".format(*map(mean, zip(*results))))
