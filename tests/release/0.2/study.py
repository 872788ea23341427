"""A user's script, written against release 0.2 and never edited. It uses what 0.2 added to Python."""
import functools
import pathlib
import tempfile

import numpy as np

import antenna
from antenna import Decision, Env, InputError, Policy, Recording, Spaces, Step, Strategy, compare, run, sweep

SCENARIO = {"ticks": 8, "warmup": 2, "world": {"width": 200, "height": 200}, "targets": [{"count": 2}],
            "followers": [{"count": 3}], "events": [{"tick": 4, "remove": "F1"}]}


class Walker(Strategy):
    def __init__(self, pace=1):
        self.pace = pace

    def decide(self, me):
        assert me.allowance is None and me.budget_depth is None and me.max_acceleration is None
        assert me.queued == 0 and me.channel_load == 0
        assert abs(me.way_length((100, 100), limit=5000) - me.distance_to((100, 100))) < 1e-6
        me.broadcast("hello", {"from": me.name})
        return Decision(move=me.heading * self.pace * me.parameters.get("effort", 1))


def experiments(folder):
    result = run(SCENARIO, seed=3, ticks=6, strategy={"type": Walker, "effort": 0.5},
                 set={"network.loss": 0.1}, record=folder / "run.antenna", messages=folder / "m.csv",
                 positions=folder / "p.csv", series=folder / "s.csv", threads=1, max_memory="1G")
    assert result["seed"] == 3 and result["messages"]["hello"]["sent"] == 16
    assert run("sprint", ticks=201, strategy="external", controller=Walker)["metrics"]["k_coverage"] >= 0

    recording = Recording(folder / "run.antenna")
    assert recording.ticks == range(6) and recording.scenario["seed"] == 3
    assert recording.result["fingerprint"] == result["fingerprint"]
    log = recording.messages(type="hello", sender="F0", agent=["F0"], ticks=range(1, 3), payloads=True)
    assert {"message", "sent", "type", "from", "to", "outcome", "read", "answers", "bytes"} <= log.keys()
    assert log["payload"][0] == {"from": "F0"} and set(log["sent"]) == {1, 2}
    assert not recording.messages(hide="hello", recipient="F2", outcome="lost")["message"]
    places = recording.positions(agent="T0", ticks=2)
    assert {"tick", "agent", "kind", "x", "y", "following"} <= places.keys() and places["kind"] == ["target"]

    table = compare(SCENARIO, ["greedy", Walker, functools.partial(Walker, 2)], seeds=range(2, 4), ticks=5)
    assert table["first_seed"] == 2 and table["strategies"][1]["strategy"] == "Walker"
    assert table["strategies"][2]["difference"]["k_coverage"]["count"] == 2
    rows = sweep(SCENARIO, vary={"k": [1, 2]}, seeds=2, out=folder / "sweep", strategy="greedy", shard="1/1")
    assert [(row["k"], row["seed"]) for row in rows] == [(1, 1), (1, 2), (2, 1), (2, 2)]
    assert rows[0]["k_coverage"] >= rows[2]["k_coverage"] and (folder / "sweep/runs.csv").exists()
    try:
        run("no-such-scenario")
        raise AssertionError("it ran")
    except InputError as error:
        assert isinstance(error, ValueError)


def learning():
    env = Env(SCENARIO, worlds=2, reward="local", byte_cost=0.01, rays=4, targets=2, followers=1, messages=2,
              message_size=3, face=True, follow=True, ticks=8, set={"k": 1}, threads=2)
    assert (env.worlds, env.shape, env.ticks, env.warmup) == (2, (2, 3, 39), 8, 2)
    assert env.names == ["F0", "F1", "F2"] and env.state_names == ["T0", "T1", *env.names]
    # A trained policy depends on every place of these two.
    assert {name: part.start for name, part in env.layout.items()} == {
        "position": 0, "velocity": 2, "facing": 4, "radio": 6, "rays": 8, "targets": 12, "followers": 24,
        "messages": 29}
    assert {name: part.start for name, part in env.spaces.action_layout.items()} == {
        "move": 0, "face": 2, "follow": 4, "message": 6, "send": 9}
    assert (env.spaces.features, env.spaces.action_size, Spaces().features) == (39, 10, 60)

    def talk(observation):
        return np.tanh(observation[..., :10])

    observation = env.reset(seed=1)
    assert observation.dtype == np.float32 and env.alive.all() and env.state().shape == (2, 5, 5)
    for _ in range(8):
        parts = env.spaces.split(talk(observation))
        step: Step = env.step(parts["move"], face=parts["face"], follow=parts["follow"],
                              message=parts["message"], send=parts["send"])
        observation = step.observation
    assert step.done.all() and step.alive.all() and step.reward.shape == (2, 3)
    assert step.final_observation.shape == env.shape and step.final_state.shape == (2, 5, 5)
    spaces = Spaces(rays=4, targets=2, followers=1, messages=2, message_size=3, face=True, follow=True)
    for policy in (env.policy(talk, name="talker"), Policy(talk, spaces=spaces, name="talker")):
        again = run(SCENARIO, seed=2, set={"k": 1}, strategy=policy)
        assert again["fingerprint"] == step.results[1]["fingerprint"]
    assert run(SCENARIO, strategy=lambda seen: {"move": 0 * seen[:, :2]})["metrics"]["follower_distance"] == 0


with tempfile.TemporaryDirectory() as scratch:
    experiments(pathlib.Path(scratch))
learning()
print("studied with", antenna.__file__)
