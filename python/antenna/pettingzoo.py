"""One world as a PettingZoo ParallelEnv."""

from __future__ import annotations

from random import Random
from typing import Any, Mapping, Optional

import numpy as np
from gymnasium.spaces import Box
from numpy.typing import ArrayLike
from pettingzoo import ParallelEnv as Base

from .env import Env, Step, require_no_rendering
from .errors import InputError
from .policy import Floats, whole_number
from .request import ScenarioLike

ByAgent = dict[str, Any]


class ParallelEnv(Base):
    """A follower that fails is terminated, and the episode's end truncates the rest.

    An action is a vector: see Spaces.action_layout. The last infos hold the run's `result`.
    """

    metadata = {"name": "antenna_v0", "render_modes": []}
    render_mode = None

    def __init__(self, scenario: ScenarioLike, options: Mapping[str, Any]) -> None:
        self.env = env = Env(scenario, worlds=1, **options)
        self._arguments = (scenario, options)
        self.possible_agents = list(env.names)
        self.agents: list[str] = []
        self.observation_spaces = {name: Box(-np.inf, np.inf, env.shape[2:], np.float32)
                                   for name in env.names}
        self.action_spaces = {name: Box(-1, 1, (env.spaces.action_size,), np.float32) for name in env.names}
        self.state_space = Box(-np.inf, np.inf, (len(env.state_names) * 5,), np.float32)
        self._columns = {name: column for column, name in enumerate(env.names)}
        self._final_state: Optional[Floats] = None
        self._seeds: Optional[Random] = None

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy is a new environment of the same kind, as PettingZoo's own are."""
        return ParallelEnv, self._arguments

    def observation_space(self, agent: str) -> Box:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Box:
        return self.action_spaces[agent]

    def reset(self, seed: Optional[int] = None, options: Any = None) -> tuple[ByAgent, ByAgent]:
        """As in Gymnasium, later episodes' seeds are drawn from the last one given, or else from entropy."""
        if seed is not None or self._seeds is None:
            self._seeds = Random(None if seed is None else whole_number("seed", seed, 0, 2**64 - 1))
        observation = self.env.reset(self._seeds.getrandbits(53) if seed is None else seed)
        self._final_state = None
        if not self.env.alive.any():
            observation = self._await_learners(self.env.step(np.zeros((*self.env.shape[:2], 2)))).observation
        self.agents = self._present()
        return self._by_agent(self.agents, observation[0]), {name: {} for name in self.agents}

    def step(self, actions: Mapping[str, ArrayLike]) -> tuple[ByAgent, ByAgent, ByAgent, ByAgent, ByAgent]:
        if not self.agents:
            raise RuntimeError("no episode is under way: call reset() first")
        first = self.env.step(**self.env.spaces.split(self._vectors(actions)))
        last = self._await_learners(first)
        before, self.agents = self.agents, self._present()
        names = list(dict.fromkeys(before + self.agents))
        truncated = bool(first.done[0])
        seen = last.observation if last.final_observation is None else last.final_observation
        return (self._by_agent(names, seen[0]),
                {name: float(first.reward[0, self._columns[name]]) for name in names},
                {name: not (truncated or first.alive[0, self._columns[name]] or name not in before)
                 for name in names},
                dict.fromkeys(names, truncated),
                {name: {"result": last.results[0]} if last.results else {} for name in names})

    def state(self) -> Floats:
        return (self.env.state() if self._final_state is None else self._final_state).reshape(-1)

    def _vectors(self, actions: Mapping[str, ArrayLike]) -> Floats:
        """An agent that is given no action stands still."""
        vectors: Floats = np.zeros((*self.env.shape[:2], self.env.spaces.action_size), np.float32)
        for name, action in actions.items():
            if name not in self._columns:
                raise InputError(f"no learner is called {name!r}")
            if np.shape(action) != vectors.shape[2:]:
                raise InputError(f"{name}'s action must have the shape {vectors.shape[2:]}, "
                                 f"not {np.shape(action)}")
            vectors[0, self._columns[name]] = action
        return vectors

    def _await_learners(self, step: Step) -> Step:
        """Passes over ticks without a learner, which PettingZoo would take for the episode's end."""
        while not (step.done[0] or step.alive.any()):
            step = self.env.step(np.zeros((*self.env.shape[:2], 2)))
        self._final_state = step.final_state
        return step

    def _present(self) -> list[str]:
        over = self._final_state is not None
        return [] if over else [name for name, alive in zip(self.env.names, self.env.alive[0]) if alive]

    def _by_agent(self, names: list[str], rows: Floats) -> ByAgent:
        return {name: rows[self._columns[name]] for name in names}


def parallel_env(scenario: ScenarioLike, *, render_mode: None = None, **options: Any) -> ParallelEnv:
    """Takes the options of Env, but for `worlds`."""
    require_no_rendering(render_mode)
    return ParallelEnv(scenario, options)
