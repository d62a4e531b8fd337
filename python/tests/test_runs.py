"""Runs, recordings and simulations, as an analyst has them."""

import copy
import json
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas
import pytest
import talkon
from conftest import WHEELS_COMMAND, Command

HAZY = {"weather.visibility_km": 5}


def test_a_run_has_the_command_lines_summary_events_and_tracks(command: Command) -> None:
    command("run", "convoy", "--seed=7", "--set=weather.visibility_km=5", "--out=a")
    run = talkon.run("convoy", seed=7, set=HAZY)
    assert run.summary == json.loads(Path("a/summary.json").read_text())
    assert run.summary["digest"] != talkon.run("convoy", seed=7).summary["digest"]
    events = [json.loads(line) for line in Path("a/events.jsonl").read_text().splitlines()]
    assert run.events[["t", "kind"]].values.tolist() == [[it["t"], it["kind"]] for it in events]
    assert run.tracks.equals(talkon.open("a").tracks)
    assert run.tracks.shape == pandas.read_csv("a/tracks.csv").shape
    answer = command("why", "a", "--actor=Talon 1", "--at=150", "--json").stdout
    assert run.why("Talon 1", at=150) == json.loads(answer)
    assert sorted(path.name for path in Path().iterdir()) == ["a"]


def test_the_wheels_command_flies_the_same_run_and_starts_without_numpy() -> None:
    subprocess.run([WHEELS_COMMAND, "run", "night", "--out=a"], check=True, capture_output=True)
    assert talkon.open("a").summary == talkon.run("night").summary
    script = "import sys, _talkon.__main__; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)


def test_values_are_taken_as_python_has_them() -> None:
    plain = talkon.run(seed=3, set={"duration_s": 30, "title": "12", "people.error": "high"})
    given = {"duration_s": np.int64(30), "title": "12", "people.error": np.str_("high")}
    assert talkon.run(seed=np.int64(3), set=given).summary == plain.summary


def test_a_lone_recording_opens_and_is_saved_again() -> None:
    run = talkon.run("range", seed=4, out="a")
    Path("a/recording.mcap").rename("lone.mcap")
    lone = talkon.open("lone.mcap")
    assert f"seed 4, {run.summary['outcome']}" in repr(lone)
    assert lone.save("b").summary["digest"] == run.summary["digest"]
    assert talkon.open("b").summary == run.summary
    with pytest.raises(talkon.InputError, match="already"):
        lone.save("b")


def test_a_report_shows_in_a_frame_with_users_text_as_text() -> None:
    report = talkon.run(set={"duration_s": 20, "title": '"><b>x'}).report
    assert "<b>x" not in report.html and "&lt;b&gt;x" in report.html
    frame = report._repr_html_()
    assert frame.startswith("<iframe sandbox") and frame.count("<") == 2


def test_steps_snapshots_and_pickles_go_the_way_of_a_whole_run() -> None:
    whole, simulation = talkon.run("village", seed=2), talkon.Simulation("village", seed=2)
    early = simulation.step(100)
    assert simulation.time_s == 100 and not simulation.is_over
    assert simulation.percept("Talon 1")["time_s"] == 100
    copies = [simulation.snapshot(), copy.copy(simulation), pickle.loads(pickle.dumps(simulation))]
    assert len(early + simulation.step(1e6)) == len(whole.events)
    for other in [*copies, whole.at(100)]:
        assert other.time_s == 100
        assert other.finish().summary == whole.summary


def test_forks_share_a_past_and_verify(command: Command) -> None:
    simulation = talkon.Simulation(set={"people.error": "high"})
    simulation.step(60)
    first, again, other = (simulation.fork(seed).finish() for seed in (1, 1, 2))
    assert first.summary == again.summary != other.summary
    assert first.events.query("t < 60").kind.equals(other.events.query("t < 60").kind)
    other.save("a")
    command("verify", "a")


def test_a_seat_is_flown_by_commands_and_only_once_it_is_taken() -> None:
    simulation = talkon.Simulation()
    simulation.save("at-the-start").verify()
    with pytest.raises(talkon.InputError, match="handover"):
        simulation.command("Talon 1", throttle=1)
    simulation.command("Talon 1", handover="human", throttle=1)
    simulation.step(5)
    assert simulation.percept("Talon 1")["cockpit"]["flight"]["throttle"] == 1
    assert simulation.summary["control_s"]["Talon 1"]["human"] == 5
    simulation.verify()


def test_a_study_has_the_command_lines_rows_and_tells_its_progress(command: Command) -> None:
    study = 'mission = "range"\nreplications = 3\n[factors]\n"weather.visibility_km" = [4, 20]\n'
    Path("s.toml").write_text(study)
    told = []
    results = talkon.study("s.toml", "a", progress=lambda *counts: told.append(counts))
    command("study", "s.toml", "--out=b")
    assert results.rows.digest.tolist() == talkon.open("b").rows.digest.tolist()
    assert len(results.rows) == 6 and told[-1] == (6, 6)
    assert not results.cells.empty and "<html" in results.report.html
    row = results.rows.iloc[-1]
    assert results.recording(row.cell, row.replication).summary["digest"] == row.digest


def test_a_run_that_was_saved_over_does_not_answer_as_the_new_one() -> None:
    first, second = [talkon.run("range", seed, out="a", force=True) for seed in (1, 2)]
    assert first.summary == talkon.run("range", 1).summary
    for question in (first.verify, lambda: first.tracks, lambda: first.at(10)):
        with pytest.raises(talkon.Error, match="replaced"):
            question()
    talkon.run("range", 2, out="a", force=True)
    assert second.verify().startswith("Verified")


@pytest.mark.parametrize("seconds", [0.001, 0.02, 0.1])
def test_steps_that_are_not_whole_ticks_add_up(seconds: float) -> None:
    simulation = talkon.Simulation()
    for _ in range(round(1 / seconds)):
        simulation.step(seconds)
        simulation = simulation.snapshot()
    assert simulation.time_s == 1


def test_a_studys_row_is_flown_again_from_another_folder(monkeypatch: pytest.MonkeyPatch) -> None:
    Path("s.toml").write_text('mission = "range"\nreplications = 2\n')
    study = talkon.study("s.toml", out="a")
    monkeypatch.chdir("a")
    assert study.recording(1, 2).summary["digest"] == study.rows.digest[1]
