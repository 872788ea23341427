"""Times antenna.Env and a Python strategy: python_speed.py [steps|threads|strategy|memory]...

`steps` also times VMAS, if it can be imported. `threads` goes by the clock, and so needs a quiet machine; the
others go by processor time.
"""
import importlib.util
import os
import shlex
import statistics
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

import antenna

STRATEGIES = Path(__file__).resolve().parents[1] / "python"
sys.path.insert(0, str(STRATEGIES))
import strategies  # noqa: E402


def agent_steps(clock, worlds=64, ticks=300, **options):
    env = antenna.Env("sprint", worlds=worlds, **options)
    draws = np.random.default_rng(1)
    actions = [env.spaces.split(draws.uniform(-1, 1, (worlds, 24, env.spaces.action_size)).astype(np.float32))
               for _ in range(10)]
    env.reset(1)
    began = clock()
    for tick in range(ticks):
        env.step(**actions[tick % 10])
    return worlds * 24 * ticks / (clock() - began)


def vmas_steps(worlds=1000, ticks=5):
    import torch
    import vmas
    torch.set_num_threads(1)
    env = vmas.make_env("simple_spread", num_envs=worlds, n_agents=24, device="cpu", seed=1)
    actions = [env.get_random_action(agent) for agent in env.agents]
    env.step(actions)
    began = time.process_time()
    for _ in range(ticks):
        env.step(actions)
    return worlds * 24 * ticks / (time.process_time() - began)


def steps():
    peer = vmas_steps() if importlib.util.find_spec("vmas") else None
    if peer:
        print(f"VMAS simple_spread, 1,000 worlds: {peer:,.0f} agent-steps a second")
    for worlds, ticks in ((1, 2900), (64, 300), (1000, 30)):
        for words in (0, 4):
            speed = agent_steps(time.process_time, worlds, ticks, message_size=words, threads=1)
            print(f"worlds={worlds}, message_size={words}: {speed:,.0f} agent-steps a second"
                  + (f", {speed / peer:.1f} times VMAS" if peer else ""))


def threads():
    for worlds, ticks in ((64, 600), (256, 150)):
        ratios = [agent_steps(time.perf_counter, worlds, ticks, message_size=4, threads=2)
                  / agent_steps(time.perf_counter, worlds, ticks, message_size=4, threads=1)
                  for _ in range(5)]
        print(f"worlds={worlds}: two threads give {statistics.median(ratios):.2f} times one "
              f"({min(ratios):.2f} to {max(ratios):.2f})")


def strategy():
    script = ("import time, antenna, strategies; began = time.process_time()\n"
              "antenna.serve(strategies.Nearest); print(time.process_time() - began)")

    def piped():
        """The controller says its own time, without that of its start."""
        with tempfile.NamedTemporaryFile("r") as said:
            began = time.process_time()
            antenna.run("sprint", strategy="external", controller=f"cd {shlex.quote(str(STRATEGIES))} && "
                        f"{shlex.join([sys.executable, '-c', script])} 2> {shlex.quote(said.name)}")
            return time.process_time() - began + float(said.read())

    def here():
        began = time.process_time()
        antenna.run("sprint", strategy=strategies.Nearest)
        return time.process_time() - began

    there, inside = map(statistics.median, zip(*((piped(), here()) for _ in range(3))))
    print(f"Nearest: {24 * 3000 / inside:,.0f} agent-steps a second in the process and "
          f"{24 * 3000 / there:,.0f} through the pipe, which is {there / inside:.1f} times")


def memory():
    env = antenna.Env("sprint", ticks=100, set={"warmup": 0}, message_size=4, threads=1)
    env.reset()
    for episode in range(1, 1001):
        for _ in range(env.ticks):
            env.step(np.ones((1, 24, 2)), message=np.ones((1, 24, 4)))
        if episode in (10, 100, 1000):
            pages = int(Path("/proc/self/statm").read_text().split()[1])
            print(f"after {episode} episodes: {pages * os.sysconf('SC_PAGESIZE') / 2**20:.2f} MiB")


if __name__ == "__main__":
    for part in sys.argv[1:] or ["steps", "threads", "strategy", "memory"]:
        {"steps": steps, "threads": threads, "strategy": strategy, "memory": memory}[part]()
