"""Gymnasium and PettingZoo environments."""

import copy
import multiprocessing
import pickle
import sys
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import pytest
import talkon
from conftest import Command
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode
from pettingzoo.test import parallel_api_test, parallel_seed_test

CONVOY, STICK = "talkon/Convoy-v0", "talkon/Stick-v0"
ORDER = ["guide_bomb", "assess_damage", "return_to_base", "attack", "request_clearance"]
ORDER += ["identify", "request_talk_on", "search", "hold"]


def play(env: Any, policy: Any, seed: int = 1) -> tuple[float, bool, bool, dict[str, Any]]:
    (observation, info), earned = env.reset(seed=seed), 0.0
    while True:
        observation, reward, terminated, truncated, info = env.step(policy(info["action_mask"]))
        assert observation in env.observation_space
        earned += reward
        if terminated or truncated:
            return earned, terminated, truncated, info


def by_the_book(env: talkon.MissionEnv) -> Any:
    indices = [env.action_names.index(name) for name in ORDER]
    return lambda mask: next((index for index in indices if mask[index]), 0)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("name", "options"),
    [
        (STICK, {}),
        (CONVOY, {}),
        (CONVOY, {"actions": "targeted"}),
        (CONVOY, {"actions": "stick"}),
        (CONVOY, {"actions": "controls"}),
        (CONVOY, {"seat": "Anvil", "actions": "controls"}),
    ],
)
def test_gymnasium_accepts_it(name: str, options: dict[str, Any]) -> None:
    check_env(gymnasium.make(name, **options).unwrapped)


def test_pettingzoo_accepts_it() -> None:
    def make() -> Any:
        return talkon.parallel_env("two-ship", seats=["Talon 1", "Anvil"], set={"duration_s": 100})

    parallel_api_test(make(), num_cycles=1000)
    parallel_seed_test(make)


def test_every_seat_of_a_busy_mission_can_learn_at_once_and_the_run_verifies() -> None:
    seats = talkon.Simulation("on-call").seats
    env = talkon.parallel_env("on-call", seats, seconds_per_step=2, set={"duration_s": 120})
    _, infos = env.reset(seed=3)
    dice = np.random.default_rng(1)
    while env.agents:
        masks = {seat: infos[seat]["action_mask"] for seat in env.agents}
        actions = {seat: dice.choice(np.flatnonzero(mask)) for seat, mask in masks.items()}
        *_, infos = env.step(actions)
        assert not any(info["refused"] for info in infos.values())
    assert len(seats) > 10
    assert env.save("a").summary == infos[seats[0]]["summary"]
    talkon.open("a").verify()


def test_a_good_policy_wins_and_its_episode_verifies(command: Command) -> None:
    env = talkon.MissionEnv(seconds_per_step=1)
    earned, terminated, truncated, info = play(env, by_the_book(env))
    assert (earned, terminated, truncated, info["is_success"]) == (2, True, False, True)
    recording = env.save("a")
    assert recording.summary == info["summary"]
    command("verify", "a")
    attack = recording.events.query("affordance == 'attack'").iloc[0]
    assert "attack" in " ".join(recording.why("Talon 1", at=attack.t)["sentences"])


def test_a_time_limit_truncates_and_a_masked_choice_does_nothing() -> None:
    env = talkon.MissionEnv(set={"duration_s": 10}, reward={"minute": -6})
    earned, terminated, truncated, idle = play(env, lambda mask: 0)
    assert (earned, terminated, truncated) == (pytest.approx(-1), False, True)
    *_, masked = play(env, lambda mask: env.action_names.index("attack"))
    assert masked["refused"] and masked["summary"] == idle["summary"]


def test_harm_costs_more_than_the_objective_earns() -> None:
    env = talkon.MissionEnv("own-grid", seconds_per_step=1, set={"people.error": "high"})
    episodes = [play(env, by_the_book(env), seed) for seed in range(30)]
    harmful = [earned for earned, *_, info in episodes if info["reward_parts"]["harm"]]
    others = [earned for earned, *_, info in episodes if not info["reward_parts"]["harm"]]
    assert harmful and max(harmful) < 0 <= min(others)


def test_the_stick_task_pays_for_its_goal_and_a_crash_ends_it() -> None:
    env = talkon.StickEnv()

    def steer(_: object) -> list[float]:
        flight, goal = env.percept()["cockpit"]["flight"], env.goal
        right_rad = (goal["heading_rad"] - flight["heading_rad"] + np.pi) % (2 * np.pi) - np.pi
        climb_mps = np.clip((goal["altitude_m"] - flight["position_m"][2]) / 4, -35, 35)
        pitch = 0.01 * (climb_mps - flight["velocity_mps"][2]) + 0.1 * abs(flight["roll_rad"])
        return [pitch, 0.5 * (np.clip(4 * right_rad, -1, 1) - flight["roll_rad"]), 0, 0.6]

    assert play(env, steer)[0] > play(env, lambda _: [0, 0, 0, 0])[0] + 15
    earned, terminated, truncated, _ = play(env, lambda _: [-0.1, 0, 0, 1])
    assert earned < 0 and terminated and not truncated


def test_a_switch_is_a_command_that_the_umpire_judges() -> None:
    env = talkon.MissionEnv(actions="controls")
    env.reset(seed=1)
    rewards = []
    for button in ["master_arm", "release"]:
        rewards.append(env.step([float(name == button) for name in env.action_names])[1])
    assert rewards == [0, -0.5]


