"""Times a relay node from each report to its answer, and weighs it: node_cost.py ANTENNA NODES TICKS

The nodes run hall.json on loopback, with four people who walk in loops.
"""
import json
import math
import random
import re
import subprocess
import sys
import time
from pathlib import Path

ANTENNA, NODES, TICKS = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
SITE = Path(__file__).resolve().parents[2] / "docs/examples/python/hall.json"

addresses = [f"127.0.0.1:{47200 + 20 * NODES + number}" for number in range(NODES)]
nodes = [subprocess.Popen([ANTENNA, "node", SITE, f"--name=F{number}", "--clock=body", f"--listen={address}",
                           "--peers=" + ",".join(addresses)],
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1)
         for number, address in enumerate(addresses)]
poses = [(8 + number, 2, 0) for number in range(NODES)]
seconds = []
for tick in range(TICKS):
    people = [(12 + 5 * math.sin(tick / (60 + 7 * i)), 5 + 4 * math.cos(tick / (80 - 5 * i)))
              for i in range(4)]
    for number, node in enumerate(nodes):
        x, y, heading = poses[number]
        line = json.dumps({"tick": tick, "position": [x, y], "heading": heading, "detections": [
            [random.gauss(axis, 0.1) for axis in person]
            for person in people if math.dist(person, (x, y)) < 4]})
        start = time.perf_counter()
        node.stdin.write(line + "\n")
        line = node.stdout.readline()
        seconds += [time.perf_counter() - start] * (number == 0)
        command = json.loads(line)
        poses[number] = (x + command["velocity"][0] / 10, y + command["velocity"][1] / 10,
                         (heading + command["angular"] / 10) % math.tau)
    if (tick + 1) % (TICKS // 5) == 0:
        status = Path(f"/proc/{nodes[0].pid}/status").read_text()
        print(tick + 1, "ticks:", *re.findall(r"VmRSS:\s*(.*)", status), flush=True)
for node in nodes:
    node.communicate()
seconds.sort()
print(f"median {seconds[TICKS // 2] * 1e3:.3f} ms, 99th percentile {seconds[TICKS * 99 // 100] * 1e3:.3f} ms")
