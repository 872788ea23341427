"""What a call asks of the engine."""

from __future__ import annotations

import functools
import inspect
import json
import os
import re
import sys
import warnings
from numbers import Integral
from typing import TYPE_CHECKING, Any, Callable, Iterable, Mapping, Optional, Union

from . import _engine
from .controller import Strategy
from .errors import InputError
from .host import Host
from .stored import source_of

if TYPE_CHECKING:
    from .policy import Policy

Path = Union[str, "os.PathLike[str]"]
ScenarioLike = Union[Path, Mapping[str, Any]]
"""A path, a built-in scenario's name, or the document itself."""
StrategyLike = Union[str, Mapping[str, Any], Callable[..., Any]]
"""A type, a Strategy subclass, a policy, or a dict with one of them as "type", beside its parameters."""

_WORD = re.compile(r"(?!(true|false|null)\Z)[A-Za-z_][\w./-]*")


def encoded(text: Optional[Path]) -> Optional[bytes]:
    """A path or a command as the system takes it."""
    raw = None if text is None else os.fsencode(text)
    if raw is not None and b"\0" in raw:
        raise InputError(f"{text!r} has a null character")
    return raw


def ends_of(numbers: Any, name: str) -> tuple[int, int]:
    """The first and the last of consecutive whole numbers."""
    items = numbers if isinstance(numbers, range) else list(numbers) if isinstance(numbers, Iterable) else []
    if (not items or not isinstance(items[0], Integral) or not 0 <= int(items[0]) <= items[-1] < 2**64 or
            (items.step != 1 if isinstance(items, range) else
             any(later != earlier + 1 for earlier, later in zip(items, items[1:])))):
        raise InputError(f"{name} must be consecutive, as in range(1, 21), not {numbers!r}")
    return int(items[0]), int(items[-1])


def _makes_strategies(function: Callable[..., Any]) -> bool:
    """As a class does, or anything else that serve() takes. A policy takes observations instead."""
    source = function.func if isinstance(function, functools.partial) else function
    return isinstance(source, type) or (inspect.isfunction(source) and
                                        not inspect.signature(function).parameters)


class Request:
    """The engine reads its public attributes. `strategies` are those that Python decides for."""

    def __init__(self, scenario: Optional[ScenarioLike], *, strategy: Optional[StrategyLike] = None,
                 controller: Optional[StrategyLike] = None, set: Optional[Mapping[str, Any]] = None,
                 seed: Optional[int] = None, ticks: Optional[int] = None, threads: Optional[int] = None,
                 max_memory: Optional[str] = None, archived: bool = False) -> None:
        self._archived = archived
        self.strategies: dict[str, Union[Policy, Callable[..., Host]]] = {}
        self.has_classes = False
        self.sources: dict[str, str] = {}
        self._names: list[tuple[Any, str]] = []
        self.seed, self.ticks, self.threads, self.max_memory = seed, ticks, threads, max_memory
        self.document = self._json(scenario) if isinstance(scenario, Mapping) else None
        self.source = None if isinstance(scenario, Mapping) else encoded(scenario)
        self.command = encoded(controller) if isinstance(controller, str) else None
        if callable(controller):
            self._enrol(controller, "external")
        elif controller is not None and self.command is None:
            raise InputError(f"a controller is a command, a Strategy class or a policy, not {controller!r}")
        if set is not None and not isinstance(set, Mapping):
            raise InputError(f'set must be a dict, as in {{"network.loss": 0.2}}, not {set!r}')
        self.changes = {str(path): self._json(value) for path, value in (set or {}).items()}
        self.strategy = (None if strategy is None else
                         self._json(strategy) if isinstance(strategy, Mapping) else self._type_of(strategy))

    def values(self, values: Any, name: str) -> Union[str, list[str]]:
        """Each as a table shows it: JSON, without the quotes round a plain word. A text may be a range."""
        if isinstance(values, Mapping) or not isinstance(values, Iterable):
            raise InputError(f"{name} needs a list of values, not {values!r}")
        texts = map(self._json, values)
        return values if isinstance(values, str) else [
            text[1:-1] if text.startswith('"') and _WORD.fullmatch(text[1:-1]) else text for text in texts]

    def warn(self, text: str) -> None:
        warnings.warn(text.strip(), stacklevel=3)

    def show(self, progress: str) -> None:
        if sys.stderr is not None and (sys.stderr.isatty() or "ipykernel" in sys.modules):
            print(progress, end="", file=sys.stderr, flush=True)

    def _json(self, value: Any) -> str:
        try:
            return json.dumps(value, separators=(",", ":"), allow_nan=False, default=self._plain)
        except (ValueError, TypeError) as error:
            raise InputError(f"a scenario cannot hold this: {error}") from None

    def _plain(self, value: Any) -> Any:
        if callable(value) or isinstance(value, Strategy):
            return self._type_of(value)
        if hasattr(value, "tolist"):  # NumPy's arrays and numbers
            return value.tolist()
        if isinstance(value, (Mapping, os.PathLike)):
            return dict(value) if isinstance(value, Mapping) else os.fspath(value)
        raise TypeError(repr(value))

    def _type_of(self, strategy: Any) -> str:
        """What a scenario calls it. A class or a policy goes by its own name, numbered if that is taken."""
        if isinstance(strategy, str):
            return strategy
        if isinstance(strategy, Strategy):
            raise InputError(f"name the class {type(strategy).__name__} itself: each follower gets an object")
        if not callable(strategy):
            raise InputError(f"a strategy is a name, a Strategy subclass or a policy, not {strategy!r}")
        for known, name in self._names:
            if known is strategy:
                return name
        source = getattr(strategy, "func", strategy)
        name = stem = re.sub(r"\W+", "_", getattr(source, "__name__", "")).strip("_") or "policy"
        taken = {each.lower() for each in (*_engine.built_in_strategies(), *self.strategies)}
        number = 1
        while name.lower() in taken:
            number += 1
            name = f"{stem}_{number}"
        self._enrol(strategy, name)
        return name

    def _enrol(self, strategy: Callable[..., Any], name: str) -> None:
        self._names.append((strategy, name))
        if _makes_strategies(strategy):
            self.strategies[name] = functools.partial(Host, strategy)
            self.has_classes = True
            if self._archived and (source := source_of(strategy)):
                self.sources[name] = source
        else:
            from .policy import Policy  # Only a policy needs NumPy.
            self.strategies[name] = strategy if isinstance(strategy, Policy) else Policy(strategy)
