import copy
import os
from pathlib import Path

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

import antenna
from antenna import Env
from strategies import Nearest
from support import COMINGS, InScratchFolder, printed, printed_json, timeless


def still(env):
    return np.zeros((*env.shape[:2], 2))


def episode(env, act, seed=1):
    observation, steps = env.reset(seed), []
    while not (steps and steps[-1].done.all()):
        steps.append(env.step(**act(observation)))
        observation = steps[-1].observation
    return steps


def chatter(observation):
    """Actions of every kind, which depend on all of the observation."""
    mix = observation.sum(axis=-1, dtype=np.float64)[..., None] * np.arange(1, 6)
    return {"move": np.sin(mix[..., :2]), "face": np.cos(mix[..., :2]), "message": np.sin(mix[..., 2:]),
            "follow": (mix[..., 0] % 3).astype(int) - 1, "send": mix[..., 1] % 1 < 0.7}


def scene(followers, targets, **more):
    return {"ticks": 20, "followers": [{"heading": 0, **group} for group in followers],
            "targets": [{"motion": "still", **group} for group in targets], **more}


class Rewards(InScratchFolder):
    def test_the_mean_team_reward_is_k_coverage(self):
        env = Env("sprint", worlds=2, message_size=3)
        steps = episode(env, chatter)
        self.assertEqual(len(steps), 3000)
        means = np.mean([step.reward for step in steps[env.warmup:]], axis=0, dtype=np.float64)
        for world, result in enumerate(steps[-1].results):
            self.assertGreater(result["metrics"]["k_coverage"], 0)
            assert_array_equal(means[world], result["metrics"]["k_coverage"])

    def test_standing_still_scores_as_greedy_at_speed_0(self):
        env = Env("sprint", worlds=2)
        for result in episode(env, lambda _: {"move": still(env)}, seed=5)[-1].results:
            greedy = printed_json("run", "sprint", "--strategy=greedy", "--set=followers.0.speed=0",
                                  f"--seed={result['seed']}")
            self.assertEqual((result["metrics"], result["targets"]), (greedy["metrics"], greedy["targets"]))

    def test_local_reward_follow_and_the_cost_of_bytes(self):
        world = scene([{"count": 3, "position": [100, 100]}, {"position": [900, 900]}],
                      [{"position": [110, 100]}, {"position": [100, 150]}])
        env = Env(world, reward="local", byte_cost=0.125, message_size=2)
        env.reset()
        for follow, reward in [(None, [0, 0, 0, 0]), ([[0, 0, 1, 0]], [1, 1, 1, 0]),
                               ([[0, -1, 2, 3]], [1, 0, 0, 0])]:
            assert_array_equal(env.step(still(env), follow=follow).reward, [reward])
        step = env.step(still(env), message=np.ones((1, 4, 2)), send=[[True, False, False, True]])
        assert_array_equal(step.reward, [[-3, 0, 0, -3]])

    def test_only_bytes_that_the_budget_lets_through_cost(self):
        env = Env(scene([{"count": 2, "position": [9, 9]}], [{"position": [900, 900]}],
                        network={"budget": 10, "budget_depth": 24}), byte_cost=1, message_size=2)
        steps = episode(env, lambda _: {"move": still(env), "message": np.ones((1, 2, 2))})
        tally = steps[-1].results[0]["messages"]["learned"]
        self.assertEqual(-sum(step.reward.sum() for step in steps), tally["bytes"])
        self.assertTrue(0 < tally["bytes"] < 24 * tally["sent"])