def test_an_observation_is_the_percepts() -> None:
    env = talkon.MissionEnv(seconds_per_step=5)
    observation, info = env.reset(seed=1)
    for _ in range(30):
        observation, *_, info = env.step(by_the_book(env)(info["action_mask"]))
    named = dict(zip(env.observation_fields, observation * env.observation_scales, strict=True))
    percept = env.percept()
    assert named["own.altitude_m"] == pytest.approx(percept["own"]["position_m"][2])
    assert named["flight.fuel_kg"] == pytest.approx(percept["cockpit"]["flight"]["fuel_kg"])
    slots = sum(named[f"contact_{slot}.is_there"] for slot in range(8))
    assert 0 < slots == min(len(percept["contacts"]), 8)


@pytest.mark.parametrize("name", [CONVOY, STICK])
@pytest.mark.parametrize("make", [gymnasium.make, lambda name: gymnasium.make_vec(name, 3)])
def test_copies_and_pickles_go_on_alike(name: str, make: Any) -> None:
    env = make(name)
    env.reset(seed=5)
    env.action_space.seed(1)
    actions = [env.action_space.sample() for _ in range(60)]
    for action in actions[:30]:
        env.step(action)
    envs = [env, copy.deepcopy(env), copy.copy(env.unwrapped), pickle.loads(pickle.dumps(env))]
    futures = [([it.step(action) for action in actions[30:]], it.reset()) for it in envs]
    assert all(data_equivalence(future, futures[0], exact=True) for future in futures)


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
@pytest.mark.parametrize("name", [CONVOY, STICK])
def test_a_native_vector_is_gymnasiums_own(name: str, mode: AutoresetMode) -> None:
    short = {"set": {"duration_s": 6}}
    native = gymnasium.make_vec(name, 3, autoreset_mode=mode, threads=2, **short)
    plain = gymnasium.make_vec(name, 3, "sync", {"autoreset_mode": mode}, **short)
    assert isinstance(native, talkon.MissionVectorEnv | talkon.StickVectorEnv)
    assert np.array_equal(native.reset(seed=4)[0], plain.reset(seed=4)[0])
    for _ in range(80):
        actions = native.action_space.sample()
        (*ours, our_infos), (*theirs, their_infos) = native.step(actions), plain.step(actions)
        assert data_equivalence(ours, theirs, exact=True)
        assert np.array_equal(our_infos["action_mask"], their_infos["action_mask"])
        assert our_infos.keys() == their_infos.keys()
    assert native.save(2, "a", finished=True).summary["sim_time_s"] == 6
    talkon.open("a").verify()


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_forked_process_does_not_wait_for_its_parents_threads() -> None:
    envs = gymnasium.make_vec(CONVOY, 4, threads=2)
    envs.reset(seed=1)
    envs.step([0] * 4)
    child = multiprocessing.get_context("fork").Process(
        target=lambda: (envs.step([0] * 4), talkon.run("range").events), daemon=True
    )
    child.start()
    child.join(60)
    assert child.exitcode == 0


def test_a_served_policy_flies_the_environments_run_also_in_a_study(command: Command) -> None:
    env = talkon.MissionEnv(seconds_per_step=2)
    *_, info = play(env, by_the_book(env))
    indices = [env.action_names.index(name) for name in ORDER]
    Path("policy.py").write_text(
        "import talkon\n"
        "def policy(observation, mask):\n"
        "    print('this is not an answer')\n"
        f"    return next((index for index in {indices} if mask[index]), 0)\n"
        "talkon.serve(policy, seconds_per_step=2)\n"
    )
    program = f"{sys.executable} policy.py"
    command("run", "convoy", f"--agent=Talon 1={program}", "--out=a")
    assert talkon.open("a").summary == info["summary"]
    assert talkon.run(agents={"Talon 1": program}).summary == info["summary"]
    Path("s.toml").write_text('mission = "convoy"\nreplications = 2\n')
    rows = talkon.study("s.toml", "b", agents={"Talon 1": program}).rows
    assert rows.outcome.tolist() == ["success"] * 2


def test_stable_baselines_trains_on_the_adapter() -> None:
    learners = pytest.importorskip("sb3_contrib", reason="PyTorch is too large for every check")
    from talkon.sb3 import VecEnv

    envs = VecEnv(CONVOY, 2, set={"duration_s": 4})
    model = learners.MaskablePPO("MlpPolicy", envs, n_steps=32, batch_size=32, seed=1).learn(128)
    assert model.num_timesteps == 128
    envs.envs.save(0, "a", finished=True).verify()


def test_the_adapters_infos_have_refusals_and_the_rewards_parts() -> None:
    pytest.importorskip("stable_baselines3")
    from talkon.sb3 import VecEnv

    envs = VecEnv("talkon/Convoy-v0", 2, seconds_per_step=3, set={"duration_s": 6})
    envs.reset()
    masked = np.argmin(envs.env_method("action_masks")[0])
    assert envs.step(np.array([masked, 0]))[3] == [{"refused": True}, {"refused": False}]
    parts = envs.step(np.array([0, 0]))[3][1]["reward_parts"]
    assert parts["minute"] == pytest.approx(0.1) and "_minute" not in parts
