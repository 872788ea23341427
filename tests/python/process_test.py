"""The engine as part of a Python process: signals, forks and imports."""
import os
import random
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np

import antenna
from support import COMINGS, InScratchFolder


class Process(InScratchFolder):
    def assert_unwinds(self, work):
        """A signal's handler raises soon after the work begins. Unheard, the work fails in another way."""
        def interrupt(*_):
            raise KeyboardInterrupt

        self.addCleanup(signal.signal, signal.SIGALRM, signal.signal(signal.SIGALRM, interrupt))
        with self.assertRaises(KeyboardInterrupt) as caught:
            signal.setitimer(signal.ITIMER_REAL, 0.05)
            work()
        self.assertIsNone(caught.exception.__context__)

    def test_ctrl_c_is_heard_while_tracks_load(self):
        # It can feed the pipe to its end only if the reader never gives up.
        os.mkfifo("rows.csv")
        feeder = subprocess.Popen("yes 1,a,2,3 | head -c 1500000000 >rows.csv", shell=True)
        self.assert_unwinds(lambda: antenna.run({"targets": [{"tracks": "rows.csv"}]}))
        self.assertNotEqual(feeder.wait(), 0)

    def test_ctrl_c_is_heard_within_a_tick(self):
        draws = random.Random(1)
        circles = [{"circle": [draws.uniform(0, 1000), draws.uniform(0, 1000), 9]} for _ in range(300)]
        crowd = {"ticks": 1, "world": {"obstacles": circles},
                 "targets": [{"count": 200_000, "motion": "random_waypoint", "strategy": "silent"}]}
        self.assert_unwinds(lambda: antenna.run(crowd, positions="positions.csv"))
        self.assertFalse(Path("positions.csv").exists())

    def test_a_forked_child_can_use_and_free_an_env(self):
        env = antenna.Env(COMINGS, worlds=4, threads=2)
        env.reset()
        for steps in (0, 1):
            if (child := os.fork()) == 0:
                signal.alarm(60)
                for _ in range(steps):
                    env.step(np.zeros((*env.shape[:2], 2)))
                del env
                os._exit(0)
            self.assertEqual(os.waitpid(child, 0)[1], 0)

    def test_a_star_imports_all_that_there_is(self):
        subprocess.run([sys.executable, "-c", "from antenna import *; Env, Policy, run, serve"], check=True)

    def test_what_would_not_be_finite_is_refused(self):
        for options in ({"byte_cost": 1e308}, {"set": {"followers.0.sense_radius": 1e-40}},
                        {"set": {"followers.0.speed": 1e-40}}):
            with self.subTest(options), self.assertRaises(antenna.InputError):
                antenna.Env(COMINGS, **options)
        with self.assertRaisesRegex(antenna.InputError, "too small"):
            antenna.run(COMINGS, strategy=lambda seen: seen[:, :2], set={"followers.0.sense_radius": 1e-40})

    def test_a_table_replaces_another_file_only_by_force(self):
        Path("mine.csv").write_text("t,x,y\n")
        with self.assertRaisesRegex(antenna.InputError, "not a table that Antenna wrote"):
            antenna.run(COMINGS, series="mine.csv")
        antenna.run(COMINGS, series="mine.csv", force=True)
        self.assertTrue(Path("mine.csv").read_text().startswith("tick,"))
