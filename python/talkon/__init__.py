"""Talkon, an open close air support simulator, for notebooks and reinforcement learning.

Importing it registers `talkon/Convoy-v0` and `talkon/Stick-v0` with Gymnasium.
"""

from collections.abc import Sequence
from importlib.metadata import version
from typing import TYPE_CHECKING, Any

import gymnasium
from _talkon import Error, InputError, InternalError

from ._words import StrPath
from .commands import check, run, study, trials
from .commands import open as open
from .envs import MissionEnv, StickEnv
from .programs import serve
from .runs import Recording, Run, Simulation
from .tables import Report, Study, Tables
from .vector import MissionVectorEnv, StickVectorEnv

if TYPE_CHECKING:
    from .parallel import ParallelEnv

# Without `open`, which would hide Python's own.
__all__ = [
    "Error",
    "InputError",
    "InternalError",
    "MissionEnv",
    "MissionVectorEnv",
    "Recording",
    "Report",
    "Run",
    "Simulation",
    "StickEnv",
    "StickVectorEnv",
    "Study",
    "Tables",
    "check",
    "parallel_env",
    "run",
    "serve",
    "study",
    "trials",
]
__version__ = version("talkon")


def parallel_env(
    mission: StrPath = "two-ship", seats: Sequence[str] | None = None, **options: Any
) -> "ParallelEnv":
    """A PettingZoo environment with a learner in each of `seats`. See `ParallelEnv`."""
    from .parallel import ParallelEnv

    return ParallelEnv(mission, seats, **options)


gymnasium.register(
    "talkon/Convoy-v0", "talkon:MissionEnv", vector_entry_point="talkon:MissionVectorEnv"
)
gymnasium.register("talkon/Stick-v0", "talkon:StickEnv", vector_entry_point="talkon:StickVectorEnv")
