"""What a learner observes and does, as arrays; and a trained policy as a strategy."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from numbers import Integral
from typing import Any, Callable, Mapping, Optional, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _engine
from .errors import InputError

Floats = NDArray[np.float32]
Arrays = tuple[Optional[NDArray[Any]], ...]
PolicyFunction = Callable[[Floats], Union[ArrayLike, Mapping[str, ArrayLike]]]


def whole_number(name: str, value: Any, least: int, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not least <= int(value) <= most:
        raise InputError(f"{name} must be a whole number from {least} to {most:,}, not {value!r}")
    return int(value)


def _slices(sizes: Mapping[str, int]) -> dict[str, slice]:
    ends = accumulate(sizes.values())
    return {name: slice(end - size, end) for (name, size), end in zip(sizes.items(), ends)}


def _array(name: str, given: Optional[ArrayLike], shape: tuple[int, ...],
           dtype: type) -> Optional[NDArray[Any]]:
    if given is None:
        return None
    array = np.asarray(given)
    kinds, words = ("fiu", "numbers") if dtype is np.float32 else \
        ("iu", "whole numbers") if dtype is np.int64 else ("biu", "truth values")
    if array.dtype.kind not in kinds:
        raise InputError(f"{name} must hold {words}, not {array.dtype}")
    if array.shape != shape:
        raise InputError(f"{name} must have the shape {shape}, not {array.shape}")
    # A copy, which no other thread can change once the engine has checked it.
    return np.array(array, dtype, order="C")


@dataclass(frozen=True)
class Spaces:
    """The sizes of an observation and of an action."""

    rays: int = 8
    targets: int = 4
    followers: int = 4
    messages: int = 4
    """These three count an observation's slots."""
    message_size: int = 0
    face: bool = False
    follow: bool = False
    """These two say whether an action vector has that part."""

    def __post_init__(self) -> None:
        for name in ("rays", "targets", "followers", "messages", "message_size"):
            whole_number(name, getattr(self, name), 0, 1000)
        if self.follow and self.targets == 0:
            raise InputError("follow needs at least one slot for targets")

    @property
    def message_slots(self) -> int:
        return self.messages if self.message_size > 0 else 0

    @cached_property
    def layout(self) -> dict[str, slice]:
        """Where each part lies in an observation."""
        return _slices(_engine.parts(self))

    @cached_property
    def action_layout(self) -> dict[str, slice]:
        """Where each part lies in an action vector, which is a whole action as numbers from -1 to 1."""
        sizes = {"move": 2, "face": 2 * self.face, "follow": self.targets * self.follow,
                 "message": self.message_size, "send": int(self.message_size > 0)}
        return _slices({name: size for name, size in sizes.items() if size > 0})

    @cached_property
    def features(self) -> int:
        return max(int(part.stop) for part in self.layout.values())

    @cached_property
    def action_size(self) -> int:
        return max(int(part.stop) for part in self.action_layout.values())

    def split(self, vectors: ArrayLike) -> dict[str, NDArray[Any]]:
        """Action vectors as the arguments of Env.step. The highest `follow` wins, and `send` must pass 0."""
        array = np.asarray(vectors)
        if array.shape[-1:] != (self.action_size,) or array.dtype.kind not in "fiu":
            raise InputError(f"an action must be {self.action_size} numbers "
                             f"({', '.join(self.action_layout)}), not {array.dtype} of shape {array.shape}")
        if not np.isfinite(array).all():
            raise InputError("an action holds a number that is not finite")
        parts = {name: array[..., part] for name, part in self.action_layout.items()}
        if "follow" in parts:
            parts["follow"] = parts["follow"].argmax(axis=-1)
        if "send" in parts:
            parts["send"] = parts["send"][..., 0] > 0
        return parts

    def _arrays(self, rows: tuple[int, ...], move: ArrayLike, face: Optional[ArrayLike] = None,
                follow: Optional[ArrayLike] = None, message: Optional[ArrayLike] = None,
                send: Optional[ArrayLike] = None) -> Arrays:
        if message is not None and self.message_size == 0:
            raise InputError("a message needs a message_size above 0")
        return (_array("move", move, (*rows, 2), np.float32), _array("face", face, (*rows, 2), np.float32),
                _array("follow", follow, rows, np.int64),
                _array("message", message, (*rows, self.message_size), np.float32),
                _array("send", send, rows, np.bool_))


class Policy:
    """A function from observations to actions, which can be named wherever a strategy can.

    On each tick it is given float32 [followers, features], for the followers that are present. It returns
    an action vector for each, or a dict of Env.step's arguments. Env.policy makes one with the right spaces.
    """

    def __init__(self, function: PolicyFunction, spaces: Spaces = Spaces(),
                 name: Optional[str] = None) -> None:
        self.function = function
        self.spaces = spaces
        self.__name__: str = name or str(getattr(function, "__name__", "policy"))

    def __call__(self, observation: Floats) -> Mapping[str, ArrayLike]:
        actions = self.function(observation)
        return actions if isinstance(actions, Mapping) else self.spaces.split(actions)

    def _decide(self, observations: bytearray, followers: int) -> Arrays:
        actions = self(np.frombuffer(observations, np.float32).reshape(followers, -1))
        if "move" not in actions or actions.keys() - {"move", "face", "follow", "message", "send"}:
            raise InputError("a policy's dict needs move, and may have face, follow, message and send; "
                             f"it has {list(actions)}")
        return self.spaces._arrays((followers,), **actions)
