"""Runs, comparisons, sweeps and pages. Each keyword is the command line's option of that name."""

from __future__ import annotations

import json
from numbers import Integral
from typing import Any, Iterable, Mapping, Optional, Sequence, Union

from . import _engine
from .errors import InputError
from .request import Path, Request, ScenarioLike, StrategyLike, encoded, ends_of

Seeds = Union[int, Sequence[int]]
"""A count, for seeds 1 to that, or consecutive seeds such as range(101, 121)."""


def _ends(seeds: Any) -> tuple[int, int]:
    return ends_of(range(1, int(seeds) + 1) if isinstance(seeds, Integral) else seeds, "seeds")


def run(scenario: Optional[ScenarioLike] = None, *, seed: Optional[int] = None, ticks: Optional[int] = None,
        strategy: Optional[StrategyLike] = None, set: Optional[Mapping[str, Any]] = None,
        controller: Optional[StrategyLike] = None, record: Optional[Path] = None,
        messages: Optional[Path] = None, positions: Optional[Path] = None, series: Optional[Path] = None,
        detections: Optional[Path] = None, estimates: Optional[Path] = None,
        force: bool = False, threads: Optional[int] = None,
        max_memory: Optional[str] = None) -> dict[str, Any]:
    """Runs a scenario, and returns what `antenna run --json` prints."""
    request = Request(scenario, seed=seed, ticks=ticks, strategy=strategy, set=set, controller=controller,
                      threads=threads, max_memory=max_memory, archived=record is not None)
    return dict(json.loads(_engine.run(request, encoded(messages), encoded(positions), encoded(series),
                                       encoded(record), bool(force), encoded(detections),
                                       encoded(estimates))))


def compare(scenario: ScenarioLike, strategies: Iterable[StrategyLike], *, seeds: Seeds = 10,
            ticks: Optional[int] = None, set: Optional[Mapping[str, Any]] = None,
            controller: Optional[StrategyLike] = None, threads: Optional[int] = None,
            max_memory: Optional[str] = None) -> dict[str, Any]:
    """Compares strategies with the first, seed by seed, and returns what `antenna compare --json` prints."""
    request = Request(scenario, ticks=ticks, set=set, controller=controller, threads=threads,
                      max_memory=max_memory)
    axes = [("strategy", request.values(strategies, "strategies"))]
    return dict(json.loads(_engine.sweep(request, axes, _ends(seeds), "1/1", None, True)))


def sweep(scenario: ScenarioLike, vary: Optional[Mapping[str, Iterable[Any]]] = None, *, seeds: Seeds = 10,
          out: Optional[Path] = None, shard: Optional[str] = None, ticks: Optional[int] = None,
          strategy: Optional[StrategyLike] = None, set: Optional[Mapping[str, Any]] = None,
          controller: Optional[StrategyLike] = None, threads: Optional[int] = None,
          max_memory: Optional[str] = None) -> list[dict[str, Any]]:
    """Runs every combination of the values with every seed, and returns the rows of runs.csv.

    With `out` it also fills that folder, and carries on from the runs that are there.
    """
    request = Request(scenario, ticks=ticks, strategy=strategy, set=set, controller=controller,
                      threads=threads, max_memory=max_memory, archived=out is not None)
    if vary is not None and not isinstance(vary, Mapping):
        raise InputError(f'vary must be a dict, as in {{"network.loss": [0, 0.2]}}, not {vary!r}')
    axes = [(str(path), request.values(values, path)) for path, values in (vary or {}).items()]
    return list(json.loads(_engine.sweep(request, axes, _ends(seeds), shard or "1/1", encoded(out), False)))


def page(source: ScenarioLike, out: Path, *, other: Optional[Path] = None,
         compare: Optional[Iterable[StrategyLike]] = None, ticks: Optional[range] = None,
         hide: Union[str, Iterable[str]] = (), megabytes: float = 10, seed: Optional[int] = None,
         strategy: Optional[StrategyLike] = None, set: Optional[Mapping[str, Any]] = None,
         controller: Optional[StrategyLike] = None) -> None:
    """Writes a scenario's run, or a recording, as one file for any browser. `ticks` are those to keep."""
    request = Request(source, seed=seed, strategy=strategy, set=set, controller=controller)
    first, last = (min(end, 2**31 - 2) for end in ends_of(range(2**31) if ticks is None else ticks, "ticks"))
    strategies = [] if compare is None else request.values(compare, "compare")
    if isinstance(strategies, str):
        strategies = strategies.split(",")
    _engine.page(request, encoded(out), encoded(other), strategies, (first, last),
                 [hide] if isinstance(hide, str) else list(hide), float(megabytes))
