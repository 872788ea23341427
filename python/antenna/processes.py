"""Shares an experiment's runs between processes, since threads would share Python's one lock."""

from __future__ import annotations

import multiprocessing
import sys
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from itertools import islice
from typing import Callable, Iterator

Run = Callable[[str], str]
_run: Run


def can_fork() -> bool:
    """A forked process has the classes of a notebook too. But these libraries' threads do not survive it."""
    threaded = any(name in sys.modules for name in ("torch", "jax", "tensorflow"))
    return not threaded and not multiprocessing.current_process().daemon


def _adopt(run: Run) -> None:
    global _run
    _run = run


def _do(key: str) -> str:
    return _run(key)


def share(keys: Iterator[str], run: Run, keep: Callable[[str], None], poll: Callable[[], None],
          processes: int) -> None:
    """Gives `keep` the result of `run` for each key. Any exception ends the runs that are under way."""
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(processes, multiprocessing.get_context("fork"), _adopt, (run,)) as pool:
        pending: set[Future[str]] = set()
        try:
            while True:
                pending |= {pool.submit(_do, key) for key in islice(keys, 2 * processes - len(pending))}
                if not pending:
                    return
                done, pending = wait(pending, 0.05, FIRST_COMPLETED)
                for future in done:
                    keep(future.result())
                poll()
        except BaseException:
            for process in set(multiprocessing.active_children()) - others:
                process.kill()
            raise
