"""Runs twelve nodes on the wall clock, beside the simulator.

    node_field.py ANTENNA FOLDER SEED [faults [OPTION...]]

Start it as root under `unshare -n`. Each node gets a network namespace of its own, with a cable to this
program, which loses and delays each copy of a datagram. With `faults`, F3 is killed and started again, and
the team is cut in two for a while.
"""
import asyncio
import csv
import itertools
import json
import math
import os
import random
import re
import subprocess
import sys
import time
from pathlib import Path

ANTENNA, FOLDER, SEED = sys.argv[1], Path(sys.argv[2]), int(sys.argv[3])
FAULTS = sys.argv[4:5] == ["faults"]
SITE = [str(Path(__file__).resolve().parents[2] / "docs/examples/python/hall.json"), f"--seed={SEED}",
        "--set=world.obstacles=[]", "--set=targets.0.speed=2 m/s", "--set=network.loss=0.2", *sys.argv[5:]]
LOSS, DELAY, TICK, PORT = 0.2, 0.03, 0.1, 4700
DEAD, APART = range(800, 850), range(1400, 1500)


def antenna(*words):
    return subprocess.check_output([ANTENNA, *map(str, words)], text=True)


def shell(command):
    subprocess.run(command, shell=True, check=True)


class Robot:
    def __init__(self, number, position):
        self.number, self.position, self.heading = number, position, 0
        self.command = {"linear": 0, "angular": 0, "follow": None}
        self.space = subprocess.Popen(["unshare", "-n", "sh", "-c", "echo; exec cat"],
                                      stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.space.stdout.readline()
        self.inside = f"nsenter -n -t {self.space.pid}"
        shell(f"ip link add name air{number} up type veth peer name radio netns {self.space.pid}")
        shell(f"ip address add 10.0.{number}.1/24 dev air{number}")
        shell(f"{self.inside} sh -c 'ip address add 10.0.{number}.2/24 dev radio; ip link set radio up'")

    async def run(self):
        self.node = await asyncio.create_subprocess_exec(
            *self.inside.split(), ANTENNA, "node", *SITE, f"--name=F{self.number}", f"--key={FOLDER}/key",
            f"--listen=10.0.{self.number}.2:{PORT}", f"--peers=10.0.{self.number}.1:{PORT}",
            f"--log={FOLDER}/F{self.number}.log", stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        async for line in self.node.stdout:
            self.command = json.loads(line)
        await self.node.wait()
        self.command = {"linear": 0, "angular": 0, "follow": None}

    def velocity(self):
        return [self.command["linear"] * axis(self.heading) for axis in (math.cos, math.sin)]

    def move(self):
        self.heading += self.command["angular"] * TICK
        self.position = [axis + speed * TICK for axis, speed in zip(self.position, self.velocity())]

    def report(self, people, team):
        if self.node.returncode is None:
            self.node.stdin.write(json.dumps({
                "position": self.position, "heading": self.heading,
                "detections": sorted([random.gauss(axis, 0.1) for axis in person] for person in people
                                     if math.dist(person, self.position) <= 4 and random.random() >= 0.1),
                "followers": [{"id": 4 + mate.number, "position": mate.position, "velocity": mate.velocity()}
                              for mate in team if math.dist(mate.position, self.position) <= 4],
            }).encode() + b"\n")

    def covered(self, people):
        """Worked out here, apart from Antenna's scoring."""
        named = self.command["follow"]
        person = named and min(people, key=lambda each: math.dist(each, named))
        covered = named and math.dist(person, named) <= 1 and math.dist(person, self.position) <= 4
        return person if covered else None


class Air(asyncio.DatagramProtocol):
    apart = False
    dropped = set()

    def connection_made(self, transport):
        self.transport = transport

    def datagram_received(self, data, address):
        sender = int(address[0].split(".")[2])
        for number in set(range(12)) - {sender}:
            if random.random() < LOSS or (self.apart and (number + sender) % 2):
                self.dropped.add((int.from_bytes(data[6:10], "little"), f"F{sender}", f"F{number}"))
            else:
                asyncio.get_running_loop().call_later(DELAY, self.transport.sendto, data,
                                                      (f"10.0.{number}.2", PORT))


async def field(starts, walks):
    """The coverage, and the wall clock's tick on which the walks began."""
    team = [Robot(number, start) for number, start in enumerate(starts)]
    _, air = await asyncio.get_running_loop().create_datagram_endpoint(Air, ("0.0.0.0", PORT))
    tasks = [asyncio.create_task(robot.run()) for robot in team]
    first, covers = int(time.time() / TICK) + 30, []
    with open(FOLDER / "truth.csv", "w") as truth:
        print("time,id,x,y", file=truth)
        for tick, people in enumerate(walks):
            # Just before the nodes' tick, by when their last commands have long come.
            await asyncio.sleep((first + tick - 0.3) * TICK - time.time())
            named = [robot.covered(walks[max(tick - 1, 0)]) for robot in team]
            covers += [named.count(person) >= 2 for person in walks[tick - 1] if tick > 200]
            for robot in team:
                robot.move()
            for robot in team:
                robot.report(people, team)
            for number, person in enumerate(people):
                print(f"{(first + tick) * TICK:.1f}", f"T{number}", *person, sep=",", file=truth)
            air.apart = FAULTS and tick in APART
            if FAULTS and tick == DEAD.start:
                team[3].node.kill()
            if FAULTS and tick == DEAD.stop:
                tasks.append(asyncio.create_task(team[3].run()))
    for robot in team:
        robot.node.stdin.close()
    await asyncio.gather(*tasks)
    return sum(covers) / len(covers), first % 10**9


def report_faults(first):
    rows = [(int(row["sent"]) - first, int(row["from"][1:]), int(row["to"][1:])) for row in csv.DictReader(
        antenna("log", FOLDER / "field.antenna", "--outcome=delivered", "--format=csv").splitlines())]
    for what, fault, matters in (("to or from F3", DEAD, lambda one, other: 3 in (one, other)),
                                 ("across the cut", APART, lambda one, other: (one + other) % 2)):
        counts = [sum(matters(one, other) for tick, one, other in rows if tick - shift - 1 in fault[:-3])
                  for shift in (-len(fault), 0, len(fault) + 5)]
        print(f"delivered {what}, before, during and after its fault:", *counts)
    for tick, target in itertools.product(range(first + 220, first + 2390, 7), ("T0", "T1", "T2", "T3")):
        for finding in json.loads(antenna("explain", FOLDER / "field.antenna", f"--target={target}",
                                          f"--tick={tick}", "--json"))["findings"]:
            if finding["cause"] == "message_lost":
                datagram = (finding["tick"], re.findall(r"(F\d+) sees it", finding["text"])[0],
                            finding["agent"])
                print(finding["text"], "\nthe air dropped that one:", datagram in Air.dropped)
                return


def main():
    if subprocess.check_output(["ip", "address", "show", "up"]):
        sys.exit("Start this under `unshare -n`, so that it has no network but its own.")
    FOLDER.mkdir()
    (FOLDER / "key").write_bytes(os.urandom(32))
    predicted = json.loads(antenna("run", *SITE, "--json", f"--positions={FOLDER}/positions.csv"))
    starts, walks = [], [[] for _ in range(predicted["ticks"])]
    for row in csv.DictReader((FOLDER / "positions.csv").read_text().splitlines()):
        if row["kind"] == "target" or row["tick"] == "0":
            (walks[int(row["tick"])] if row["kind"] == "target" else starts).append(
                [float(row["x"]), float(row["y"])])
    coverage, first = asyncio.run(field(starts, walks))
    os.truncate(FOLDER / "F5.log", (FOLDER / "F5.log").stat().st_size - 50)
    assembled = json.loads(antenna("assemble", *SITE, *FOLDER.glob("*.log"), f"--truth={FOLDER}/truth.csv",
                                   f"--record={FOLDER}/field.antenna", "--json"))
    print(f"seed {SEED}: simulated {predicted['metrics']['k_coverage']:.3f}, measured {coverage:.3f},",
          f"assembled {assembled['metrics']['k_coverage']:.3f}")
    if FAULTS:
        report_faults(first)


main()
