"""Puts a call's arguments into the command line's words, so that one reader checks them both."""

from __future__ import annotations

import functools
import inspect
import json
import os
import re
import sys
import warnings
from typing import TYPE_CHECKING, Any, Callable, Iterable, Mapping, Optional, Union

from . import _engine
from .controller import Strategy
from .errors import InputError
from .host import Host

if TYPE_CHECKING:
    from .policy import Policy

Path = Union[str, "os.PathLike[str]"]
ScenarioLike = Union[Path, Mapping[str, Any]]
"""A path, a built-in scenario's name, or the document itself."""
StrategyLike = Union[str, Mapping[str, Any], Callable[..., Any]]
"""A type, a Strategy subclass, a policy, or a dict with one of them as "type", beside its parameters."""
Options = dict[str, list[bytes]]

_WORD = re.compile(r"(?!(true|false|null)\Z)[A-Za-z_][\w./-]*")


def options_of(given: Mapping[str, Any]) -> Options:
    """Each value is None, a word or a list of words."""
    def encoded(word: Any) -> bytes:
        text = os.fsencode(word if isinstance(word, (bytes, os.PathLike)) else str(word))
        if b"\0" in text:
            raise InputError(f"{word!r} has a null character")
        return text

    return {name: [encoded(word) for word in (value if isinstance(value, list) else [value])]
            for name, value in given.items() if value is not None}


def range_text(numbers: Any, name: str, between: str) -> Any:
    """A range as FIRST and LAST. A number or a text is left for the engine to read."""
    if isinstance(numbers, str) or not isinstance(numbers, Iterable):
        return numbers
    items = numbers if isinstance(numbers, range) else list(numbers)
    if not items or (items.step != 1 if isinstance(items, range) else
                     any(later != earlier + 1 for earlier, later in zip(items, items[1:]))):
        raise InputError(f"{name} must be consecutive, as in range(1, 21), not {numbers!r}")
    return f"{items[0]}{between}{items[-1]}"


def _makes_strategies(function: Callable[..., Any]) -> bool:
    """As a class does, or anything else that serve() takes. A policy takes observations instead."""
    source = function.func if isinstance(function, functools.partial) else function
    return isinstance(source, type) or (inspect.isfunction(source) and
                                        not inspect.signature(function).parameters)


class Request:
    """What the engine reads: `options`, `document`, and the `strategies` that Python decides for."""

    def __init__(self, scenario: Optional[ScenarioLike], *, strategy: Optional[StrategyLike] = None,
                 controller: Optional[StrategyLike] = None, set: Optional[Mapping[str, Any]] = None,
                 **flags: Any) -> None:
        self.options: Options = {}
        self.strategies: dict[str, Union[Policy, Callable[..., Host]]] = {}
        self._names: list[tuple[Any, str]] = []
        self.document: Optional[str] = None
        if isinstance(scenario, Mapping):
            self.document = self._json(scenario)
        elif scenario is not None:
            self.options.update(options_of({"SCENARIO": os.fspath(scenario)}))
        if callable(controller):
            self._enrol(controller, "external")
        else:
            self.add(controller=controller)
        if set is not None and not isinstance(set, Mapping):
            raise InputError(f'set must be a dict, as in {{"network.loss": 0.2}}, not {set!r}')
        self.add(set=[f"{path}={self.word(value)}" for path, value in (set or {}).items()], **flags)
        if isinstance(strategy, Mapping):
            self.strategy_type = self._type_of(strategy.get("type"))
            self.add(strategy=self._json(strategy))
        elif strategy is not None:
            self.add(strategy=self._type_of(strategy))

    def add(self, **flags: Any) -> None:
        self.options.update(options_of({"--" + name.replace("_", "-"): each for name, each in flags.items()}))

    def word(self, value: Any) -> str:
        """A value as it would be typed: JSON, without the quotes round a plain word."""
        text = self._json(value)
        return text[1:-1] if text.startswith('"') and _WORD.fullmatch(text[1:-1]) else text

    def words(self, values: Any, name: str) -> str:
        """A list as it would be typed. A text is taken as typed already, and so may be a range."""
        if isinstance(values, Mapping) or not isinstance(values, Iterable):
            raise InputError(f"{name} needs a list of values, not {values!r}")
        return values if isinstance(values, str) else ",".join(map(self.word, values))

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
        else:
            from .policy import Policy  # Only a policy needs NumPy.
            self.strategies[name] = strategy if isinstance(strategy, Policy) else Policy(strategy)
