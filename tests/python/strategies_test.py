import functools
import json
import math
import shlex
import sys
import traceback
from pathlib import Path

import antenna
import strategies
from antenna import Decision, Strategy
from strategies import BlackList, Echo, Nearest, Odd, OwnTracker, Surveyor, Whim
from support import COMINGS, InScratchFolder, printed, printed_json, timeless

ROUGH = {**COMINGS, "network": {"budget": 300, "loss": 0.2, "jitter": 2, "channel": {}},
         "world": {"width": 200, "height": 200, "edges": "wrap", "obstacles": [{"circle": [50, 50, 20]}]},
         "followers": [{"count": 4, "max_acceleration": 0.5, "sensor": {"noise": 1},
                        "strategy": {"type": "external", "list": [1.5]}},
                       {"position": [100, 100], "heading": 0}]}


def served(strategy):
    return shlex.join([sys.executable, strategies.__file__, strategy.__name__])


class Broken(Strategy):
    def decide(self, me):
        return Decision(move=(1 / (3 - me.tick), 0))


class AsThroughThePipe(InScratchFolder):
    def test_one_result(self):
        Path("rough.json").write_text(json.dumps(ROUGH))
        for scenario, ticks, more in (("rough.json", 12, ()), ("sprint", 30, (BlackList,))):
            for strategy in (Nearest, Echo, Odd, *more):
                with self.subTest(scenario=scenario, strategy=strategy):
                    piped = printed_json("run", scenario, f"--ticks={ticks}", "--set=warmup=0",
                                         "--strategy=external", "--controller", served(strategy))
                    here = antenna.run(scenario, ticks=ticks, set={"warmup": 0}, strategy=strategy)
                    self.assertEqual(timeless(here), timeless(piped))

    def test_every_field_of_a_decision_gives_one_run_however_it_travels(self):
        world = {"ticks": 40, "targets": [{"count": 2}], "followers": [{"count": 4, "speed": 20}],
                 "world": {"width": 200, "height": 200, "obstacles": [{"rect": [60, 20, 70, 180]}]},
                 "events": [{"tick": 15, "obstacle": {"circle": [140, 100, 30]}}]}
        for seed in range(8):
            ways = [{"strategy": Whim}, {"strategy": Whim, "record": "run.antenna"},
                    {"strategy": "external", "controller": served(Whim)}]
            self.assertEqual(len({antenna.run(world, seed=seed, **way)["fingerprint"] for way in ways}), 1)

    def test_ways_bytes_and_the_battery_are_the_same(self):
        world = {"ticks": 20, "world": {"width": 20, "height": 20, "obstacles": [{"rect": [9, 0, 11, 15]}]},
                 "followers": [{"count": 2, "position": [3, 3], "radius": 0.5, "speed": 0.3,
                                "drive": "differential", "battery": {"capacity": 100, "idle": 1}}]}
        here = antenna.run(world, strategy=Surveyor)
        piped = antenna.run(world, strategy="external", controller=served(Surveyor))
        self.assertEqual(timeless(here), timeless(piped))
        self.assertEqual(here["messages"]["way"]["bytes"], 40 * (16 + 10))
        self.assertNotIn("claimed", here["messages"]["way"])
        self.assertIs(here["messages"]["boast"]["claimed"], True)

    def test_points_and_tracks_are_the_same(self):
        for strategy, tracker in ((OwnTracker, "none"), (Nearest, "shared")):
            keys = {"ticks": 60, "set": {"warmup": 0, "followers.0.tracker": tracker}}
            here = antenna.run("nameless", strategy=strategy, detections="d.csv", estimates="e.csv", **keys)
            piped = antenna.run("nameless", strategy="external", controller=served(strategy), **keys)
            self.assertEqual(timeless(here), timeless(piped))
            self.assertGreater(here["metrics"]["any_coverage"], 0.2)
            points, estimates = (Path(name).read_text().splitlines()[1:] for name in ("d.csv", "e.csv"))
            self.assertEqual([row + "," for row in points] == estimates, tracker == "none")

    def test_head_for_goes_round_obstacles_that_appear(self):
        lengths = []

        class Go(Strategy):
            def decide(self, me):
                lengths.append((len(me.world.obstacles), me.way_length((18, 10))))
                return me.head_for((18, 10), follow=0)

        pocket = [[6, 6], [12, 6], [12, 14], [6, 14], [6, 13], [11, 13], [11, 7], [6, 7]]
        world = {"ticks": 300, "warmup": 200, "k": 1, "world": {"width": 20, "height": 20},
                 "targets": [{"position": [18, 10], "motion": "still"}],
                 "followers": [{"position": [9, 10], "speed": 0.2, "sense_radius": 3}],
                 "events": [{"tick": 1, "obstacle": {"polygon": pocket}}]}
        self.assertEqual(antenna.run(world, strategy=Go)["metrics"]["k_coverage"], 1)
        self.assertEqual(lengths[0], (0, 9))
        self.assertEqual(lengths[1][0], 1)
        self.assertAlmostEqual(lengths[1][1], math.hypot(3.2, 3) + 7 + math.hypot(6, 4), 4)

    def test_a_controller_decides_for_external_followers_alone(self):
        prints = {antenna.run(ROUGH, controller=each)["fingerprint"] for each in (Nearest, served(Nearest))}
        prints.add(antenna.run(ROUGH, set={"followers.0.strategy.type": Nearest})["fingerprint"])
        self.assertEqual(len(prints), 1)
        self.assertNotIn(antenna.run(ROUGH, strategy=Nearest)["fingerprint"], prints)
        with self.assertWarnsRegex(UserWarning, "will not be used"):
            antenna.run(COMINGS, controller=Nearest)

    def test_its_reasons_are_recorded(self):
        class Idler(Strategy):
            def decide(self, me):
                me.reason("idle", "is taking a rest")
                return Decision()

        antenna.run(COMINGS, strategy=Idler, record="run.antenna")
        self.assertIn("is taking a rest", printed("explain", "run.antenna", "--target=T0", "--tick=2"))

    def test_an_impossible_answer_is_refused(self):
        for decision, cause in [(Decision(follow=99), "no such agent"), (Decision(follow=2), "not a target"),
                                (Decision(follow=-1), "follow"), (Decision(follow=True), "follow"),
                                (Decision((1, 2, 3)), "move"), (Decision((math.nan, 0)), "float"),
                                (None, "must return a Decision")]:
            fixed = type("Fixed", (Strategy,), {"decide": lambda self, me: decision})
            with self.subTest(cause), self.assertRaisesRegex((RuntimeError, ValueError, TypeError), cause):
                antenna.run(COMINGS, strategy=fixed)


