"""Runs a Strategy class in the engine's own process, as serve() does in another."""

from __future__ import annotations

import json
import sys
from typing import Any, Callable, Sequence

from .controller import Strategy, _decide, _world_of
from .situation import Decision, Situation, Way, WayFinder


class Host:
    """The followers of one class in one run."""

    def __init__(self, make: Callable[[], Strategy], watched: bool) -> None:
        self._make = make
        self._watched = watched
        self._strategies: dict[int, Strategy] = {}

    def enter(self, world: str,
              find_way: Callable[[Sequence[float], float, Sequence[float], float, bool], Way]) -> None:
        """Called before the first decision, and whenever the world has changed."""
        self._world = _world_of(json.loads(world))
        self._find_way: WayFinder = lambda me, *rest: find_way(me.position, me.radius, *rest)

    def __call__(self, tick: int, told: dict[str, Any]) -> tuple[Situation, Decision, bool]:
        """Decides for one follower. The last item says whether the decision is all of its answer."""
        # Parsed for each follower, so that none can change what another reads.
        told["parameters"] = {} if told["parameters"] == "{}" else json.loads(told["parameters"])
        told["inbox"] = () if told["inbox"] == "[]" else json.loads(told["inbox"])
        me = Situation(tick, self._world, self._watched, told, self._find_way)
        try:
            if me.id not in self._strategies:
                self._strategies[me.id] = self._make()
            return me, _decide(self._strategies[me.id], me), not (me._notes or any(me._lists.values()))
        except Exception as error:
            if sys.version_info >= (3, 11):
                error.add_note(f"It was deciding for {me.name} on tick {tick}.")
            raise
