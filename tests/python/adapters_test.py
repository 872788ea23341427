"""The contracts of PettingZoo's ParallelEnv and Stable-Baselines3's VecEnv.

Debian has neither library, so the few lines of theirs that the adapters use are stood in for.
"""
import pickle
import sys
import unittest
from types import SimpleNamespace

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal, assert_equal

import antenna
from support import COMINGS


class Box(SimpleNamespace):
    def __init__(self, low, high, shape, dtype):
        super().__init__(low=low, high=high, shape=shape, dtype=dtype)


class VecEnv:
    def __init__(self, num_envs, observation_space, action_space):
        self.num_envs, self.observation_space, self.action_space = num_envs, observation_space, action_space

    def step(self, actions):
        self.step_async(actions)
        return self.step_wait()


sys.modules.update({"gymnasium.spaces": SimpleNamespace(Box=Box),
                    "pettingzoo": SimpleNamespace(ParallelEnv=object),
                    "stable_baselines3.common.vec_env": SimpleNamespace(VecEnv=VecEnv)})

# Nobody is there on the first two ticks, nor on ticks 4 and 5, nor from 8.
GAPS = {"ticks": 12, "targets": [{}],
        "events": [{"tick": 2, "add": {"followers": [{"name": "a"}]}}, {"tick": 4, "remove": "a"},
                   {"tick": 6, "add": {"followers": [{"name": "b"}]}}, {"tick": 8, "remove": "b"}]}


class PettingZoo(unittest.TestCase):
    def play(self, env, seed):
        """Checks every step of an episode, and returns them."""
        draws = np.random.default_rng(0)
        observations, infos = env.reset(seed=seed, options={"unknown": 1})
        self.assertEqual((list(observations), list(infos)), (env.agents, env.agents))
        finished, steps = set(), []
        while env.agents:
            before = set(env.agents)
            steps.append(env.step({name: draws.uniform(-1, 1, env.action_space(name).shape)
                                   for name in sorted(before)}))
            observations, rewards, terminated, truncated, infos = steps[-1]
            for table in steps[-1]:
                self.assertEqual(set(table), before | set(env.agents))
            self.assertFalse(finished & set(observations))
            finished |= {name for name in observations if terminated[name] or truncated[name]}
            self.assertEqual(set(env.agents), set(observations) - finished)
            for name, seen in observations.items():
                space = env.observation_space(name)
                self.assertIs(space, env.observation_space(name))
                self.assertIs(env.action_space(name), env.action_space(name))
                self.assertEqual((seen.shape, seen.dtype), (space.shape, space.dtype))
                self.assertEqual([type(each[name]) for each in steps[-1][1:]], [float, bool, bool, dict])
            self.assertEqual(env.state().shape, env.state_space.shape)
        self.assertEqual(finished, set(env.possible_agents))
        return steps

    def test_followers_fail_and_arrive(self):
        steps = self.play(antenna.pettingzoo.parallel_env(COMINGS, message_size=2, face=True, follow=True), 1)
        self.assertEqual([(tick, name) for tick, step in enumerate(steps)
                          for name, terminated in step[2].items() if terminated],
                         [(2, "F1"), (8, "spare0")])
        self.assertEqual(steps[-1][3], {"F0": True, "F2": True, "spare1": True})
        self.assertGreater(steps[-1][4]["F0"]["result"]["messages"]["learned"]["sent"], 0)

    def test_ticks_without_a_learner_are_passed_over(self):
        steps = self.play(antenna.pettingzoo.parallel_env(GAPS), 1)
        self.assertEqual([list(step[0]) for step in steps], [["a"], ["a", "b"], ["b"], ["b"]])
        self.assertEqual(steps[-1][4]["b"]["result"]["ticks"], 12)

    def test_a_seed_repeats_and_no_seed_moves_on(self):
        env = antenna.pettingzoo.parallel_env(COMINGS, message_size=2)
        first, second, again = ([step[:4] for step in self.play(env, seed)] for seed in (42, None, 42))
        assert_equal(first, again)
        assert_equal(second, [step[:4] for step in self.play(env, None)])
        self.assertFalse(np.array_equal(first[0][0]["F0"], second[0][0]["F0"]))

    def test_copies_never_share_a_world(self):
        env = antenna.pettingzoo.parallel_env(COMINGS, render_mode=None)
        for seeds in ([None] * 8, range(8)):
            copies = [pickle.loads(pickle.dumps(env)) for _ in seeds]
            worlds = {copy.reset(seed=seed if episode == 0 else None)[0]["F0"].tobytes()
                      for episode in range(10) for copy, seed in zip(copies, seeds)}
            self.assertEqual(len(worlds), 80)

    def test_bad_steps(self):
        env = antenna.pettingzoo.parallel_env(COMINGS)
        with self.assertRaisesRegex(RuntimeError, "reset"):
            env.step({})
        env.reset()
        for actions, cause in [({"F9": [0, 0]}, "no learner"), ({"F0": 1}, "shape"),
                               ({"F0": [np.nan, 0]}, "finite")]:
            with self.assertRaisesRegex(antenna.InputError, cause):
                env.step(actions)


