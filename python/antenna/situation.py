"""What a follower is given on one tick, and what it answers."""

from __future__ import annotations

import base64
import json
import math
from functools import cached_property
from random import Random
from typing import Any, Callable, Literal, NamedTuple, Optional, Sequence, Union

from .geometry import Vec, World

Shape = Literal["path", "arrow", "ring", "disc", "cross", "ghost"]
Way = tuple[Optional[float], Optional[Sequence[Sequence[float]]]]
"""A way's length, or None if there is none; and its corners, if they were asked for."""
WayFinder = Callable[["Situation", tuple[float, float], float, bool], Way]


class Observation(NamedTuple):
    """All that sensing tells of another agent."""

    id: int
    name: str
    kind: str
    position: Vec
    velocity: Vec
    k: int
    """Of a target, the followers that it needs."""


class Message(NamedTuple):
    id: int
    type: str
    sender: int
    sent: int
    broadcast: bool
    answers: Optional[int]
    payload: Any


class Decision(NamedTuple):
    move: Sequence[float] = Vec()
    """Capped at the follower's speed."""
    follow: Union[int, Sequence[float], None] = None
    """The id of the target that it follows; or with no tracker, its place."""
    face: Sequence[float] = Vec()
    """The direction to turn toward. If zero, the way it moves."""

    @property
    def navigate(self) -> bool:
        """Whether `move` is the offset of a point to find a way to, as Situation.head_for makes it."""
        return isinstance(self, _Heading)


class _Heading(Decision):
    __slots__ = ()


def _plain(value: Any) -> Any:
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers
        return value.tolist()
    raise TypeError(f"{type(value).__name__} cannot be written as JSON")


_to_json = json.JSONEncoder(separators=(",", ":"), allow_nan=False, default=_plain).encode


def _carried(payload: Any) -> dict[str, Any]:
    if isinstance(payload, (bytes, bytearray, memoryview)):
        return {"data": base64.b64encode(payload).decode()}
    return {"payload": payload}


class Situation:
    """One follower on one tick: its body, senses, inbox and radio."""

    tick: int
    world: World
    watched: bool
    """Whether notes, shapes and reasons will be shown. Skip costly ones if not, but decide the same."""
    id: int
    name: str
    position: Vec
    velocity: Vec
    heading: Vec
    facing: Vec
    speed: float
    sense_radius: float
    sense_angle: float
    comm_radius: float
    max_turn: float
    max_acceleration: Optional[float]
    radius: float
    max_yaw_rate: Optional[float]
    """None unless its drive is differential."""
    charge: float
    """What is left of its battery, from 1 to 0."""
    allowance: Optional[float]
    """The bytes that it can send on this tick, 16 a header included. None without a budget."""
    budget_depth: Optional[float]
    queued: int
    """Its messages that still wait for a shared channel."""
    channel_load: float
    """The share of the last tick in which it heard or sent a frame."""
    parameters: dict[str, Any]
    """The keys written beside "type": "external" in the scenario."""
    uniform: float
    """A number in [0, 1) from the run's seed, new for each follower and tick."""
    senses: list[Observation]
    targets: list[Observation]
    followers: list[Observation]
    detections: list[Vec]
    """The points of an anonymous sensor, some of which may be of nothing."""
    inbox: list[Message]
    _find_way: WayFinder
    _answers: Optional[dict[str, Any]]
    """Its notes; and its lists as JSON text, so that changing a payload after sending it changes nothing."""

    def __init__(self, facts: dict[str, Any]) -> None:
        self.__dict__ = facts

    @cached_property
    def random(self) -> Random:
        """Draw from this, and a seed repeats its run."""
        return Random(int(self.uniform * 2**53))

    def offset_to(self, point: Sequence[float]) -> Vec:
        return self.world.offset(self.position, point)

    def distance_to(self, point: Sequence[float]) -> float:
        x, y = self.world.offset(self.position, point)
        return math.sqrt(x * x + y * y)

    def head_for(self, point: Sequence[float], follow: Union[int, Sequence[float], None] = None,
                 face: Sequence[float] = Vec()) -> Decision:
        """The decision to go toward a point, round obstacles if the group's `navigation` is "shortest"."""
        return _Heading(self.offset_to(point), follow, face)

    def way_length(self, point: Sequence[float], limit: float = math.inf) -> float:
        """By the shortest way round the obstacles. Infinite if there is none within `limit`."""
        length, _ = self._way(point, limit, False)
        return math.inf if length is None else length

    def way_corners(self, point: Sequence[float]) -> list[Vec]:
        """That way's start, its bends and its end, which is as near to the point as it can get."""
        _, corners = self._way(point, math.inf, True)
        return [Vec(*corner) for corner in corners or ()]

    def send(self, to: int, type: str, payload: Any = None, *,
             answers: Optional[Message] = None, size: Optional[int] = None) -> None:
        """Sends to one agent. `size` claims its bytes on the air; by default, its own or its JSON's."""
        if to is None:
            raise ValueError("send() needs an agent's id; broadcast() reaches everyone in range")
        self._add("send", type=type, to=to, **_carried(payload), bytes=size, answers=answers and answers.id)

    def broadcast(self, type: str, payload: Any = None, *, size: Optional[int] = None,
                  audience: Literal["followers", "targets"] = "followers") -> None:
        self._add("send", type=type, audience=audience, **_carried(payload), bytes=size)

    def estimate(self, point: Sequence[float]) -> None:
        """With no tracker, says where it takes a target to be. The metric `gospa` scores these."""
        self._part("estimates", []).append(_to_json(point))

    def measure(self, name: str, value: float) -> None:
        """The mean of all that is reported under a name, from the warm-up on, is a metric of the run."""
        self._add("measures", name=name, value=float(value))

    def note(self, label: str, value: Any) -> None:
        """Shows a value in the inspector. A dict becomes a branch of its tree."""
        if self.watched:
            self._part("notes", {})[label] = value

    def draw(self, shape: Shape, *points: Sequence[float],
             radius: Optional[float] = None, colour: Optional[str] = None, label: Optional[str] = None,
             agent: Optional[int] = None) -> None:
        """Draws in the world while this follower is selected. A colour is "#RRGGBB"."""
        if self.watched:
            self._add("shapes", type=shape, points=points, radius=radius, colour=colour,
                      label=label, agent=agent)

    def reason(self, cause: str, text: str, *, target: Optional[int] = None,
               tick: Optional[int] = None, message: Optional[int] = None) -> None:
        """Says why it does or does not follow a target (by default, any other). `text` follows its name."""
        if self.watched:
            self._add("reasons", cause=cause, text=text, target=target, tick=tick, message=message)

    def answer(self, decision: Decision) -> str:
        """This follower's part of the reply to Antenna."""
        lists = dict(self._answers or {})
        head = _to_json({"id": self.id, **decision._asdict(), "navigate": decision.navigate,
                         "notes": lists.pop("notes", None)})
        return head[:-1] + "".join(f',"{key}":[{",".join(items)}]' for key, items in lists.items()) + "}"

    def _way(self, point: Sequence[float], limit: float, corners: bool) -> Way:
        if not abs(point[0]) + abs(point[1]) < 1e100 or math.isnan(limit):
            raise ValueError("a way needs a finite point, and a number as its limit")
        return self._find_way(self, (point[0], point[1]), limit, corners)

    def _add(self, key: str, **fields: Any) -> None:
        given = {name: value for name, value in fields.items() if value is not None}
        self._part(key, []).append(_to_json(given))

    def _part(self, key: str, empty: Any) -> Any:
        self._answers = self._answers or {}
        return self._answers.setdefault(key, empty)
