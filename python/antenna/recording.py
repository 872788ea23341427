"""A recorded run as tables."""

from __future__ import annotations

import json
from numbers import Integral
from typing import Any, Iterable, Optional, Union

from . import _engine
from .request import Path, encoded, ends_of

Names = Union[str, Iterable[str], None]
Ticks = Union[int, range, None]


def _request(ticks: Ticks, *names: Names) -> _engine.LogRequest:
    most = 2**31 - 2
    ends = (0, most) if ticks is None else ends_of([ticks] if isinstance(ticks, Integral) else ticks, "ticks")
    lists = [[each] if isinstance(each, str) else list(map(str, each or ())) for each in names]
    return _engine.LogRequest(*lists, *(min(end, most) for end in ends))


class Recording:
    """A file made by `record=` or `--record`. Its tables are dicts of columns, as pandas.DataFrame takes."""

    def __init__(self, path: Path) -> None:
        self._file = _engine.RecordingFile(encoded(path))
        first, end, scenario, result = self._file.facts()
        self.ticks = range(first, end)
        self.scenario: dict[str, Any] = json.loads(scenario)
        """With every default filled in."""
        self.result: Optional[dict[str, Any]] = json.loads(result)
        """What the run returned. None if it failed or was killed."""

    def messages(self, *, type: Names = None, hide: Names = None, agent: Names = None, sender: Names = None,
                 recipient: Names = None, outcome: Names = None, ticks: Ticks = None,
                 payloads: bool = False) -> dict[str, list[Any]]:
        """A row for each message and recipient, as `antenna log --format jsonl` gives them.

        The rows of one message share its payload.
        """
        request = _request(ticks, agent, sender, recipient, type, hide, outcome)
        columns = self._file.messages(request, payloads)
        if not payloads:
            del columns["payload"]
        return columns

    def positions(self, *, agent: Names = None, ticks: Ticks = None) -> dict[str, list[Any]]:
        """A row for each agent and tick, as `antenna run --positions` gives them."""
        return self._file.positions(_request(ticks, agent, None, None, None, None, None))
