"""Gymnasium environments with one learner."""

from typing import Any

import gymnasium
import numpy as np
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
from ._words import Json, Settings, StrPath, checked_seed
from .runs import Recording, Simulation


class _Env(CopiesDeeply, gymnasium.Env[Observation, Any]):
    def __init__(self, *request: Any) -> None:
        self._episode, [layout] = load(*request)
        self._has_begun = False
        self.seat = layout.seat
        self.observation_space = layout.observation_space
        self.observation_fields = layout.observation_fields
        self.observation_scales = layout.observation_scales
        self.action_space = layout.action_space
        self.action_names = layout.action_names

    def reset(
        self, *, seed: int | None = None, options: Json | None = None
    ) -> tuple[Observation, Json]:
        """A seed is the run's, as in `talkon run --seed`. Without one, it follows from the last."""
        seed = next_seed(seed, self._has_begun)
        super().reset(seed=seed)
        self._episode.reset(seed)
        self._has_begun = True
        observation, mask, *_ = self._episode.seen(0)
        return observation, {"action_mask": mask, "refused": False}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Json]:
        require_reset(self._has_begun)
        self._episode.step([action])
        observation, mask, reward, terminated, truncated, refused = self._episode.seen(0)
        info = {"action_mask": mask, "refused": refused}
        if terminated or truncated:
            info |= ending(self._episode, 0)
        return observation, reward, terminated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask, as sb3-contrib asks for it."""
        return self._episode.seen(0)[1].astype(bool)

    def percept(self) -> Json:
        """All that the seat knows now, as an `--agent` program is sent it."""
        return self._episode.percept(0)

    def reseed(self, seed: int) -> None:
        """Fresh luck from here on, so that a copy can try a future without knowing it."""
        self._episode.reseed(checked_seed(seed))

    def simulation(self) -> Simulation:
        """A copy of the run so far, to ask for its events, its report or `why`."""
        return Simulation._of(self._episode.live())

    def save(self, folder: StrPath, force: bool = False) -> Recording:
        """Writes the episode so far as a folder that `talkon verify` and `talkon review` take."""
        return self.simulation().save(folder, force)


class MissionEnv(_Env):
    """`talkon/Convoy-v0`: one seat of any mission, by default its first pilot's.

    `set` changes the mission's keys, and `reward` the weights of the reward's parts.
    """

    def __init__(
        self,
        mission: StrPath = "convoy",
        seat: str | None = None,
        actions: Actions = "affordance",
        seconds_per_step: float = 0.2,
        set: Settings | None = None,
        reward: Weights | None = None,
        render_mode: None = None,
    ) -> None:
        super().__init__(mission, [(seat, actions)], seconds_per_step, set, reward, render_mode)


class StickEnv(_Env):
    """`talkon/Stick-v0`: one jet, and a heading and a height to reach and hold."""

    def __init__(
        self,
        seconds_per_step: float = 0.2,
        set: Settings | None = None,
        reward: Weights | None = None,
        render_mode: None = None,
    ) -> None:
        super().__init__(None, [(None, "stick")], seconds_per_step, set, reward, render_mode)

    @property
    def goal(self) -> dict[str, float]:
        """This episode's `heading_rad` and `altitude_m`."""
        return self._episode.goal()
