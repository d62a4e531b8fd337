"""The native vector environments, as stable-baselines3 and sb3-contrib take them."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray
from stable_baselines3.common import vec_env

from ._seats import Observation
from ._words import Json


class VecEnv(vec_env.VecEnv):  # type: ignore[misc]
    """`VecEnv("talkon/Convoy-v0", num_envs=16)`, with any option of `gymnasium.make_vec`.

    The Gymnasium environment behind it is `envs`, which can save an episode.
    """

    def __init__(self, id: str, num_envs: int, **options: Any) -> None:
        mode = AutoresetMode.SAME_STEP
        self.envs: Any = gymnasium.make_vec(id, num_envs, autoreset_mode=mode, **options)
        self._actions: Any = None
        spaces = self.envs.single_observation_space, self.envs.single_action_space
        super().__init__(num_envs, *spaces)

    def reset(self) -> Observation:
        observations: Observation = self.envs.reset(seed=self._seeds)[0]
        self._reset_seeds()
        return observations

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Observation, NDArray[np.float32], NDArray[np.bool_], list[Json]]:
        observations, rewards, terminated, truncated, gathered = self.envs.step(self._actions)
        ended = terminated | truncated
        infos: list[Json] = [{"refused": refused} for refused in gathered["refused"].tolist()]
        for index in np.flatnonzero(ended):
            final = gathered["final_info"]
            infos[index] |= {
                key: final[key][index] for key in ("summary", "is_success") if key in final
            }
            infos[index]["reward_parts"] = {
                part: float(totals[index])
                for part, totals in final["reward_parts"].items()
                if not part.startswith("_")
            }
            infos[index]["terminal_observation"] = gathered["final_obs"][index]
            infos[index]["TimeLimit.truncated"] = bool(truncated[index])
        return observations, rewards.astype(np.float32), ended, infos

    def close(self) -> None:
        self.envs.close()

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [getattr(self.envs, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        setattr(self.envs, attr_name, value)

    def env_method(self, method_name: str, *args: Any, indices: Any = None, **keys: Any) -> Any:
        """`action_masks`, or a method that takes an environment's index first, such as `percept`."""
        chosen = list(self._get_indices(indices))
        if method_name == "action_masks":
            return list(self.envs.action_masks()[chosen])
        return [getattr(self.envs, method_name)(index, *args, **keys) for index in chosen]

    def env_is_wrapped(self, wrapper_class: type, indices: Any = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]
