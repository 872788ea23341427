"""Vectors and the shape of the world. The arithmetic is the engine's own, step for step."""

from __future__ import annotations

import math
from typing import Any, Callable, NamedTuple, Sequence

# Half the cost of calling a NamedTuple.
_new: Callable[[type[Vec], tuple[float, float]], Vec] = tuple.__new__


class Vec(NamedTuple):
    """A point or a direction, y up."""

    x: float = 0.0
    y: float = 0.0

    def __add__(self, other: Sequence[float]) -> Vec:  # type: ignore[override]
        return _new(Vec, (self.x + other[0], self.y + other[1]))

    def __sub__(self, other: Sequence[float]) -> Vec:
        return _new(Vec, (self.x - other[0], self.y - other[1]))

    def __neg__(self) -> Vec:
        return Vec(-self.x, -self.y)

    def __mul__(self, factor: float) -> Vec:  # type: ignore[override]
        return _new(Vec, (self.x * factor, self.y * factor))

    def __rmul__(self, factor: float) -> Vec:  # type: ignore[override]
        return self * factor

    def __truediv__(self, divisor: float) -> Vec:
        return _new(Vec, (self.x / divisor, self.y / divisor))

    def squared_length(self) -> float:
        return self.x * self.x + self.y * self.y

    def length(self) -> float:
        return math.sqrt(self.x * self.x + self.y * self.y)

    def unit(self) -> Vec:
        """The same direction with length 1. The zero vector stays as it is."""
        length = self.length()
        return self / length if length > 0 else self

    def capped(self, longest: float) -> Vec:
        length = self.length()
        return self * (longest / length) if length > longest else self

    def rotated(self, degrees: float) -> Vec:
        """Turned counter-clockwise."""
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        return _new(Vec, (self.x * cos - self.y * sin, self.x * sin + self.y * cos))


def _shortest(difference: float, period: float) -> float:
    if difference > period / 2:
        return difference - period
    return difference + period if difference < -period / 2 else difference


class World(NamedTuple):
    origin: Vec
    width: float
    height: float
    edges: str
    """Either "wall" or "wrap"."""
    obstacles: list[dict[str, list[Any]]]
    """Each is {"circle": [x, y, r]}, {"rect": [x0, y0, x1, y1]} or
    {"polygon": [[x, y], ...], "holes": [...]}."""

    def offset(self, start: Sequence[float], end: Sequence[float]) -> Vec:
        """The vector from one point to another; on a torus, to its nearest image."""
        x, y = end[0] - start[0], end[1] - start[1]
        if self.edges == "wrap":
            x, y = _shortest(x, self.width), _shortest(y, self.height)
        return _new(Vec, (x, y))
