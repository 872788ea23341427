"""Many runs of one scenario as a reinforcement-learning environment."""

from __future__ import annotations

import json
import threading
from dataclasses import dataclass
from typing import Any, Literal, Mapping, Optional

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _engine
from .errors import InputError
from .policy import Floats, Policy, PolicyFunction, Spaces, whole_number
from .request import Request, ScenarioLike

_SEEDS = 2**64


@dataclass(frozen=True)
class Step:
    observation: Floats
    """[worlds, followers, features]. Where a world is done, the first of its next episode."""
    reward: Floats
    """[worlds, followers], for the tick just decided."""
    alive: NDArray[np.bool_]
    """[worlds, followers]: who is there to act on `observation`."""
    done: NDArray[np.bool_]
    """[worlds]. Episodes are all as long, so the worlds end together."""
    results: list[dict[str, Any]]
    """Each world's `antenna run --json` when they are done, and else empty."""
    final_observation: Optional[Floats] = None
    final_state: Optional[Floats] = None
    """When they are done, these two are what would have come next in the old episode."""


def require_no_rendering(render_mode: Any) -> None:
    if render_mode is not None:
        raise InputError(f"render_mode must be None, not {render_mode!r}; to watch a policy, record a run "
                         "of it and open that in antenna-gui")


class Env:
    """The learners are the followers whose strategy is `external` or, if none is, all of them."""

    def __init__(self, scenario: ScenarioLike, *, worlds: int = 1, reward: Literal["team", "local"] = "team",
                 byte_cost: float = 0, rays: int = Spaces.rays, targets: int = Spaces.targets,
                 followers: int = Spaces.followers, messages: int = Spaces.messages, message_size: int = 0,
                 face: bool = False, follow: bool = False, ticks: Optional[int] = None,
                 set: Optional[Mapping[str, Any]] = None, threads: Optional[int] = None) -> None:
        if reward not in ("team", "local"):
            raise InputError(f'reward must be "team" or "local", not {reward!r}')
        if not 0 <= byte_cost <= 1e9:
            raise InputError(f"byte_cost must be a number from 0 to 1,000,000,000, not {byte_cost!r}")
        self.worlds = whole_number("worlds", worlds, 1, 1_000_000)
        self.spaces = Spaces(rays, targets, followers, messages, message_size, face, follow)
        self.layout = self.spaces.layout
        """Where each part lies in an observation."""
        self._worlds = _engine.Worlds(Request(scenario, ticks=ticks, set=set, threads=threads), self.spaces,
                                      self.worlds, reward == "local", byte_cost)
        target_names, follower_names, learners = self._worlds.roster()
        self.names = [follower_names[number] for number in learners]
        """The learners, in the order of the arrays. Those that arrive later have their places already."""
        self.state_names = target_names + follower_names
        self._next_seed, self.ticks, self.warmup = self._worlds.settings()
        self.shape = (self.worlds, len(self.names), self.spaces.features)
        """That of an observation."""
        self.alive: NDArray[np.bool_] = np.zeros(self.shape[:2], np.bool_)
        """That of the latest reset or step."""
        self._seed = self._next_seed
        # The engine works without the interpreter's lock.
        self._lock = threading.Lock()

    def reset(self, seed: Optional[int] = None) -> Floats:
        """Begins an episode, in which world i has `seed + i`. By default, the seeds go on from the last."""
        with self._lock:
            observation = self._begin(self._next_seed if seed is None else
                                      whole_number("seed", seed, 0, _SEEDS - 1))
            self._next_seed = (self._seed + self.worlds) % _SEEDS
            return observation

    def step(self, move: ArrayLike, *, face: Optional[ArrayLike] = None, follow: Optional[ArrayLike] = None,
             message: Optional[ArrayLike] = None, send: Optional[ArrayLike] = None) -> Step:
        """Decides one tick in every world. Each argument has a row for each world and follower."""
        actions = self.spaces._arrays(self.shape[:2], move, face, follow, message, send)
        reward = np.empty(self.shape[:2], np.float32)
        observation, alive = self._empty_view()
        with self._lock:
            over = self._worlds.step(actions, reward, observation, alive)
            self._next_seed = (self._seed + self.worlds) % _SEEDS
            done = np.full(self.worlds, over)
            if not over:
                self.alive = alive
                return Step(observation, reward, alive, done, [])
            results = [json.loads(self._worlds.result(world)) for world in range(self.worlds)]
            state = self._state()
            return Step(self._begin(self._next_seed), reward, self.alive, done, results, observation, state)

    def state(self) -> Floats:
        """[worlds, len(state_names), 5]: whether each is present, and its true x, y, vx and vy."""
        with self._lock:
            return self._state()

    def policy(self, function: PolicyFunction, name: Optional[str] = None) -> Policy:
        """A strategy that observes and acts as this environment's learners do."""
        return Policy(function, self.spaces, name)

    def _empty_view(self) -> tuple[Floats, NDArray[np.bool_]]:
        return np.empty(self.shape, np.float32), np.empty(self.shape[:2], np.bool_)

    def _begin(self, seed: int) -> Floats:
        observation, alive = self._empty_view()
        self._worlds.reset(seed, observation, alive)
        self._seed, self.alive = seed, alive
        return observation

    def _state(self) -> Floats:
        table: Floats = np.empty((self.worlds, len(self.state_names), 5), np.float32)
        self._worlds.state(table)
        return table
