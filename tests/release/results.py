"""Checks a build against the table of results, or writes the table anew: results.py ANTENNA [--write]

There is a row for every built-in scenario, and for every follower strategy on `sprint`. Each is run twice,
the second time on two threads and with glibc told that the processor is an old one.
"""
import csv
import json
import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
TABLE = HERE / "results.csv"
HEADLINES = ["k_coverage", "polarisation", "food_gathered", "kills"]
OLD_PROCESSOR = {"GLIBC_TUNABLES": "glibc.cpu.hwcaps=-AVX2,-FMA,-FMA4"}


def output(*command, environment={}):
    run = subprocess.run(command, stdout=subprocess.PIPE, env=os.environ | environment, check=True)
    return json.loads(run.stdout)


def row(antenna, scenario, strategy, threads=1, environment={}):
    options = ["--strategy", strategy] if strategy else []
    if strategy == "external":
        options += ["--ticks", "400", "--controller", f"python3 -S '{HERE}/controller.py'"]
    result = output(antenna, "run", scenario, "--json", "--threads", str(threads), *options,
                    environment=environment)
    metrics = result["metrics"]
    headline = next(name for name in HEADLINES if metrics.get(name) is not None)
    return {"scenario": scenario, "strategy": strategy, "fingerprint": result["fingerprint"],
            "metric": headline, "value": f"{metrics[headline]:.6g}"}


def main(antenna, write=False):
    scenarios = sorted(path.stem for path in (HERE.parents[1] / "scenarios").glob("*.json"))
    strategies = output(antenna, "schema")["definitions"]["follower_strategy"]["anyOf"][0]["enum"]
    cases = [(name, "") for name in scenarios] + [("sprint", name) for name in strategies]
    rows = [row(antenna, *case) for case in cases]
    with TABLE.open() as file:
        pinned = list(csv.DictReader(file))
    faults = [f"{word} {','.join(each.values())}"
              for word, some, others in [("pinned:", pinned, rows), ("   now:", rows, pinned)]
              for each in some if each not in others]
    if write:
        with TABLE.open("w") as file:
            writer = csv.DictWriter(file, rows[0], lineterminator="\n")
            writer.writeheader()
            writer.writerows(rows)
    else:
        faults += [f"{case} depends on the threads or the processor" for case, first in zip(cases, rows)
                   if row(antenna, *case, 2, OLD_PROCESSOR) != first]
    print(*sorted(faults, key=lambda fault: fault[8:].split(",")[:2]), sep="\n")
    if faults and not write:
        sys.exit("If a row is meant to move, run this with --write, and say why in the commit.")


if __name__ == "__main__":
    main(sys.argv[1], "--write" in sys.argv[2:])
