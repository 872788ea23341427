import contextlib
import csv
import io
import json
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np

import antenna
from support import ROOT, InScratchFolder, command, printed, printed_json, timeless

FOR_EVER = 1_000_000_000


def files_in(folder):
    return {file.relative_to(folder): file.read_bytes() for file in Path(folder).rglob("*") if file.is_file()}


class AsTheCommandLine(InScratchFolder):
    def test_run(self):
        result = antenna.run("sprint", seed=np.int64(3), ticks=250, strategy="linpro",
                             series=Path("ours.csv"), set={"network.budget": 20, "world.edges": "wrap"})
        self.assertEqual(timeless(result), timeless(printed_json(
            "run", "sprint", "--seed=3", "--ticks=250", "--strategy=linpro", "--series=theirs.csv",
            "--set=network.budget=20", "--set=world.edges=wrap")))
        self.assertEqual(Path("ours.csv").read_text(), Path("theirs.csv").read_text())

    def test_a_scenario_is_a_name_a_path_or_a_dict(self):
        file = ROOT / "scenarios/failure.json"
        prints = {antenna.run(each, ticks=50)["fingerprint"]
                  for each in ("failure", file, str(file), json.loads(file.read_text()))}
        self.assertEqual(prints, {printed_json("run", "failure", "--ticks=50")["fingerprint"]})

    def test_a_strategy_with_parameters(self):
        result = antenna.run("sprint", ticks=50, strategy={"type": "greedy", "standoff": 30})
        self.assertEqual(timeless(result), timeless(printed_json(
            "run", "sprint", "--ticks=50", "--strategy=greedy", "--set=followers.0.strategy.standoff=30")))

    def test_compare(self):
        table = antenna.compare("sprint", ["greedy", {"type": "greedy", "standoff": 9}], seeds=range(4, 7),
                                ticks=250)
        self.assertEqual(table, printed_json("compare", "sprint", "--seeds=4:6", "--ticks=250",
                                             '--strategies=greedy,{"type":"greedy","standoff":9}'))

    def test_sweep(self):
        vary = {"followers.0.count": np.array([5, 9]), "strategy": ["greedy", "blacklist"]}
        rows = antenna.sweep("sprint", vary, seeds=2, ticks=220, out="ours")
        printed("sweep", "sprint", "--vary=followers.0.count=5,9", "--vary=strategy=greedy,blacklist",
                "--seeds=2", "--ticks=220", "--out=theirs")
        self.assertEqual(files_in("ours"), files_in("theirs"))
        table = list(csv.DictReader(Path("theirs/runs.csv").read_text().splitlines()))
        self.assertEqual(len(table), 8)
        self.assertEqual(rows, [{key: text if key in ("strategy", "fingerprint") else float(text)
                                 for key, text in row.items()} for row in table])
        self.assertEqual(rows, antenna.sweep("sprint", vary, seeds=2, ticks=220, threads=1))
        self.assertEqual(rows, antenna.sweep("sprint", vary, seeds=2, ticks=220, out="theirs"))

    def test_a_varied_text_is_one_value(self):
        names = ["a,b", "1:3", "true", "12", 'é"']
        rows = antenna.sweep("sprint", {"name": names, "followers.0.count": "2:3"}, seeds=1, ticks=201)
        self.assertEqual([row["name"] for row in rows[::2]], names)

    def test_bad_input_has_its_message(self):
        Path("broken.json").write_text('{\n"tiks": 5}')
        Path("notes.txt").write_text("mine")
        for call, words in [
            (lambda: antenna.run("sprnt"), "run sprnt"),
            (lambda: antenna.run("broken.json"), "run broken.json"),
            (lambda: antenna.run(seed=-1), "run --seed=-1"),
            (lambda: antenna.run(ticks=2.5), "run --ticks=2.5"),
            (lambda: antenna.run(strategy="relai"), "run --strategy=relai"),
            (lambda: antenna.run(set={"network.loss": 2}), "run --set=network.loss=2"),
            (lambda: antenna.run(record="notes.txt"), "run --record=notes.txt"),
            (lambda: antenna.compare("sprint", ["greedy"] * 2), "compare sprint --strategies=greedy,greedy"),
            (lambda: antenna.sweep("sprint", {"k": [1, 0]}, out="o"), "sweep sprint --vary=k=1,0 --out=o"),
            (lambda: antenna.Recording("notes.txt"), "log notes.txt"),
        ]:
            with self.subTest(words), self.assertRaises(antenna.InputError) as caught:
                call()
            self.assertEqual(str(caught.exception), command(*words.split()).stderr.strip())
        self.assertEqual(Path("notes.txt").read_text(), "mine")

    def test_what_only_python_can_get_wrong(self):
        for call, cause in [
            (lambda: antenna.run(set=["k=2"]), "must be a dict"),
            (lambda: antenna.run(set={"k": float("nan")}), "cannot hold"),
            (lambda: antenna.run({"k": {2}}), "cannot hold"),
            (lambda: antenna.run("a\0b"), "null character"),
            (lambda: antenna.run(strategy=7), "a strategy is"),
            (lambda: antenna.compare("sprint", ["greedy"], seeds=[1, 5]), "consecutive"),
            (lambda: antenna.compare("sprint", ["greedy"], seeds=None), "seeds"),
            (lambda: antenna.compare("sprint", []), "missing"),
            (lambda: antenna.sweep("sprint", {"k": 2}), "list of values"),
        ]:
            with self.subTest(cause), self.assertRaisesRegex(antenna.InputError, cause):
                call()

    def test_warnings_are_pythons(self):
        slip = {"network.budget": 1, "network.budget_depth": 17}
        with self.assertWarnsRegex(UserWarning, "can never go") as caught:
            antenna.run("sprint", ticks=201, strategy="linpro", set=slip)
        self.assertEqual(caught.filename, __file__)

    def test_recording(self):
        result = antenna.run("lossy", ticks=20, set={"warmup": 0}, record="run.antenna",
                             positions="places.csv")
        recording = antenna.Recording(Path("run.antenna"))
        self.assertEqual((timeless(recording.result), recording.ticks, recording.scenario["ticks"]),
                         (timeless(result), range(20), 20))

        def rows(columns):
            return [dict(zip(columns, row)) for row in zip(*columns.values())]

        log = printed("log", "run.antenna", "--format=jsonl", "--type=tell", "--ticks=3-9",
                      "--outcome=lost", "--outcome=delivered")
        ours = recording.messages(type="tell", ticks=range(3, 10), outcome=["lost", "delivered"],
                                  payloads=True)
        self.assertGreater(len(ours["payload"]), 100)
        self.assertEqual(rows(ours), [json.loads(line) for line in log.splitlines()])
        self.assertEqual(set(recording.messages(sender="F3")["from"]), {"F3"})
        self.assertNotIn("payload", recording.messages())
        places = csv.DictReader(Path("places.csv").read_text().splitlines())
        self.assertEqual(rows(recording.positions()), [
            {**row, "tick": int(row["tick"]), "x": float(row["x"]), "y": float(row["y"]),
             "following": row["following"] or None} for row in places])
        self.assertEqual(recording.positions(agent="T1", ticks=5)["tick"], [5])
        with self.assertRaisesRegex(antenna.InputError, "no agent is called"):
            recording.messages(agent="F99")


