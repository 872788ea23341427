"""Runs a Strategy class in the engine's own process, as serve() does in another."""

from __future__ import annotations

import json
import sys
from typing import Any, Callable, Sequence

from .controller import Strategy, _decide, _messages_of, _world_of
from .geometry import Vec
from .situation import Decision, Observation, Situation, Way


class Host:
    """The followers of one class in one run. The engine makes their facts itself, of these types."""

    vec, observation = Vec, Observation

    def __init__(self, make: Callable[[], Strategy], watched: bool) -> None:
        self._make = make
        self._watched = watched
        self._strategies: dict[int, Strategy] = {}

    def shared_facts(self, world: str,
                     find_way: Callable[[Sequence[float], float, Sequence[float], float, bool], Way]) -> Any:
        """Asked for before the first decision, and whenever the world has changed."""
        return {"world": _world_of(json.loads(world)), "watched": self._watched, "_answers": None,
                "_find_way": lambda me, *rest: find_way(me.position, me.radius, *rest)}

    @staticmethod
    def parsed(key: str, text: str) -> Any:
        return _messages_of(json.loads(text)) if key == "inbox" else json.loads(text)

    def decide(self, facts: dict[str, Any]) -> Decision | str:
        """One follower's decision, if that is all of its answer; or else the answer as JSON."""
        me = Situation(facts)
        try:
            if facts["id"] not in self._strategies:
                self._strategies[me.id] = self._make()
            decision = _decide(self._strategies[facts["id"]], me)
            return decision if facts["_answers"] is None else me.answer(decision)
        except Exception as error:
            if sys.version_info >= (3, 11):
                error.add_note(f"It was deciding for {me.name} on tick {me.tick}.")
            raise

    @staticmethod
    def answer(facts: dict[str, Any], decision: Decision) -> str:
        return Situation(facts).answer(decision)
