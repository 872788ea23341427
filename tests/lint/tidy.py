"""Runs clang-tidy on the build's sources: tidy.py BUILD [FOLDER...]

Nearly all of clang-tidy's time goes on library headers, so it is given many folders at once. A batch that
passed is skipped until its text, its flags or the checks change.
"""
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

TIDY = "clang-tidy-19"
# Warnings are the compiler's job. Boost 1.74 has one that Clang makes an error.
QUIET = ["-w", "-Wno-enum-constexpr-conversion"]
ROOT = Path(__file__).resolve().parents[2]
PASSED = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "antenna" / "tidy"
BATCHES = ["core", "agents", "node", "cli", "gui", "python", "tests/gui", "tests/core", "tests/ros",
           "tests"]


@dataclass
class Unit:
    """What the build compiles at once: usually one folder."""
    sources: list[Path]
    flags: list[str]

    def batch(self) -> str:
        first = self.sources[0]
        if first.stem.endswith("_simd") or any("int main(" in source.read_text() for source in self.sources):
            return str(first.relative_to(ROOT))
        return next(name for name in BATCHES if first.is_relative_to(ROOT / name))


def unit_of(entry: dict[str, str]) -> Unit:
    file = Path(entry["file"])
    names = re.findall(r'#include "(.*)"', file.read_text()) if "Unity" in file.parts else [file]
    words = shlex.split(entry["command"].replace("-isystem ", "-isystem"))
    flags = [word for word in words if word.startswith(("-I", "-D", "-isystem", "-std", "-fPI"))]
    return Unit([Path(name) for name in names], flags)


def digest(file: Path, flags: list[str]) -> str:
    """Covers every file of ours that is included, comments too, since they can silence a check."""
    listing = subprocess.run(["c++", *flags, "-MM", file], capture_output=True, text=True, check=True).stdout
    files = [ROOT / ".clang-tidy", *map(Path, shlex.split(listing.replace("\\\n", " "))[1:])]
    text = " ".join([TIDY, *flags, *(each.read_text() for each in files)])
    return hashlib.sha256(text.replace(str(ROOT), "").encode()).hexdigest()


def passes(file: Path, units: list[Unit]) -> bool:
    file.write_text("".join(f'#include "{source}"\n' for unit in units for source in unit.sources))
    flags = ["-std=c++20", *dict.fromkeys(flag for unit in units for flag in unit.flags)]
    mark = PASSED / digest(file, flags)
    if mark.exists():
        return True
    run = subprocess.run([TIDY, "--quiet", f"--config-file={ROOT / '.clang-tidy'}", file,
                          "--", *QUIET, *flags],
                         capture_output=True, text=True)
    clashes = re.findall(r".*clang-diagnostic-error.*", run.stdout)
    if clashes and len(units) > 1:
        print(f"{clashes[0]}\nTwo folders may share a local name, so each is linted alone.", flush=True)
        return all([passes(file, [unit]) for unit in units])
    if run.returncode == 0:
        mark.touch()
    else:
        print(run.stdout or run.stderr, flush=True)
    return run.returncode == 0


def main(build: Path, folders: list[Path]) -> int:
    entries = json.loads((build / "compile_commands.json").read_text())
    units = [unit_of(entry) for entry in entries if Path(entry["file"]).exists()]
    units = [unit for unit in units if not unit.sources[0].is_relative_to(build)
             and any(map(unit.sources[0].is_relative_to, folders))]
    # Sources with Qt classes include what moc writes.
    generators = {name for unit in units for name in re.findall(r"[\w-]+_autogen\b", " ".join(unit.flags))}
    if generators:
        subprocess.run(["cmake", "--build", build, "--target", *sorted(generators)],
                       check=True, stdout=subprocess.DEVNULL)

    batches = defaultdict(list)
    for unit in units:
        batches[unit.batch()].append(unit)
    (build / "lint").mkdir(exist_ok=True)
    PASSED.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        names = sorted(batches, key=lambda name: -len(batches[name]))
        files = [build / "lint" / f"{name.replace('/', '_')}.cpp" for name in names]
        results = list(pool.map(passes, files, map(batches.get, names)))
    print(f"clang-tidy: {results.count(True)} of {len(results)} batches are clean")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), [ROOT / folder for folder in sys.argv[2:] or ["."]]))