class Observations(InScratchFolder):
    def test_each_part(self):
        world = scene([{"position": [50, 500]}, {"position": [50, 440]}],
                      [{"position": [100, 500], "k": 3}, {"position": [50, 520]}, {"position": [50, 700]}],
                      world={"obstacles": [{"rect": [121, 490, 130, 510]}]}, network={"latency": 2})
        env = Env(world, rays=4, targets=3, followers=2, messages=2, message_size=1)
        env.reset()
        env.step([[[0, 0], [0, 0]]], message=[[[5], [7]]])
        seen = env.step([[[0.5, 0], [0, 30]]], face=[[[0, 1], [0, 0]]]).observation
        self.assertEqual((seen.dtype, seen.shape), (np.float32, env.shape))
        expected = {"position": [-4.49, 0], "velocity": [0.5, 0], "facing": [0, 1], "radio": [1, 0],
                    "rays": [0.7, 1, 0.51, 1],
                    "targets": [1, -0.01, 0.2, 0, 0, 2, 1, 0.49, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0],
                    "followers": [1, -0.01, -0.58, 0, 1, 0, 0, 0, 0, 0], "messages": [1, 2, 7, 0, 0, 0]}
        assert_allclose(seen[0, 0], sum(expected.values(), []), atol=1e-6)
        self.assertEqual({name: part.stop - part.start for name, part in env.layout.items()},
                         {name: len(values) for name, values in expected.items()})
        self.assertEqual(env.state_names, ["T0", "T1", "T2", "F0", "F1"])
        assert_array_equal(env.state()[0, 2:], [[1, 50, 700, 0, 0], [1, 51, 500, 1, 0], [1, 50, 442, 0, 2]])

    def test_nothing_beyond_sight_and_radio_shows(self):
        base = scene([{"position": [300, 300], "sense_angle": 180, "speed": 0, "max_turn": 0},
                      {"position": [330, 330], "speed": 0, "sense_radius": 10}], [{"position": [340, 300]}],
                     world={"obstacles": [{"rect": [310, 260, 330, 280]}]}, network={"loss": 0.3})

        def seen_with(section, **group):
            world = copy.deepcopy(base)
            world[section] += [{"speed": 0.1, **group}] if group else []
            steps = episode(Env(world, message_size=3), chatter)
            return np.array([step.observation[0, 0] for step in steps])

        for section, group, shows in [
            ("targets", {"position": [405, 300]}, False), ("targets", {"position": [395, 300]}, True),
            ("targets", {"position": [280, 300]}, False), ("targets", {"position": [340, 240]}, False),
            ("followers", {"position": [145, 300]}, False), ("followers", {"position": [155, 300]}, True),
            ("followers", {"position": [900, 900], "count": 30}, False),
        ]:
            with self.subTest(section=section, **group):
                # As many agents, far away, since ids key the radio's draws.
                alone = seen_with(section, **{**group, "position": [900, 100]})
                self.assertEqual(not np.array_equal(seen_with(section, **group), alone), shows)

    def test_a_missed_target_is_neither_shown_nor_followed(self):
        env = Env(scene([{"position": [9, 9], "sensor": {"miss": 1}}], [{"position": [20, 9], "k": 1}]))
        self.assertFalse(env.reset()[..., env.layout["targets"]].any())
        self.assertEqual(env.step(still(env)).reward.item(), 0)

    def test_the_blind_and_the_fixed_see_numbers(self):
        env = Env(scene([{"sense_radius": 0}, {"speed": 0}], [{}], network={"budget": 1}), targets=0)
        self.assertTrue(np.isfinite(env.reset()).all())


