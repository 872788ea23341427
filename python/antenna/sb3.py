"""All learners of all worlds as a Stable-Baselines3 VecEnv, for training one shared policy."""

from __future__ import annotations

from typing import Any, Optional

import numpy as np
from gymnasium.spaces import Box
from numpy.typing import NDArray
from stable_baselines3.common.vec_env import VecEnv as Base

from .env import Env, require_no_rendering
from .errors import InputError
from .policy import Floats, Policy, Spaces, whole_number
from .request import ScenarioLike


def _was_trained_normalised(model: Any) -> bool:
    """A saved model keeps its last observation twice: as it saw it, and as the environment gave it."""
    original = getattr(model, "_last_original_obs", None)
    if original is None or not hasattr(model, "replay_buffer"):
        return original is not None
    # One that learns from a buffer keeps an earlier observation there even so. But a raw facing has length 1.
    lengths = np.linalg.norm(model._last_obs[:, Spaces().layout["facing"]], axis=1)
    return not np.allclose(lengths[lengths > 0], 1)


class VecEnv(Base):
    """Each learner is one of the library's environments, whose action is a vector: see Spaces.action_layout.

    One that is absent sees zeros and earns nothing. An episode ends when it fails, or with its world if it is
    there then, so no episode is of absence alone.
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

    def policy(self, model: Any, name: str = "learned", deterministic: bool = True,
               normalize: Any = None) -> Policy:
        """A trained model as a strategy. It decides on every tick.

        `normalize` is the VecNormalize that it was trained under. Only a loaded model needs to be given it.
        """
        if normalize is None and hasattr(model, "get_vec_normalize_env"):
            normalize = model.get_vec_normalize_env()
        if normalize is None and _was_trained_normalised(model):
            raise InputError("this model was trained under VecNormalize, which its file does not hold; "
                             "give normalize=VecNormalize.load(...)")

        def predict(observation: Floats) -> Any:
            seen = observation if normalize is None else normalize.normalize_obs(observation)
            return model.predict(seen, deterministic=deterministic)[0]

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
        present = np.zeros_like(self.env.alive)
        rewards = []
        for _ in range(self.repeat):
            present |= self.env.alive
            step = self.env.step(**actions)
            rewards.append(step.reward)
            if step.results:
                break
        ended = (present & (~step.alive | step.done[:, None])).reshape(-1)
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        for index in np.flatnonzero(ended):
            world, column = divmod(int(index), len(self.env.names))
            last = np.zeros(self.env.shape[2], np.float32) if step.final_observation is None else \
                step.final_observation[world, column]
            infos[index] = {"terminal_observation": last, "TimeLimit.truncated": bool(last.any())}
        for index in range(self.num_envs if step.results else 0):
            infos[index]["result"] = step.results[index // len(self.env.names)]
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


def vec_env(scenario: ScenarioLike, *, repeat: int = 1, render_mode: None = None, **options: Any) -> VecEnv:
    """Takes the options of Env. A step holds its actions for `repeat` ticks, and earns their mean reward."""
    require_no_rendering(render_mode)
    return VecEnv(Env(scenario, **options), repeat)
