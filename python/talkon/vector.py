"""Gymnasium vector environments, which step on every core without the interpreter's lock."""

import operator
from collections.abc import Sequence
from typing import Any

import numpy as np
from _talkon import Error, InputError, _native
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ._seats import (
    Actions,
    CopiesDeeply,
    Observation,
    Weights,
    ending,
    load,
    next_seed,
    require_reset,
)
from ._words import Json, Settings, StrPath
from .runs import Recording, Simulation

_MOST_ENVS = 65_536


class _VectorEnv(CopiesDeeply, VectorEnv[Observation, Any, NDArray[Any]]):
    def __init__(
        self, count: int, threads: int | None, mode: AutoresetMode | str, *request: Any
    ) -> None:
        for name, number in {
            "num_envs": count,
            "threads": 1 if threads is None else threads,
        }.items():
            if not 1 <= operator.index(number) <= _MOST_ENVS:
                raise InputError(f"{name}: {number} is not from 1 to {_MOST_ENVS}")
        episode, [layout] = load(*request)
        self.autoreset_mode = AutoresetMode(mode)
        self.metadata = {"autoreset_mode": self.autoreset_mode, "render_modes": []}
        self._batch = _native.Batch.of(episode, count, self.autoreset_mode.value, threads)
        self._has_begun = [False] * count
        self.num_envs = count
        self.seat = layout.seat
        self.single_observation_space = layout.observation_space
        self.observation_space = batch_space(layout.observation_space, count)
        self.observation_fields = layout.observation_fields
        self.observation_scales = layout.observation_scales
        self.single_action_space = layout.action_space
        self.action_space = batch_space(layout.action_space, count)
        self.action_names = layout.action_names

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Json | None = None
    ) -> tuple[Observation, Json]:
        """One seed is the first run's, and the others count up from it."""
        first: Any = seed
        if np.ndim(first) == 0:
            super().reset(seed=next_seed(first, True))
            seeds = [None if seed is None else int(first) + lane for lane in range(self.num_envs)]
        else:
            seeds = list(np.asarray(seed, object))
        chosen = (options or {}).get("reset_mask", [True] * self.num_envs)
        if not len(seeds) == len(chosen) == self.num_envs:
            raise InputError(f"reset: seeds and a reset_mask need {self.num_envs} items")
        lanes = [lane for lane in range(self.num_envs) if chosen[lane]]
        self._batch.reset([(lane, next_seed(seeds[lane], self._has_begun[lane])) for lane in lanes])
        for lane in lanes:
            self._has_begun[lane] = True
        return self._batch.observations(), self._infos(np.zeros(self.num_envs, bool))

    def step(
        self, actions: Any
    ) -> tuple[Observation, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], Json]:
        require_reset(all(self._has_begun))
        rewards, terminated, truncated, refused, ended = self._batch.step(actions)
        infos = self._infos(refused)
        for lane in ended:
            episode = self._episode(lane, finished=True)
            info = ending(episode, 0)
            if self.autoreset_mode is AutoresetMode.SAME_STEP:
                info = {"final_obs": episode.seen(0)[0], "final_info": info}
            _add(infos, info, lane, self.num_envs)
        return self._batch.observations(), rewards, terminated, truncated, infos

    def action_masks(self) -> NDArray[np.bool_]:
        return self._batch.masks().astype(bool)

    def percept(self, index: int) -> Json:
        return self._episode(index, finished=False).percept(0)

    def simulation(self, index: int, finished: bool = False) -> Simulation:
        """A copy of one environment's run so far, or of the last that it `finished`."""
        return Simulation._of(self._episode(index, finished).live())

    def save(
        self, index: int, folder: StrPath, finished: bool = False, force: bool = False
    ) -> Recording:
        return self.simulation(index, finished).save(folder, force)

    def _episode(self, index: int, finished: bool) -> _native.Episode:
        if not -self.num_envs <= index < self.num_envs:
            raise InputError(f"index: {index} is not from 0 to {self.num_envs - 1}")
        episode = self._batch.episode(range(self.num_envs)[index], finished)
        if episode is None:
            raise Error(f"environment {index} has finished no episode yet")
        return episode

    def _infos(self, refused: NDArray[np.bool_]) -> Json:
        every = np.ones(self.num_envs, bool)
        masks = self._batch.masks()
        return {"action_mask": masks, "_action_mask": every, "refused": refused, "_refused": every}


def _add(infos: Json, info: Json, lane: int, count: int) -> None:
    """As Gymnasium gathers infos, except that a summary stays whole."""
    for key, value in info.items():
        if key in ("final_info", "reward_parts"):
            _add(infos.setdefault(key, {}), value, lane, count)
        elif isinstance(value, bool | float):
            infos.setdefault(key, np.zeros(count, type(value)))[lane] = value
        else:
            infos.setdefault(key, np.full(count, None))[lane] = value
        infos.setdefault(f"_{key}", np.zeros(count, bool))[lane] = True


class MissionVectorEnv(_VectorEnv):
    """Many of `MissionEnv`, on `threads` threads: by default one for each core."""

    def __init__(
        self,
        num_envs: int = 1,
        mission: StrPath = "convoy",
        seat: str | None = None,
        actions: Actions = "affordance",
        seconds_per_step: float = 0.2,
        set: Settings | None = None,
        reward: Weights | None = None,
        threads: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: None = None,
    ) -> None:
        request = mission, [(seat, actions)], seconds_per_step, set, reward, render_mode
        super().__init__(num_envs, threads, autoreset_mode, *request)


class StickVectorEnv(_VectorEnv):
    """Many of `StickEnv`, on `threads` threads: by default one for each core."""

    def __init__(
        self,
        num_envs: int = 1,
        seconds_per_step: float = 0.2,
        set: Settings | None = None,
        reward: Weights | None = None,
        threads: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: None = None,
    ) -> None:
        request = None, [(None, "stick")], seconds_per_step, set, reward, render_mode
        super().__init__(num_envs, threads, autoreset_mode, *request)
