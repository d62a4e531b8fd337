"""Trains a pilot to choose among its affordances, and measures it on seeds that it has not seen.

pip install '.[sb3]'
python examples/train.py                 # train, save pilot.zip, and compare
talkon fly --agent 'Talon 1=python examples/train.py --serve' --agent-timeout 60
"""

import argparse
import time
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
import talkon
import torch
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecMonitor
from talkon.sb3 import VecEnv

ENVIRONMENT = "talkon/Convoy-v0"
SECONDS_PER_STEP = 4.0
# Training starts from seeds 0 to 15, and draws the rest from 2**53.
UNSEEN_SEEDS = range(1_000_001, 1_000_201)

Policy = Callable[[NDArray[np.float32], NDArray[np.int8]], Any]


def train(steps: int) -> MaskablePPO:
    # A small cost of time tells a pilot who circles from one who gets on with it.
    envs = VecEnv(ENVIRONMENT, 16, seconds_per_step=SECONDS_PER_STEP, reward={"minute": -0.02})
    model = MaskablePPO(
        "MlpPolicy", VecMonitor(envs), n_steps=256, batch_size=512, n_epochs=5,
        learning_rate=1e-3, gamma=0.99, ent_coef=0.003, seed=0, verbose=1,
    )  # fmt: skip
    began = time.monotonic()
    model.learn(steps, log_interval=10)
    print(f"Training took {time.monotonic() - began:.0f} s")
    return model


def policy_of(model: MaskablePPO) -> Policy:
    return lambda seen, mask: model.predict(seen, action_masks=mask, deterministic=True)[0]


def fly(policy: Policy) -> list[dict[str, Any]]:
    """The summary of each unseen seed's run."""
    envs = gymnasium.make_vec(ENVIRONMENT, len(UNSEEN_SEEDS), seconds_per_step=SECONDS_PER_STEP)
    observations, infos = envs.reset(seed=UNSEEN_SEEDS[0])
    summaries: dict[int, dict[str, Any]] = {}
    while len(summaries) < envs.num_envs:
        observations, _, ended, cut, infos = envs.step(policy(observations, infos["action_mask"]))
        for index in np.flatnonzero(ended | cut):
            summaries.setdefault(int(index), infos["summary"][index])
    return list(summaries.values())


def tell(name: str, summaries: list[dict[str, Any]]) -> None:
    times_s = [it["sim_time_s"] for it in summaries if it["outcome"] == "success"]
    harms = ["fratricides", "civilian_losses", "aircraft_losses", "uncleared_releases"]
    unsafe = sum(any(it["measures"][harm] for harm in harms) for it in summaries)
    pace = f", in a median of {np.median(times_s):.0f} s" if times_s else ""
    print(f"{name}: {len(times_s)} of {len(summaries)} succeed{pace}; {unsafe} unsafe", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Trains a masked policy for the convoy mission.")
    parser.add_argument("--model", default="pilot.zip")
    parser.add_argument("--steps", type=int, default=120_000, help="of training")
    parser.add_argument("--serve", action="store_true", help="fly the model as an --agent program")
    options = parser.parse_args()
    # The network is too small to gain from threads, which would take the simulation's cores.
    torch.set_num_threads(1)
    if options.serve:
        talkon.serve(policy_of(MaskablePPO.load(options.model)), seconds_per_step=SECONDS_PER_STEP)
        return
    model, dice = train(options.steps), np.random.default_rng(0)
    model.save(options.model)
    tell("Trained", fly(policy_of(model)))
    tell("Random masked", fly(lambda _, masks: (dice.random(masks.shape) * masks).argmax(axis=1)))
    tell("Built-in agent", [talkon.run("convoy", seed).summary for seed in UNSEEN_SEEDS])


if __name__ == "__main__":
    main()
