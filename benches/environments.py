"""Steps a CPU second of each environment beside jsbgym's F-16, and of `--agent` programs.

A step is 0.2 s throughout, and resets are counted. Each figure is the median of five rounds, which
are interleaved so that a noisy machine slows all alike.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any

import gymnasium
import jsbgym  # noqa: F401
import numpy as np
import talkon

PEER = "F16-HeadingControlTask-Shaping.STANDARD-NoFG-v0"
CONVOY, STICK = "talkon/Convoy-v0", "talkon/Stick-v0"
ROUNDS = 5
# A pilot who does the whole mission, since one who idles is cheaper to simulate.
ORDER = ["guide_bomb", "assess_damage", "return_to_base", "attack", "request_clearance"]
ORDER += ["identify", "request_talk_on", "search", "hold", "carry_on"]
PROGRAM = """
import json, sys
for turns, line in enumerate(map(json.loads, sys.stdin)):
    if line["kind"] == "turn":
        offers = line.get("afforded", [])
        names = {{it["affordance"] for it in offers}}
        if "affordances" in line:
            subjects = [line["affordances"]["own"], *line["affordances"]["contacts"]]
            names = {{name for it in subjects for name in it["affords"]}}
        answer = {{"adopt": next((name for name in {order} if name in names), None)}}
        answer |= {settings} if turns == 1 else {{}}
        print(json.dumps({{"turn": line["turn"], **answer}}), flush=True)
print(turns - 1, file=sys.stderr)
"""


def policy_for(env: Any) -> Callable[[dict[str, Any]], Any]:
    """Zeros for a stick, as the peer is given."""
    if env.spec.id != CONVOY:
        zeros = np.zeros(env.action_space.shape, np.float32)
        return lambda _: zeros
    indices = [env.unwrapped.action_names.index(name) for name in ORDER]
    if isinstance(env, gymnasium.Env):
        return lambda info: next(index for index in indices if info["action_mask"][index])
    order = np.array(indices)
    return lambda infos: order[infos["action_mask"][:, order].argmax(axis=1)]


def single(name: str, steps: int) -> Callable[[], float]:
    env = gymnasium.make(name)
    policy = policy_for(env)

    def measure() -> float:
        began = time.process_time()
        _, info = env.reset()
        for _ in range(steps):
            *_, terminated, truncated, info = env.step(policy(info))
            if terminated or truncated:
                _, info = env.reset()
        return steps / (time.process_time() - began)

    return measure


def vector(name: str, threads: int, count: int = 64, steps: int = 2_000) -> Callable[[], float]:
    """By the wall clock."""
    envs = gymnasium.make_vec(name, count, threads=threads)
    policy = policy_for(envs)

    def measure() -> float:
        began = time.perf_counter()
        _, infos = envs.reset(seed=1)
        for _ in range(steps):
            infos = envs.step(policy(infos))[-1]
        return count * steps / (time.perf_counter() - began)

    return measure


def program(settings: dict[str, Any]) -> Callable[[], float]:
    """Turns, against the CPU of both processes from start to end, with the recording."""

    def measure() -> float:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "pilot.py").write_text(PROGRAM.format(order=ORDER, settings=settings))
            words = ["run", "convoy", f"--agent=Talon 1={sys.executable} pilot.py", "--out=a"]
            command, began = [sys.executable, "-m", "_talkon", *words], sum(os.times()[2:4])
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
            spent_s = sum(os.times()[2:4]) - began
            assert talkon.Recording(Path(folder, "a")).summary["outcome"] == "success"
        return next(int(line) for line in done.stderr.splitlines() if line.isdigit()) / spent_s

    return measure


def compare(measures: dict[str, Callable[[], float]]) -> None:
    """Each against the first."""
    rounds = [[measure() for measure in measures.values()] for _ in range(ROUNDS)]
    rates = [median(column) for column in zip(*rounds, strict=True)]
    for name, rate in zip(measures, rates, strict=True):
        print(f"{name:<44}{rate:>9,.0f}{rate / rates[0]:>7.2f} times", flush=True)


def main() -> None:
    print("Steps a CPU second. Targets: Stick-v0 4 times, Convoy-v0 2 times.")
    peer = single(PEER, 6_000)
    compare({"jsbgym F-16": peer, STICK: single(STICK, 30_000), CONVOY: single(CONVOY, 20_000)})
    print("Steps a second of 64 environments. Target: 1.7 times.")
    for name in (STICK, CONVOY):
        compare({f"{name}, {count} of the cores": vector(name, count) for count in (1, 2)})
    print("Turns a CPU second of an --agent program. Target: 3,700, which is 5 times 0.1.0's.")
    few = {"fields": ["afforded", "percept.own"]}
    compare({"Every field": program({}), "Chosen fields": program(few)})


if __name__ == "__main__":
    main()
