"""The loop that reads Antenna's requests and answers them."""

from __future__ import annotations

import base64
import json
import os
import sys
import traceback
from abc import ABC, abstractmethod
from typing import Any, BinaryIO, Callable

from .geometry import Vec, World
from .situation import Decision, Message, Observation, Situation, Way, _to_json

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


def _messages_of(told: list[dict[str, Any]]) -> list[Message]:
    return [Message(m["id"], m["type"], m["from"], m["sent"], m["broadcast"], m["answers"],
                    base64.b64decode(m["data"]) if "data" in m else m["payload"]) for m in told]


def _situation_of(told: dict[str, Any], **shared: Any) -> Situation:
    told["uniform"] = told.pop("random")
    senses = [Observation(s["id"], s["name"], s["kind"], Vec(*s["position"]), Vec(*s["velocity"]), s["k"])
              for s in told["senses"]]
    return Situation({
        **told, **shared, **{key: Vec(*told[key]) for key in ("position", "velocity", "heading", "facing")},
        "senses": senses, "targets": [seen for seen in senses if seen.kind == "target"],
        "followers": [seen for seen in senses if seen.kind == "follower"], "_answers": None,
        "detections": [Vec(*point) for point in told["detections"]], "inbox": _messages_of(told["inbox"])})


def _converse(make: Callable[[], Strategy], requests: BinaryIO, answers: BinaryIO) -> None:
    def say(line: str) -> None:
        answers.write(line.encode())
        answers.flush()

    def find_way(me: Situation, to: tuple[float, float], limit: float, corners: bool) -> Way:
        way = {"id": me.id, "to": to, "limit": min(max(limit, -1), 1e300), "corners": corners}
        say(_to_json({"protocol": PROTOCOL, "tick": me.tick, "way": way}) + "\n")
        answer = json.loads(requests.readline())
        return answer["length"], answer["corners"]

    strategies: dict[int, Strategy] = {}
    for line in requests:
        request = json.loads(line)
        if "world" in request:
            world = _world_of(request["world"])
        parts = []
        for told in request["followers"]:
            me = _situation_of(told, tick=request["tick"], world=world, watched=request["accounts"],
                               _find_way=find_way)
            try:
                if me.id not in strategies:
                    strategies[me.id] = make()
                parts.append(me.answer(_decide(strategies[me.id], me)))
            except Exception as error:
                traceback.print_exc()
                failure = {"id": me.id, "error": f"{type(error).__name__}: {error}"}
                say(_reply(me.tick, [json.dumps(failure)]))
                sys.exit(1)
        say(_reply(request["tick"], parts))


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
        _converse(make, sys.stdin.buffer, answers)