class InThisProcess(InScratchFolder):
    def test_exceptions_come_with_their_traceback(self):
        for call in (lambda: antenna.run(COMINGS, strategy=Broken),
                     lambda: antenna.compare(COMINGS, ["greedy", Broken], seeds=3, threads=2),
                     lambda: antenna.sweep(COMINGS, strategy=Broken, out="out", threads=1)):
            try:
                call()
                self.fail("nothing was raised")
            except ZeroDivisionError:
                self.assertIn("1 / (3 - me.tick)", traceback.format_exc())

    def test_several_classes_in_one_comparison(self):
        table = antenna.compare(COMINGS, ["blacklist", BlackList, Nearest, Odd], seeds=3, threads=2)
        self.assertEqual([row["strategy"] for row in table["strategies"]],
                         ["blacklist", "BlackList_2", "Nearest", "Odd"])
        for row, strategy in zip(table["strategies"][1:], (BlackList, Nearest, Odd)):
            alone = antenna.compare(COMINGS, ["external"], seeds=3, controller=served(strategy))
            self.assertEqual(row["metrics"], alone["strategies"][0]["metrics"])

    def test_a_class_does_not_hide_a_built_in_strategy(self):
        class Greedy(Strategy):
            def __init__(self, pace):
                self.pace = pace

            def decide(self, me):
                return Decision((self.pace, 0))

        paced = [lambda: Greedy(0), functools.partial(Greedy, 1)]
        rows = antenna.sweep(COMINGS, {"strategy": [*paced, "greedy"]}, seeds=1)
        self.assertEqual([row["follower_distance"] for row in rows[:2]], [0, 36])
        self.assertEqual(rows[2]["fingerprint"], antenna.run(COMINGS, strategy="greedy")["fingerprint"])
        with self.assertRaisesRegex(antenna.InputError, "name the class Greedy itself"):
            antenna.run(COMINGS, strategy=Greedy(1))

    def test_a_sweep_does_not_carry_on_with_a_changed_class(self):
        class Mine(Nearest):
            pass

        rows = antenna.sweep(COMINGS, strategy=Mine, seeds=2, out="out")
        self.assertEqual(antenna.sweep(COMINGS, strategy=Mine, seeds=3, out="out")[:2], rows)
        before = [Path("out", name).read_text() for name in ("runs.csv", "sweep.json")]
        Mine.decide = Odd.decide
        with self.assertRaisesRegex(antenna.InputError, "no longer repeats"):
            antenna.sweep(COMINGS, strategy=Mine, seeds=4, out="out")
        self.assertEqual([Path("out", name).read_text() for name in ("runs.csv", "sweep.json")], before)

    def test_the_length_of_a_way(self):
        kept = []

        class Surveyor(Strategy):
            def decide(self, me):
                kept.append(me)
                return Decision()

        antenna.run({"ticks": 1, "targets": [{}], "world": {"obstacles": [{"rect": [40, 0, 60, 50]}]},
                     "followers": [{"position": [10, 10], "strategy": Surveyor}]})
        self.assertAlmostEqual(kept[0].way_length((90, 10)), 120, places=3)
        self.assertEqual(kept[0].way_length([90, 10], limit=100), math.inf)
        with self.assertRaisesRegex(ValueError, "finite point"):
            kept[0].way_length((math.nan, 0))
