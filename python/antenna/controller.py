"""The loop that reads Antenna's requests and answers them."""

from __future__ import annotations

import json
import os
import sys
import traceback
from abc import ABC, abstractmethod
from typing import Any, Callable, Iterable, Iterator

from .geometry import Vec, World
from .situation import Decision, Situation

PROTOCOL = 1


class Strategy(ABC):
    """Each follower gets an object of its own, whose attributes are its memory."""

    @abstractmethod
    def decide(self, me: Situation) -> Decision:
        """Called once a tick."""


def _decide(strategy: Strategy, me: Situation) -> Decision:
    decision = strategy.decide(me)
    if not isinstance(decision, Decision):
        raise TypeError(f"decide() must return a Decision, not {decision!r}")
    return decision


def _reply(tick: int, parts: list[str]) -> str:
    return f'{{"protocol":{PROTOCOL},"tick":{tick},"followers":[{",".join(parts)}]}}\n'


def _world_of(told: dict[str, Any]) -> World:
    return World(Vec(*told["origin"]), told["width"], told["height"], told["edges"], told["obstacles"])


def _replies(make: Callable[[], Strategy], requests: Iterable[bytes]) -> Iterator[str]:
    strategies: dict[int, Strategy] = {}
    for line in requests:
        request = json.loads(line)
        if "world" in request:
            world = _world_of(request["world"])
        parts = []
        for told in request["followers"]:
            me = Situation(request["tick"], world, request["accounts"], told)
            try:
                if me.id not in strategies:
                    strategies[me.id] = make()
                parts.append(me.answer(_decide(strategies[me.id], me)))
            except Exception as error:
                traceback.print_exc()
                failure = {"id": me.id, "error": f"{type(error).__name__}: {error}"}
                yield _reply(me.tick, [json.dumps(failure)])
                sys.exit(1)
        yield _reply(request["tick"], parts)


def serve(make: Callable[[], Strategy]) -> None:
    """Decides for every `external` follower until the run ends. `make` is usually the strategy's class.

    What print() writes goes to standard error, so it is safe to debug with.
    """
    if sys.stdin.isatty():
        sys.exit(f"Start this with: antenna run --strategy external --controller 'python3 {sys.argv[0]}'")
    with os.fdopen(os.dup(1), "wb") as answers:
        os.dup2(2, 1)
        sys.stdout.flush()
        sys.stdout = sys.stderr
        for reply in _replies(make, sys.stdin.buffer):
            answers.write(reply.encode())
            answers.flush()
