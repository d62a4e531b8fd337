"""Puts a policy in a seat of `talkon fly`, `run` or `study`, as an `--agent` program."""

import contextlib
import json
import sys
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._seats import Actions, Observation
from ._words import Json, as_json


def serve(
    policy: Callable[[Observation, NDArray[np.int8]], Any],
    actions: Actions = "affordance",
    seconds_per_step: float = 0.2,
    goal: Mapping[str, float] | None = None,
) -> Json | None:
    """Answers each turn with `policy(observation, action_mask)`, and returns the run's summary.

    Give the options that it was trained with. A policy from `Stick-v0` needs a `goal`, of
    `heading_rad` and `altitude_m`. What the policy prints goes to standard error.
    """
    out = sys.stdout
    if sys.stdin.isatty():
        sys.exit(f"Talkon starts this itself: talkon fly --agent 'Talon 1=python3 {sys.argv[0]}'")
    with contextlib.redirect_stdout(sys.stderr):
        for line in map(json.loads, sys.stdin):
            if line["kind"] == "end":
                summary: Json = line["summary"]
                return summary
            if line["kind"] != "turn":
                continue
            answer: Json = {"turn": line["turn"]}
            if "observation" in line:
                observation = np.array(line["observation"], np.float32)
                answer["action"] = policy(observation, np.array(line["action_mask"], np.int8))
            else:
                answer |= {"actions": "stick" if goal else actions, "goal": goal}
                answer["period_s"] = seconds_per_step
            print(as_json(answer), file=out, flush=True)
    return None
