import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
from pathlib import Path

from support import ROOT, InScratchFolder, command, printed, printed_json

STUDY = '''
import functools
import antenna
from antenna import Decision

SECRET = "not the strategy's business"
LEAD = 5
LEAD += 3


def ahead(target):
    return target.position + target.velocity * LEAD


class Mine(antenna.Strategy):
    def __init__(self, haste=1):
        self.haste = haste

    def decide(self, me):
        for rows in me.targets:
            return Decision(me.offset_to(ahead(rows)) * self.haste, rows.id)
        return Decision(me.heading.rotated(me.random.uniform(-9, 9)) * me.speed * len(me.parameters))


open("was-run", "a").write("once")
rows = antenna.sweep("sprint", {"strategy": [Mine, functools.partial(Mine, haste=0.01), "greedy"]}, seeds=2,
                     ticks=210, out="sweep")
antenna.run("sprint", strategy=Mine, ticks=30, record="run.antenna")
'''


class Archives(InScratchFolder):
    def make_site(self):
        """Two track files of one name, and a floor plan whose image is elsewhere."""
        for folder in ("site/a", "site/b", "site/images"):
            Path(folder).mkdir(parents=True)
        Path("site/a/walk.csv").write_text("time,id,x,y\n0,a,1,2\n30,a,15,6\n")
        Path("site/b/walk.csv").write_text("time,id,x,y\n0,b,18,18\n30,b,3,17\n")
        Path("site/images/plan.pgm").write_bytes(b"P5 20 20 255\n" + b"\xfe" * 210 + b"\0" + b"\xfe" * 189)
        Path("site/a/plan.yaml").write_text("image: ../images/plan.pgm\nresolution: 1\norigin: [0, 0, 0]\n"
                                            "negate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.25\n")
        Path("site/s.json").write_text(json.dumps({
            "world": {"map": "a/plan.yaml"}, "targets": [{"tracks": "a/walk.csv"}, {"tracks": "b/walk.csv"}],
            "followers": [{"count": 4, "speed": 1, "sense_radius": 6}]}))

    def assert_differs(self, path, cause):
        done = command("verify", path)
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertIn(cause, done.stdout)

    def test_they_verify_without_the_originals_until_a_row_is_changed(self):
        self.make_site()
        fingerprint = printed_json("run", "site/s.json", "--record=run.antenna")["fingerprint"]
        printed("pack", "site/s.json", "--out=packed")
        for shard in (1, 2):
            printed("sweep", "site/s.json", "--vary=strategy=greedy,relay", "--seeds=2", f"--shard={shard}/2",
                    f"--out={shard}")
        shutil.rmtree("site")
        printed("merge", 1, 2, "--out=sweep")
        for shard in "12":
            shutil.rmtree(shard)
        version = printed("--version").strip().removeprefix("antenna ")
        self.assertRegex(version, r"\(commit \w+")
        self.assertEqual(printed("verify", "sweep"),
                         f"Verified: 4 runs came out as stored by Antenna {version}.\n")
        self.assertIn(version, printed("verify", "run.antenna"))
        printed("pack", "run.antenna", "--out=unpacked")
        for folder in ("packed", "unpacked"):
            self.assertEqual(printed_json("run", f"{folder}/scenario.json")["fingerprint"], fingerprint)
        self.assertIn("is there already", command("pack", "lesson", "--out=packed").stderr)

        with sqlite3.connect("run.antenna") as database:
            database.execute("UPDATE position_rows SET x = x + 0.001 WHERE tick = 7 AND agent = 3")
        self.assert_differs("run.antenna", "position_rows")
        for name, cause in (("differences.csv", "differences.csv is not"),
                            ("runs.csv", "strategy=relay, seed 2")):
            table = Path("sweep", name)
            table.write_text(table.read_text()[:-1] + "1\n")
            self.assert_differs("sweep", cause)
        Path("sweep/files-2/walk.csv").write_text("time,id,x,y\n0,b,18,18\n30,b,3,12\n")
        self.assert_differs("sweep", "strategy=greedy, seed 1")

    def test_another_release_is_named_as_a_cause(self):
        shutil.copytree(ROOT / "tests/fixtures/sweep-format-2", "old")
        Path("old/runs.csv").write_text(Path("old/runs.csv").read_text()[:-1] + "1\n")
        self.assert_differs("old", "Antenna 0.2.0 made it")

    def test_every_format_verifies(self):
        fixtures = [*ROOT.glob("tests/fixtures/sweep-format-*"),
                    *ROOT.glob("tests/fixtures/recordings/*.antenna")]
        self.assertEqual(len(fixtures), 6)
        for fixture in fixtures:
            done = command("verify", fixture)
            self.assertRegex(done.stdout, "^Verified|That can explain a difference", done.stderr)

    def test_a_stored_name_cannot_leave_its_folder(self):
        printed("run", "lesson", "--record=run.antenna")
        with sqlite3.connect("run.antenna") as database:
            database.execute("INSERT INTO files VALUES('files/../../outside', 'x')")
        self.assertIn("outside its folder", command("pack", "run.antenna", "--out=pack").stderr)
        self.assertEqual(os.listdir(), ["run.antenna"])

    def test_python_classes_are_kept_and_run_only_when_asked(self):
        Path("study.py").write_text(STUDY)
        subprocess.run([sys.executable, "study.py"], check=True)
        os.remove("study.py")
        self.assertNotIn("SECRET", Path("sweep/code/Mine.py").read_text())
        for path in ("sweep", "run.antenna"):
            refused = command("verify", path)
            self.assertEqual(refused.returncode, 2)
            self.assertIn("add --controller 'python3 -m antenna'", refused.stderr)
            self.assertIn("Verified", printed("verify", path, "--controller=python3 -m antenna"))
        again, = re.findall("One run again: +(.*)", printed("merge", "sweep", "--out=merged"))
        result = json.loads(subprocess.check_output(again + " --json", shell=True))
        self.assertIn(f"Mine,1,{result['fingerprint']}", Path("sweep/runs.csv").read_text())
        self.assertEqual(Path("was-run").read_text(), "once")

    def test_a_controllers_script_is_kept_and_nothing_else(self):
        shutil.copy(ROOT / "docs/examples/python/claim.py", ".")
        Path("token.txt").write_text("secret")
        printed("run", "lesson", "--strategy=external", "--controller=python3 claim.py token.txt",
                "--record=run.antenna")
        os.remove("claim.py")
        with sqlite3.connect("run.antenna") as database:
            self.assertEqual(sorted(database.execute("SELECT name FROM files")),
                             [("code/claim.py",), ("scenario.json",)])
        self.assertIn("Verified", printed("verify", "run.antenna", "--controller=python3 claim.py"))
