"""Times the engine: compare.py BUILD [MASON.jar] [--only WORD] [--rounds N]. docs/speed.md has the method."""
import argparse
import statistics
import subprocess
from dataclasses import dataclass
from pathlib import Path

# Workload, agents, ticks.
RACES = [
    ("boids", 400, 100), ("boids", 10_000, 100), ("boids", 100_000, 20),
    ("broadcast", 1_000, 100), ("broadcast", 10_000, 100), ("broadcast", 100_000, 20),
    ("blacklist", 32, 3000), ("blacklist", 10_000, 100), ("blacklist", 100_000, 20),
]
# Workload, ticks, and the (agents, threads) to compare with the first. No threads means the default.
SCALES = [
    ("boids", 20, [(10_000, 1), (1_000_000, 1)]),
    ("blacklist", 100, [(10_000, 2), (1_000_000, 2)]),
    ("meander", 100, [(1_000, 1), (100_000, 1)]),
    ("field", 20, [(10_000, 1), (100_000, 1)]),
    ("giant", 100, [(100_000, 1)]),
    ("corner", 100, [(100_000, 1)]),
    ("boids", 50, [(100_000, 1), (100_000, 2)]),
    ("broadcast", 50, [(100_000, 1), (100_000, 2)]),
    ("blacklist", 30, [(100_000, 1), (100_000, 2)]),
    ("blacklist", 10_000, [(32, 1), (32, 0)]),
    ("boids", 200, [(5_000, 1), (5_000, 0)]),
]


@dataclass
class Timing:
    nanoseconds: float
    figure: float
    rest: list[str]


class Runner:
    """A program that stays up between timings, so that a virtual machine stays warm."""

    def __init__(self, *command: str | Path) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def time(self, workload: str, agents: int, ticks: int, threads: int = 1) -> Timing:
        assert self.process.stdin and self.process.stdout
        print(workload, agents, ticks, threads, file=self.process.stdin, flush=True)
        seconds, figure, *rest = self.process.stdout.readline().split()
        return Timing(float(seconds) * 1e9 / agents / ticks, float(figure), rest)

    def __enter__(self) -> "Runner":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.communicate()


def median(timings: list[Timing]) -> float:
    return statistics.median(timing.nanoseconds for timing in timings)


def race(bench: Path, java: list[str], only: str, rounds: int) -> None:
    print("| Workload | Agents | Antenna, ns | MASON, ns | Ratio | Figure, Antenna | Figure, MASON |")
    print("|---|---|---|---|---|---|---|")
    for workload, agents, ticks in (row for row in RACES if only in ("", "race", row[0])):
        with Runner(bench) as antenna, Runner(*java) as mason:
            for _ in range(max(1, 1_000_000 // (agents * ticks))):
                antenna.time(workload, agents, ticks)
                mason.time(workload, agents, ticks)
            pairs = [(antenna.time(workload, agents, ticks), mason.time(workload, agents, ticks))
                     for _ in range(rounds if agents > 1000 else 3 * rounds)]
        ours, theirs = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
        print(f"| {workload} | {agents:,} | {median(ours):,.0f} | {median(theirs):,.0f} "
              f"| {median(theirs) / median(ours):.1f} | {ours[0].figure:.2f} | {theirs[0].figure:.2f} |",
              flush=True)


def scale(bench: Path, only: str, rounds: int) -> None:
    print("\n| Workload | Agents | Threads | ns an agent-tick | Against the first | Peak MB | Fingerprint |")
    print("|---|---|---|---|---|---|---|")
    for workload, ticks, sizes in (row for row in SCALES if only in ("", "scale", row[0])):
        timings: dict[tuple[int, int], list[Timing]] = {size: [] for size in sizes}
        for _ in range(rounds):
            for agents, threads in sizes:
                # A process of its own, so that the peak of memory is this run's.
                with Runner(bench) as antenna:
                    timings[agents, threads].append(antenna.time(workload, agents, ticks, threads))
        for (agents, threads), runs in timings.items():
            fingerprint, megabytes = runs[0].rest
            print(f"| {workload} | {agents:,} | {threads or 'default'} | {median(runs):,.0f} "
                  f"| {median(runs) / median(timings[sizes[0]]):.2f} | {megabytes} | {fingerprint[:8]} |",
                  flush=True)


def phases(bench: Path, only: str) -> None:
    for index, (workload, agents, ticks) in enumerate(row for row in RACES if only in ("", "phases", row[0])):
        with Runner(bench, "--phases") as antenna:
            words = antenna.time(workload, agents, ticks).rest[2:]
        names, seconds = words[::2], [float(word) for word in words[1::2]]
        if index == 0:
            print(f"\n| Workload | Agents | {' | '.join(names)} |\n|{'---|' * (2 + len(names))}")
        shares = " | ".join(f"{each / sum(seconds):.0%}" for each in seconds)
        print(f"| {workload} | {agents:,} | {shares} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("jar", type=Path, nargs="?")
    parser.add_argument("--only", default="", help="race, phases, scale, or one workload")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    bench = options.build / "bin" / "antenna-bench"
    if options.jar:
        classes = options.build / "mason-models"
        models = sorted(Path(__file__).parent.glob("mason/*.java"))
        subprocess.run(["javac", "-cp", options.jar, "-d", classes, *models], check=True)
        java = ["java", "-XX:+UseParallelGC", "-Xms3g", "-cp", f"{options.jar}:{classes}", "Workload"]
        race(bench, java, options.only, options.rounds)
    phases(bench, options.only)
    scale(bench, options.only, options.rounds)


if __name__ == "__main__":
    main()
