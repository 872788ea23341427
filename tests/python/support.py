"""What the Python tests share. They need the `antenna` program on the path."""
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# F1 fails, two spares arrive, and one of those fails too.
COMINGS = {"ticks": 12, "world": {"width": 200, "height": 200}, "targets": [{"count": 2}],
           "followers": [{"count": 3}],
           "events": [{"tick": 3, "remove": "F1"},
                      {"tick": 6, "add": {"followers": [{"name": "spare", "count": 2}]}},
                      {"tick": 9, "remove": "spare0"},
                      {"tick": 12, "add": {"followers": [{"name": "late"}]}}]}


def command(*words):
    return subprocess.run(["antenna", *map(str, words)], capture_output=True, text=True)


def printed(*words):
    done = command(*words)
    assert done.returncode == 0, done.stderr
    return done.stdout


def printed_json(*words):
    return json.loads(printed(*words, "--json"))


def timeless(result):
    return {key: value for key, value in result.items() if key != "seconds"}


class InScratchFolder(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)