class Episodes(InScratchFolder):
    def test_neither_threads_nor_other_worlds_show(self):
        def seen(worlds, threads, seed):
            env = Env("lossy", ticks=30, set={"warmup": 0}, worlds=worlds, threads=threads, message_size=3)
            return np.array([step.observation for step in episode(env, chatter, seed)[:-1]])

        many = seen(5, 3, seed=1)
        assert_array_equal(many, seen(5, 1, seed=1))
        assert_array_equal(many[:, 3:4], seen(1, 2, seed=4))

    def test_a_world_starts_again_with_a_later_seed(self):
        env = Env(COMINGS, worlds=2, message_size=3)
        steps = episode(env, chatter, seed=7)
        self.assertEqual([bool(step.done.any() or step.results) for step in steps], [False] * 11 + [True])
        self.assertEqual([result["seed"] for result in steps[-1].results], [7, 8])
        assert_array_equal(steps[-1].observation, Env(COMINGS, worlds=2, message_size=3).reset(9))
        longer = episode(Env(COMINGS, worlds=2, message_size=3, ticks=13), chatter, seed=7)[11]
        assert_array_equal(steps[-1].final_observation, longer.observation[:, :5])
        assert_array_equal(env.reset(), steps[-1].observation)
        assert_array_equal(env.reset(), env.reset(11))

    def test_followers_fail_and_arrive(self):
        env = Env(COMINGS, reward="local", byte_cost=1, message_size=3)
        self.assertEqual(env.names, ["F0", "F1", "F2", "spare0", "spare1"])
        steps = episode(env, chatter)
        masks = ["".join(str(int(alive)) for alive in step.alive[0]) for step in steps]
        self.assertEqual(masks, ["11100"] * 2 + ["10100"] * 3 + ["10111"] * 3 + ["10101"] * 3 + ["11100"])
        for step, later in zip(steps, steps[1:]):
            assert_array_equal(step.observation.any(axis=-1), step.alive)
            self.assertFalse(later.reward[~step.alive].any())

    def test_targets_from_tracks_have_their_places_in_the_state(self):
        Path("walks.csv").write_text("tick,id,x,y\n0,a,1,1\n5,a,6,1\n2,b,8,8\n5,b,8,9\n")
        env = Env({"ticks": 5, "targets": [{"tracks": "walks.csv"}], "followers": [{"name": "me"}]})
        self.assertEqual(env.state_names, ["Ta", "Tb", "me"])
        env.reset()
        assert_array_equal(env.state()[0, :2], [[1, 1, 1, 1, 0], [0, 0, 0, 0, 0]])

    def test_learners_join_a_scripted_team(self):
        groups = [{"count": 2, "strategy": "linpro"}, {"count": 2, "strategy": "external"},
                  {"strategy": Nearest}]
        env = Env({**COMINGS, "followers": groups, "events": []}, worlds=2, threads=2)
        self.assertEqual(env.names, ["F2", "F3"])
        last = episode(env, lambda _: {"move": still(env)})[-1]
        self.assertTrue(last.results[0]["messages"])
        assert_array_equal(last.final_state[0, 2:, 3:].any(axis=-1), [True, True, False, False, True])

    def test_returned_arrays_stay_as_they_were(self):
        env = Env(COMINGS, message_size=3)
        observation, kept = env.reset(), []
        for _ in range(15):
            step = env.step(**chatter(observation))
            kept += [(array, array.copy()) for array in (observation, step.reward, step.alive, step.done)]
            observation = step.observation
        for array, then in kept:
            assert_array_equal(array, then)

    def test_memory_stays_flat(self):
        env = Env("sprint", ticks=2, set={"warmup": 0}, message_size=3, threads=1)

        def resident_after(episodes):
            for _ in range(episodes):
                episode(env, chatter, seed=None)
            return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE")

        before = resident_after(50)
        self.assertLess(resident_after(1000) - before, 500_000)

    def test_a_bad_step_is_refused_and_changes_nothing(self):
        env, twin = Env(COMINGS, worlds=2, message_size=1), Env(COMINGS, worlds=2, message_size=1)
        move, flawed = np.ones((2, 5, 2)), np.ones((2, 5, 2))
        flawed[1, 3, 0] = np.nan
        for call in (lambda: env.step(move), env.state):
            with self.assertRaisesRegex(RuntimeError, r"call reset\(\)"):
                call()
        env.reset()
        twin.reset()
        for actions, cause in [
            ({"move": move[0]}, r"move must have the shape \(2, 5, 2\), not \(5, 2\)"),
            ({"move": flawed}, r"move\[1, 3\] holds nan"), ({"face": flawed}, r"face\[1, 3\] holds nan"),
            ({"message": flawed[..., :1]}, r"message\[1, 3\]"), ({"message": move}, "message must have"),
            ({"follow": np.full((2, 5), 4)}, "slot below 4"), ({"follow": move[..., 0]}, "whole numbers"),
            ({"send": np.ones((2, 5), bool)}, "needs a message"), ({"move": None}, "move is missing"),
            ({"move": move.astype(str)}, "must hold numbers"),
        ]:
            with self.subTest(cause), self.assertRaisesRegex(antenna.InputError, cause):
                env.step(**{"move": move, **actions})
        assert_array_equal(env.step(np.asfortranarray(move)).observation, twin.step(move).observation)

    def test_bad_options(self):
        for options, cause in [({"worlds": 0}, "worlds"), ({"rays": -1}, "rays"),
                               ({"targets": 2.5}, "targets"),
                               ({"reward": "mine"}, "reward"), ({"byte_cost": np.nan}, "byte_cost"),
                               ({"ticks": 0}, "one tick"), ({"set": {"k": 0}}, "k: "),
                               ({"set": {"followers": [], "events": []}}, "one follower")]:
            with self.subTest(cause), self.assertRaisesRegex(antenna.InputError, cause):
                Env(COMINGS, **options)


class Policies(InScratchFolder):
    def test_a_policy_gives_the_run_that_it_gives_in_the_environment(self):
        options = {"set": {"network": {"loss": 0.2, "jitter": 1, "budget": 20}}}
        env = Env(COMINGS, message_size=3, **options)
        learned = episode(env, chatter, seed=4)[-1].results[0]
        result = antenna.run(COMINGS, seed=4, strategy=env.policy(chatter), record="run.antenna", **options)
        self.assertEqual(timeless(result), timeless(learned))
        log = antenna.Recording("run.antenna").messages(type="learned", payloads=True)
        self.assertEqual(set(log["bytes"]), {16 + 4 * 3})
        self.assertEqual({len(words) for words in log["payload"]}, {3})
        self.assertIn("learned policy", printed("explain", "run.antenna", "--target=T0", "--tick=1"))

    def test_a_bare_function_is_compared_with_others(self):
        def stand(observation):
            return np.zeros((len(observation), 2))

        fixed = {"followers.0.speed": 0, "events": []}
        table = antenna.compare(COMINGS, ["greedy", stand], seeds=3, set=fixed)
        self.assertEqual(table["strategies"][1]["strategy"], "stand")
        self.assertEqual(table["strategies"][1]["metrics"], table["strategies"][0]["metrics"])

    def test_a_bad_policy(self):
        for policy, cause in [(lambda seen: seen, "must be 2 numbers"),
                              (lambda seen: {"go": 1}, "needs move"),
                              (lambda seen: seen[:, :2] * np.nan, "not finite"),
                              (lambda seen: {"move": seen[:, :2] * np.nan}, r"move\[0\] holds"),
                              (lambda seen: seen[:1, :2], r"shape \(3, 2\)")]:
            for call in (lambda: antenna.run(COMINGS, strategy=policy),
                         lambda: antenna.compare(COMINGS, [policy], seeds=2)):
                with self.subTest(cause), self.assertRaisesRegex(antenna.InputError, cause):
                    call()
