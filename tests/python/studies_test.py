import csv
import shlex
import sys
from pathlib import Path

import antenna
import strategies
from support import InScratchFolder, command, printed, printed_json

HORIZON = "followers.0.strategy.horizon"
SHORT = ["sprint", "--ticks=260", "--seeds=3"]


def rows_of(path):
    return list(csv.DictReader(Path(path).read_text().splitlines()))


class KeysOfSomeStrategies(InScratchFolder):
    def test_the_others_run_once_and_the_differences_are_those_of_compare(self):
        for order in ("linpro,relay", "relay,linpro"):
            sweep = ["sweep", *SHORT, f"--vary=strategy={order}", f"--vary={HORIZON}=1,3", f"--out={order}"]
            printed(*sweep)
            self.assertEqual(sorted((row["strategy"], row[HORIZON]) for row in rows_of(f"{order}/runs.csv")),
                             [("linpro", "")] * 3 + [("relay", "1")] * 3 + [("relay", "3")] * 3)
            self.assertIn("holds 9 runs already; 0 to do", command(*sweep).stderr)
            differences = rows_of(f"{order}/differences.csv")
            self.assertEqual([(row["strategy"], row[HORIZON], row["runs"]) for row in differences],
                             [(order.split(",")[1], horizon, "3") for horizon in "13"])
            for row in differences:
                both = order.replace("relay", f'{{"type":"relay","horizon":{row[HORIZON]}}}')
                report = printed_json("compare", *SHORT, f"--strategies={both}")
                compared = report["strategies"][1]["difference"]
                for end in ("mean", "low", "high"):
                    self.assertEqual(float(row[f"k_coverage_{end}"]), compared["k_coverage"][end])

    def test_python_gives_none_for_the_empty_cell(self):
        rows = antenna.sweep("lesson", {"strategy": ["greedy", "relay"], HORIZON: [1, 2]}, seeds=1)
        self.assertEqual([row[HORIZON] for row in rows], [None, 1, 2])
        rows = antenna.sweep("lesson", {"strategy": ["Greedy", "relay"], HORIZON: [1]}, seeds=1)
        self.assertEqual([row[HORIZON] for row in rows], [None, 1])

    def test_a_key_that_none_has_is_refused(self):
        done = command("sweep", *SHORT, "--vary=strategy=linpro,greedy", f"--vary={HORIZON}=1,3", "--out=x")
        self.assertEqual(done.returncode, 2)
        self.assertIn("horizon: unknown key", done.stderr)


class OwnMetrics(InScratchFolder):
    def test_the_mean_from_the_warm_up_on_is_a_metric(self):
        served = ["--strategy=external", "--controller",
                  shlex.join([sys.executable, strategies.__file__, "Clock"])]
        for result in (antenna.run("lesson", strategy=strategies.Clock, set={"warmup": 20}),
                       printed_json("run", "lesson", "--set=warmup=20", *served),
                       printed_json("run", "lesson", "--set=warmup=20", *served, "--nodes")):
            self.assertEqual(result["metrics"]["time_of_day"], 39.5)
        self.assertEqual(antenna.sweep("lesson", strategy=strategies.Clock, seeds=1)[0]["time_of_day"], 29.5)
        self.assertIn("29.5", printed("compare", "lesson", "--strategies=external", *served[1:], "--seeds=2",
                                      "--metric=time_of_day"))

    def test_a_name_that_is_taken_or_odd_is_refused(self):
        for name, cause in (("k_coverage", "has a metric"), ("seed", "has a metric"),
                            ("=a b", "letters, digits")):
            with self.assertRaisesRegex(RuntimeError, cause):
                antenna.run("lesson", strategy={"type": strategies.Clock, "name": name})