class StableBaselines(unittest.TestCase):
    def test_a_step_is_some_ticks_of_every_learner(self):
        options = {"worlds": 2, "reward": "local", "message_size": 1, "byte_cost": 0.5, "set": {"events": []}}
        vector, env = antenna.sb3.vec_env(COMINGS, repeat=5, **options), antenna.Env(COMINGS, **options)
        self.assertEqual((vector.num_envs, vector.action_space.shape), (6, (4,)))
        self.assertEqual(vector.seed(3), [3, 3, 3, 4, 4, 4])
        assert_array_equal(vector.reset(), env.reset(3).reshape(6, -1))
        actions = np.random.default_rng(1).uniform(-1, 1, (2, 3, 4))
        for ticks in (5, 5, 2):
            steps = [env.step(actions[..., :2], message=actions[..., 2:3], send=actions[..., 3] > 0)
                     for _ in range(ticks)]
            observation, reward, done, infos = vector.step(actions.reshape(6, 4))
            assert_array_equal(observation, steps[-1].observation.reshape(6, -1))
            assert_allclose(reward, np.mean([step.reward for step in steps], axis=0).ravel())
            assert_array_equal(done, [ticks == 2] * 6)
        assert_array_equal(infos[4]["terminal_observation"], steps[-1].final_observation[1, 1])
        self.assertEqual((infos[4]["TimeLimit.truncated"], infos[4]["result"]["seed"]), (True, 4))

    def test_only_a_learner_that_was_there_ends_an_episode(self):
        vector = antenna.sb3.vec_env(COMINGS)
        vector.reset()
        steps = [vector.step(np.zeros((5, 2))) for _ in range(12)]
        ends = [(tick, index, infos[index]["TimeLimit.truncated"])
                for tick, (_, _, done, infos) in enumerate(steps) for index in np.flatnonzero(done)]
        self.assertEqual(ends, [(2, 1, False), (8, 3, False), (11, 0, True), (11, 2, True), (11, 4, True)])

    def test_a_model_sees_observations_as_it_did_in_training(self):
        def predict(seen, deterministic):
            return seen[:, :2], None

        vector = antenna.sb3.vec_env(COMINGS)
        scaling = SimpleNamespace(normalize_obs=lambda seen: np.full_like(seen, 0))
        trained = SimpleNamespace(predict=predict, get_vec_normalize_env=lambda: scaling)
        loaded = SimpleNamespace(predict=predict, get_vec_normalize_env=lambda: None, _last_original_obs=[])
        for policy in (vector.policy(trained), vector.policy(loaded, normalize=scaling)):
            self.assertEqual(antenna.run(COMINGS, strategy=policy)["metrics"]["follower_distance"], 0)
        with self.assertRaisesRegex(antenna.InputError, "trained under VecNormalize"):
            vector.policy(loaded)

    def test_a_model_becomes_a_strategy(self):
        model = SimpleNamespace(predict=lambda seen, deterministic: (np.full((len(seen), 2), [0.5, 0]), None))
        result = antenna.run(COMINGS, strategy=antenna.sb3.vec_env(COMINGS, rays=2).policy(model))
        self.assertEqual(result["metrics"]["follower_distance"], 36)
