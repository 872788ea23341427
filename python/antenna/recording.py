"""A recorded run as tables."""

from __future__ import annotations

import json
from typing import Any, Iterable, Optional, Union

from . import _engine
from .request import Options, Path, options_of, range_text

Names = Union[str, Iterable[str], None]
Ticks = Union[int, range, None]


def _filter(ticks: Ticks, names: dict[str, Names]) -> Options:
    lists = {flag: each if each is None or isinstance(each, str) else list(each)
             for flag, each in names.items()}
    return options_of({"--ticks": range_text(ticks, "ticks", "-"), **lists})


class Recording:
    """A file made by `record=` or `--record`. Its tables are dicts of columns, as pandas.DataFrame takes."""

    def __init__(self, path: Path) -> None:
        self._file = _engine.RecordingFile(options_of({"path": path})["path"][0])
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
        names = {"--type": type, "--hide": hide, "--agent": agent, "--from": sender, "--to": recipient,
                 "--outcome": outcome}
        columns = self._file.messages(_filter(ticks, names), payloads)
        if not payloads:
            del columns["payload"]
        return columns

    def positions(self, *, agent: Names = None, ticks: Ticks = None) -> dict[str, list[Any]]:
        """A row for each agent and tick, as `antenna run --positions` gives them."""
        return self._file.positions(_filter(ticks, {"--agent": agent}))
