"""Bad input, Ctrl+C and panics."""

import math
import signal
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import gymnasium
import pytest
import talkon
from _talkon import _native
from conftest import Command

CONVOY = "talkon/Convoy-v0"


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: talkon.run("convy"), "run convy"),
        (lambda: talkon.run("bad.toml"), "run bad.toml"),
        (lambda: talkon.run(set={"wether.hour": 5}), "run convoy --set wether.hour=5"),
        (lambda: talkon.run(set={"people.error": "hi"}), "run convoy --set people.error=hi"),
        (lambda: talkon.check("bad.toml"), "check bad.toml"),
        (lambda: talkon.study("none.toml"), "study none.toml"),
        (lambda: talkon.open("bad.toml"), "verify bad.toml"),
        (lambda: gymnasium.make(CONVOY, mission="bad.toml"), "run bad.toml"),
    ],
)
def test_bad_input_has_the_command_lines_message(
    command: Command, call: Callable[[], object], words: str
) -> None:
    Path("bad.toml").write_text('terain = "highlands"\n')
    with pytest.raises(talkon.InputError) as raised:
        call()
    printed = command(*words.split(), status=2).stderr
    assert str(raised.value).replace("error: ", "") == printed.strip().replace("error: ", "")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"seat": "Talon 9"}, "Talon 1"),
        ({"seat": "Anvil", "actions": "stick"}, "has no stick"),
        ({"actions": "afordance"}, "affordance"),
        ({"seconds_per_step": 0}, "seconds_per_step"),
        ({"seconds_per_step": 0.25}, "step_s"),
        ({"reward": {"harms": -1}}, "did you mean `harm`"),
        ({"reward": {"harm": math.nan}}, "finite"),
    ],
)
def test_a_bad_option_is_named(options: dict[str, object], words: str) -> None:
    with pytest.raises(talkon.InputError, match=words):
        gymnasium.make(CONVOY, **options)


def test_a_bad_action_changes_nothing() -> None:
    for env, actions in [
        (talkon.MissionEnv(), [-1, 999, 1.5, "hold", None]),
        (talkon.StickEnv(), [[0, 0, 0], [0, math.nan, 0, 0], "up"]),
    ]:
        env.reset(seed=1)
        for action in actions:
            with pytest.raises(talkon.InputError, match="action"):
                env.step(action)
        assert env.percept()["time_s"] == 0


@pytest.mark.parametrize("is_aside", [False, True])
def test_a_panic_is_an_ordinary_exception(is_aside: bool) -> None:
    with pytest.raises(talkon.InternalError, match="asked for by a test"):
        _native.panic(is_aside)
    assert talkon.run(set={"duration_s": 5}).summary["sim_time_s"] == 5


@pytest.mark.parametrize("call", ["study('s.toml', 'a'", "run('long.toml'"])
def test_ctrl_c_stops_long_work_and_leaves_the_interpreter_usable(call: str) -> None:
    Path("s.toml").write_text('mission = "convoy"\nreplications = 100000\n')
    Path("long.toml").write_text(f"""
terrain = "highlands"
duration_s = 86400
[groups.Crowd]
side = "red"
units = {["truck"] * 100}
route = [[42.85, -32.97], [42.95, -32.96]]
speed_kmh = 20
spacing_m = 20
patrol = true
""")
    script = f"""
import signal, talkon
# A shell's background job inherits a SIGINT that is ignored.
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    talkon.{call}, progress=lambda done, total: done and print("begun", flush=True))
except KeyboardInterrupt:
    print("stopped", talkon.run("range").summary["outcome"])
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True) as it:
        assert it.stdout.readline() == "begun\n"
        it.send_signal(signal.SIGINT)
        assert it.communicate(timeout=60)[0].endswith("stopped success\n")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: talkon.MissionEnv().step(0), "call reset"),
        (lambda: gymnasium.make_vec(CONVOY, 2).step([0, 0]), "call reset"),
        (lambda: talkon.parallel_env().step({"Talon 1": 0}), "call reset"),
        (lambda: gymnasium.make_vec(CONVOY, 2).percept(2), "from 0 to 1"),
        (lambda: talkon.parallel_env().percept("Anvil"), "not one of"),
        (lambda: talkon.parallel_env(actions={"Talon 1": "stick"}), "needs the seats"),
        (lambda: talkon.run(agents={"Talon 1": ["python3", "a.py"]}), "dictionary of texts"),
        (lambda: talkon.study("own-grid", programs=["mine=a"]), "dictionary of texts"),
        (lambda: talkon.run("range").command("Talon 1", handover="human"), "is over"),
    ],
)
def test_a_call_that_cannot_work_says_why(call: Callable[[], object], words: str) -> None:
    with pytest.raises(talkon.InputError, match=words):
        call()
