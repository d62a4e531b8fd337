"""What single, vector and parallel environments share."""

import copy
from collections.abc import Mapping, Sequence
from typing import Any, Literal

import numpy as np
from _talkon import InputError, _native
from gymnasium import spaces
from numpy.typing import NDArray

from ._listener import Listener
from ._words import Json, Settings, StrPath, as_json, checked_seed, overrides, place

Actions = Literal["affordance", "targeted", "stick", "controls"]
Observation = NDArray[np.float32]
Weights = Mapping[str, float]


class Layout:
    """The names and shapes of one seat's arrays."""

    def __init__(self, described: Json) -> None:
        self.seat: str = described["name"]
        self.observation_fields: list[str] = described["fields"]
        self.observation_scales: NDArray[np.float64] = np.array(described["scales"])
        """An observation times these is in the units that the fields' names give."""
        self.action_names: list[str] = described["actions"]
        limit, count = described["limit"], len(self.action_names)
        self.observation_space = spaces.Box(-limit, limit, (len(self.observation_fields),))
        self.action_space: spaces.Space[Any] = (
            spaces.Discrete(count) if described["is_discrete"] else spaces.Box(-1, 1, (count,))
        )


class CopiesDeeply:
    """A shallow copy would share its run with the original."""

    def __copy__(self) -> Any:
        return copy.deepcopy(self)


def load(
    mission: StrPath | None,
    seats: Sequence[tuple[str | None, Actions]],
    seconds_per_step: float,
    settings: Settings | None,
    reward: Weights | None,
    render_mode: None,
) -> tuple[_native.Episode, list[Layout]]:
    if render_mode is not None:
        # stable-baselines3 asks for pictures, and takes this error to mean that there are none.
        raise TypeError("Talkon does not render here: save the episode, and use `talkon review`")
    request = {
        "mission": None if mission is None else place(mission),
        "overrides": overrides(settings),
        "seats": seats,
        "seconds_per_step": seconds_per_step,
        "reward": reward or {},
    }
    episode = _native.Episode.load(as_json(request), Listener())
    return episode, [Layout(described) for described in episode.describe()]


def next_seed(seed: int | None, has_begun: bool) -> int | None:
    """`None` goes on with the series of the last seed. The first is drawn if none is given."""
    if seed is not None:
        return checked_seed(seed)
    return None if has_begun else int(np.random.default_rng().integers(2**53))


def require_reset(has_begun: bool) -> None:
    """Without one, every environment would fly the same seed."""
    if not has_begun:
        raise InputError("step: no episode has begun\n  help: call reset")


def ending(episode: _native.Episode, learner: int) -> Json:
    """What the last step's info has besides. The run may outlast one learner of several."""
    info: Json = {"reward_parts": episode.reward_parts(learner)}
    if summary := episode.summary():
        info["summary"] = summary
    if "success" in info["reward_parts"]:
        info["is_success"] = info["reward_parts"]["success"] > 0
    return info
