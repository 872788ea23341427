"""All learners of all worlds as a Stable-Baselines3 VecEnv, for training one shared policy."""

from __future__ import annotations

from typing import Any, Optional

import numpy as np
from gymnasium.spaces import Box
from numpy.typing import NDArray
from stable_baselines3.common.vec_env import VecEnv as Base

from .env import Env
from .policy import Floats, Policy, whole_number
from .request import ScenarioLike


class VecEnv(Base):
    """Each learner is one of the library's environments, whose action is a vector: see Spaces.action_layout.

    One that is absent sees zeros and earns nothing. Its episode ends when it fails, and when it arrives.
    At a world's end, its learners' infos hold the run's `result`.
    """

    render_mode = None

    def __init__(self, env: Env, repeat: int = 1) -> None:
        self.env = env
        self.repeat = whole_number("repeat", repeat, 1, 1_000_000)
        self._next_seed: Optional[int] = None
        self._actions: NDArray[Any] = np.zeros(0)
        super().__init__(env.worlds * len(env.names), Box(-np.inf, np.inf, env.shape[2:], np.float32),
                         Box(-1, 1, (env.spaces.action_size,), np.float32))

    def policy(self, model: Any, name: str = "learned", deterministic: bool = True) -> Policy:
        """A trained model as a strategy. It decides on every tick."""
        def predict(observation: Floats) -> Any:
            return model.predict(observation, deterministic=deterministic)[0]

        return self.env.policy(predict, name)

    def seed(self, seed: Optional[int] = None) -> list[Optional[int]]:
        """At the next reset, world i gets `seed + i`."""
        self._next_seed = seed
        return [None if seed is None else seed + world
                for world in range(self.env.worlds) for _ in self.env.names]

    def reset(self) -> Floats:
        seed, self._next_seed = self._next_seed, None
        return self.env.reset(seed).reshape(self.num_envs, -1)

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Floats, Floats, NDArray[np.bool_], list[dict[str, Any]]]:
        actions = self.env.spaces.split(np.reshape(self._actions, (*self.env.shape[:2], -1)))
        before = self.env.alive
        rewards = []
        for _ in range(self.repeat):
            step = self.env.step(**actions)
            rewards.append(step.reward)
            if step.results:
                break
        ended = ((step.alive != before) | step.done[:, None]).reshape(-1)
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        for index in np.flatnonzero(ended):
            world, column = divmod(int(index), len(self.env.names))
            last = np.zeros(self.env.shape[2], np.float32) if step.final_observation is None else \
                step.final_observation[world, column]
            infos[index] = {"terminal_observation": last, "TimeLimit.truncated": bool(last.any())}
            if step.results:
                infos[index]["result"] = step.results[world]
        return step.observation.reshape(self.num_envs, -1), np.mean(rewards, axis=0).reshape(-1), ended, infos

    def close(self) -> None:
        pass

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [getattr(self, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        setattr(self, attr_name, value)

    def env_method(self, method_name: str, *args: Any, indices: Any = None, **kwargs: Any) -> list[Any]:
        """The learners share one Env, whose method is called once."""
        answer = getattr(self.env, method_name)(*args, **kwargs)
        return [answer for _ in self._get_indices(indices)]

    def env_is_wrapped(self, wrapper_class: type, indices: Any = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]


def vec_env(scenario: ScenarioLike, *, repeat: int = 1, **options: Any) -> VecEnv:
    """Takes the options of Env. A step holds its actions for `repeat` ticks, and earns their mean reward."""
    return VecEnv(Env(scenario, **options), repeat)
