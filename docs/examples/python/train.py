"""Trains one policy that all followers share, and compares it with built-in strategies on unseen seeds.

    python3 train.py [SAMPLES]

It needs Stable-Baselines3, and leaves the model and a recording of it in the current folder.
"""

import sys
import time
from statistics import mean
from typing import Any

import torch
from stable_baselines3 import PPO

import antenna

SCENARIO = "sprint"
FIRST_TRAINING_SEED = 1_000_000


def main(samples: int) -> None:
    torch.set_num_threads(1)
    # Holding each move for some ticks makes its effect large enough to learn from. The local reward tells
    # each follower what its own move earned, where the team's would drown that in 23 others.
    env = antenna.sb3.vec_env(SCENARIO, worlds=16, repeat=10, reward="local", ticks=1280, threads=1,
                              rays=4, targets=2, followers=3)
    model = PPO("MlpPolicy", env, n_steps=32, batch_size=1024, n_epochs=3, gamma=0.9, gae_lambda=0.8,
                learning_rate=lambda left: 2e-3 * left, policy_kwargs={"log_std_init": -0.5},
                seed=FIRST_TRAINING_SEED, device="cpu")

    def report(step: dict[str, Any], _: Any) -> bool:
        if "result" in step["infos"][0]:
            coverage = mean(info["result"]["metrics"]["k_coverage"] for info in step["infos"])
            print(f"{model.num_timesteps:10,} samples {time.process_time():5.0f} s  "
                  f"k_coverage {coverage:.3f}", flush=True)
        return True

    model.learn(samples, callback=report)
    model.save("learned")

    learned = env.policy(model)
    table = antenna.compare(SCENARIO, ["greedy", learned, "linpro", "relay"], seeds=20)
    for row in table["strategies"]:
        line = f"{row['strategy']:8} {row['metrics']['k_coverage']['mean']:.3f}"
        if row["difference"]:
            line += "  {mean:+.3f} [{low:+.3f}, {high:+.3f}]".format(**row["difference"]["k_coverage"])
        print(line)
    antenna.run(SCENARIO, strategy=learned, record="learned.antenna")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 4_000_000)