class LongCalls(InScratchFolder):
    def interrupt(self, call, once):
        """Another thread does it, and so shows too that the call lets go of the interpreter's lock."""
        def watch():
            while not once():
                time.sleep(0.01)
            os.kill(os.getpid(), signal.SIGINT)

        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Thread(target=watch, daemon=True).start()
        with self.assertRaises(KeyboardInterrupt):
            call()

    def test_ctrl_c_stops_a_run_that_shows_progress(self):
        terminal = io.StringIO()
        terminal.isatty = lambda: True
        with contextlib.redirect_stderr(terminal):
            self.interrupt(lambda: antenna.run("sprint", ticks=FOR_EVER),
                           lambda: "of 1,000,000,000 ticks" in terminal.getvalue())
        self.assertRegex(terminal.getvalue(), r"\r\033\[KInterrupted after \d+ of \d+ ticks.\n\Z")

    def test_ctrl_c_leaves_a_sweep_its_finished_runs(self):
        table = Path("out/runs.csv")
        vary = {"ticks": [201, FOR_EVER]}
        self.interrupt(lambda: antenna.sweep("sprint", vary, seeds=1, out="out", threads=2),
                       lambda: table.exists() and "\n201," in table.read_text())
        self.assertIn("\n201,1,", Path("out/summary.csv").read_text())


class Package(InScratchFolder):
    def test_a_controller_needs_only_the_standard_library(self):
        script = ("import sys, antenna.blacklist\n"
                  "assert not {'numpy', 'antenna._engine'} & set(sys.modules)\n"
                  "from antenna import *\n"
                  "run('sprint', ticks=201, strategy=antenna.blacklist.BlackList)")
        subprocess.run([sys.executable, "-S", "-c", script], check=True)

    def test_without_the_engine_it_says_so(self):
        done = subprocess.run([sys.executable, "-S", "-c", "import antenna; antenna.run"], text=True,
                              capture_output=True, env={"PYTHONPATH": str(ROOT / "python")})
        self.assertIn("ImportError: antenna.run needs the engine", done.stderr)

    def test_the_tuning_example(self):
        done = subprocess.run([sys.executable, ROOT / "docs/examples/python/tune.py", "210", "2"], check=True,
                              capture_output=True, text=True)
        self.assertRegex(done.stdout, r"\ntuned +0\.\d+")
