"""Fails if a file includes one from a folder that comes later in its order: layers.py"""
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# The folders of each parent. A folder may include itself and those before it.
ORDERS = {
    ".": ["core", "agents", "node", "cli", "gui", "python"],
    "core": ["base", "space", "strategy", "robot", "network", "engine", "measure", "import", "scenario",
             "run", "learning", "experiment", "history", "recording", "explain", "page", "jobs"],
    "gui": ["widgets", "session", "world", "panels", "app"],
}
# Beyond that order: what may include nothing but these.
ONLY = {
    "agents/allocation/": ("core/base/", "core/space/", "core/strategy/", "core/robot/",
                           "agents/allocation/"),
    "cli/": ("core/", "agents/", "node/", "cli/"),
    **{f"{top}/": ("core/", "agents/", f"{top}/", "rules_page") for top in ("gui", "python")},
}
ALL_SEEING = Path("agents/allocation/relay/central.cpp")


def folder_below(parent: str, file: Path) -> str | None:
    """None for a file that is elsewhere, or directly in the parent."""
    parts = file.relative_to(parent).parts if file.is_relative_to(parent) else ()
    return parts[0] if len(parts) > 1 else None


def faults_of(source: Path) -> list[str]:
    includes = re.findall(r'^#include "(.*)"', (ROOT / source).read_text(encoding="utf-8"), re.M)
    faults = [f"{source}: {folder} may not include {name}" for folder, allowed in ONLY.items()
              if source.is_relative_to(folder) and source != ALL_SEEING
              for name in includes if not name.startswith(allowed)]
    for parent, order in ORDERS.items():
        own = folder_below(parent, source)
        if own in order:
            allowed = [None, *order[:order.index(own) + 1]]
            faults += [f"{source}: {own}/ may not include {name}"
                       for name in includes if folder_below(parent, Path(name)) not in allowed]
        elif own is not None:
            faults.append(f"{source}: {own}/ has no place in the order of tests/lint/layers.py")
    return faults


def main() -> int:
    sources = sorted(file.relative_to(ROOT) for top in ORDERS["."] for file in (ROOT / top).rglob("*.[ch]pp"))
    faults = [fault for source in sources for fault in faults_of(source)]
    print("\n".join(faults) or f"includes run one way in {len(sources)} files")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
