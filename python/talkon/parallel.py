"""A PettingZoo environment, with a learner in each of several seats."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import pettingzoo
from _talkon import InputError
from gymnasium import spaces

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


class ParallelEnv(CopiesDeeply, pettingzoo.ParallelEnv):  # type: ignore[misc]
    """Built-in agents keep the other seats. The options are those of `MissionEnv`.

    `actions` may be a dictionary by seat. `layouts[seat]` has the names of a seat's arrays.
    """

    metadata: ClassVar[Json] = {"name": "talkon_v0", "render_modes": [], "is_parallelizable": True}

    def __init__(
        self,
        mission: StrPath = "two-ship",
        seats: Sequence[str] | None = None,
        actions: Actions | Mapping[str, Actions] = "affordance",
        seconds_per_step: float = 0.2,
        set: Settings | None = None,
        reward: Weights | None = None,
        render_mode: None = None,
    ) -> None:
        named: Sequence[Any] = (
            [None] if seats is None else [seats] if isinstance(seats, str) else list(seats)
        )
        if seats is None and isinstance(actions, Mapping):
            raise InputError(f"actions: a dictionary needs the seats, as in seats={list(actions)}")
        kinds = actions if isinstance(actions, Mapping) else dict.fromkeys(named, actions)
        if strangers := [seat for seat in kinds if seat not in named]:
            raise InputError(f"actions: {strangers[0]!r} is not one of the seats")
        request = [(seat, kinds.get(seat, "affordance")) for seat in named]
        self._episode, layouts = load(mission, request, seconds_per_step, set, reward, render_mode)
        self._has_begun = False
        self.render_mode = render_mode
        self.layouts = {layout.seat: layout for layout in layouts}
        self.possible_agents = list(self.layouts)
        self.agents: list[str] = []

    def observation_space(self, agent: str) -> spaces.Space[Observation]:
        return self.layouts[agent].observation_space

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.layouts[agent].action_space

    def reset(
        self, seed: int | None = None, options: Json | None = None
    ) -> tuple[dict[str, Observation], dict[str, Json]]:
        self._episode.reset(next_seed(seed, self._has_begun))
        self._has_begun = True
        self.agents = list(self.possible_agents)
        observations, _, _, _, infos = self._results()
        return observations, infos

    def step(self, actions: Mapping[str, Any]) -> tuple[Json, Json, Json, Json, dict[str, Json]]:
        """Every seat in `agents` needs an action. One that has ended leaves that list."""
        require_reset(self._has_begun)
        if strangers := [seat for seat in actions if seat not in self.layouts]:
            raise InputError(f"step: {strangers[0]!r} is not one of {self.possible_agents}")
        self._episode.step([actions.get(seat) for seat in self.possible_agents])
        results = _, _, terminated, truncated, _ = self._results()
        self.agents = [seat for seat in self.agents if not (terminated[seat] or truncated[seat])]
        return results

    def percept(self, agent: str) -> Json:
        """All that the seat knows now, as an `--agent` program is sent it."""
        if agent not in self.layouts:
            raise InputError(f"percept: {agent!r} is not one of {self.possible_agents}")
        return self._episode.percept(self.possible_agents.index(agent))

    def reseed(self, seed: int) -> None:
        """Fresh luck from here on."""
        self._episode.reseed(checked_seed(seed))

    def simulation(self) -> Simulation:
        """A copy of the run so far."""
        return Simulation._of(self._episode.live())

    def save(self, folder: StrPath, force: bool = False) -> Recording:
        return self.simulation().save(folder, force)

    def _results(self) -> tuple[Json, Json, Json, Json, dict[str, Json]]:
        results: tuple[Json, Json, Json, Json, dict[str, Json]] = {}, {}, {}, {}, {}
        for seat in self.agents:
            learner = self.possible_agents.index(seat)
            observation, mask, reward, terminated, truncated, refused = self._episode.seen(learner)
            info = {"action_mask": mask, "refused": refused}
            if terminated or truncated:
                info |= ending(self._episode, learner)
            values = observation, reward, terminated, truncated, info
            for result, value in zip(results, values, strict=True):
                result[seat] = value
        return results
