"""Runs the manual's commands, scenarios and Python snippets, with the `antenna` that is on the paths.

Experiments are cut to one short run each. What needs a cluster, a display or a learning library is left out.
"""
import functools
import os
import re
import shutil
import subprocess
import tempfile
import textwrap
from pathlib import Path

import antenna
import numpy

ROOT = Path(__file__).resolve().parents[2]
LEFT_OUT = re.compile(r"\$[A-Z]|big\.antenna|--frames|\.mp4|sb3|pettingzoo|vec_env")
NO_SCENARIO = re.compile(r'\{"(protocol|tick|scenario|parallel)"')


def lay_out_files_that_pages_speak_of():
    shutil.copy(ROOT / "docs/examples/python/claim.py", ".")
    shutil.copy(ROOT / "scenarios/handoff.json", "mine.json")
    Path("walkers.csv").write_text("time,id,x,y\n0,a,1,2\n10,a,5,6\n20,a,9,7\n")
    Path("geese.csv").write_text(
        "timestamp,id,lon,lat\n03/04/2018 10:00,a,5,53\n03/04/2018 11:00,a,5.01,53\n")
    Path("depot.pgm").write_bytes(b"P5 20 20 255\n" + b"\xfe" * 210 + b"\0" + b"\xfe" * 189)
    Path("depot.yaml").write_text("image: depot.pgm\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\n"
                                  "occupied_thresh: 0.65\nfree_thresh: 0.25\n")


def commands_in(block):
    for line in block.replace("\\\n", " ").splitlines():
        command = line.removeprefix("$ ").split("  #")[0]
        if re.match("antenna (sweep|compare) ", command):
            yield re.sub(r" --(seeds|ticks) \S+", "", command) + " --seeds 1 --ticks 210"
        elif re.match("antenna |antenna-gui .*--export", command) and not LEFT_OUT.search(command):
            yield command


def names_that_snippets_speak_of():
    class Mine(antenna.Strategy):
        def __init__(self, *arguments):
            pass

        def decide(self, me):
            return antenna.Decision()

    for name in ("compare", "sweep"):
        job = getattr(antenna, name)
        setattr(antenna, name,
                lambda *given, job=job, **keys: job(*given, **keys | {"seeds": 1, "ticks": 210}))
    return {"__name__": "manual", "antenna": antenna, "functools": functools, "Mine": Mine, "Theirs": Mine,
            "MyStrategy": Mine, "move": numpy.zeros((64, 24, 2)), "words": numpy.zeros((64, 24, 4)),
            "speak": numpy.ones((64, 24), bool)}


def main():
    names = names_that_snippets_speak_of()
    count = 0
    lay_out_files_that_pages_speak_of()
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        for language, block in re.findall(r"^ *```(\w+)\n(.*?)^ *```", page.read_text(), re.S | re.M):
            block = textwrap.dedent(block)
            commands = list(commands_in(block)) if language in ("sh", "console") else []
            if language.startswith("json") and not NO_SCENARIO.match(block):
                Path("snippet.json").write_text(block)
                Path("robot.json").write_text(block)
                commands = ["antenna run snippet.json --ticks 3"]
            if language == "python" and not LEFT_OUT.search(block):
                exec(compile(block, page.name, "exec"), names)
                for served in re.findall(r"serve\((\w+)\)", block):
                    Path(f"{served.lower()}.py").write_text(block)
                count += 1
            for command in commands:
                if "$" not in command:
                    shutil.rmtree(re.findall(r"(?:--out (\S+))?$", command.split(" --seeds")[0])[0], True)
                    subprocess.run(command, shell=True, check=True, stdout=subprocess.DEVNULL)
                    count += 1
    assert count > 50, count
    print(count, "snippets ran")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        main()
