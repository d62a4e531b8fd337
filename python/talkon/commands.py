"""The command line's commands as functions. The options have the same names and meanings."""

import os
from collections.abc import Mapping
from pathlib import Path

from ._listener import Progress, folder_of, printed_by
from ._words import Settings, StrPath, by_name, options, place, sortie
from .runs import Recording, Run, Simulation
from .tables import Study, Tables


def run(
    mission: StrPath = "convoy",
    seed: int = 1,
    set: Settings | None = None,
    *,
    script: StrPath | None = None,
    agents: Mapping[str, str] | None = None,
    agent_timeout: float | None = None,
    out: StrPath | None = None,
    force: bool = False,
    progress: Progress = True,
) -> Run:
    """Flies a mission file or a bundled mission to its end.

    `set` changes its keys, as in `{"weather.visibility_km": 5}`, and `agents` gives seats to
    programs, as in `{"Talon 1": "python3 pilot.py"}`. Without `out` it leaves no files.
    """
    agents = by_name("agents", agents)
    if out is None and not agents:
        return Simulation(mission, seed, set, script).finish(progress)

    def fly(folder: StrPath) -> None:
        more = options(agent=agents, agent_timeout=agent_timeout, out=place(folder), force=force)
        folder_of("run", *sortie(mission, seed, set, script), *more, "--json", progress=progress)

    if out is None:
        flown = Recording._temporary(fly)
        return flown.at(flown.summary["sim_time_s"])
    fly(out)
    return Recording(out)


def study(
    file: StrPath,
    out: StrPath | None = None,
    *,
    jobs: int | None = None,
    force: bool = False,
    agents: Mapping[str, str] | None = None,
    programs: Mapping[str, str] | None = None,
    agent_timeout: float | None = None,
    progress: Progress = True,
) -> Study:
    """Flies a study file or a bundled study. Rows are saved as they finish, and it resumes."""
    agents, programs = by_name("agents", agents), by_name("programs", programs)
    seats = options(agent=agents, program=programs, agent_timeout=agent_timeout)
    name = place(file)
    more = options(out=out and place(out), jobs=jobs, force=force)
    # A row may be flown again from another working directory.
    again = ("study", os.path.abspath(name) if os.path.isfile(name) else name, *seats)
    return Study(*folder_of("study", name, *seats, *more, progress=progress), again)


def trials(*folders: StrPath, out: StrPath = "trials") -> Tables:
    """Pools recordings by participant and mission, into `table("trials")`."""
    return Tables(*folder_of("trials", *map(place, folders), f"--out={place(out)}"))


def check(file: StrPath) -> str:
    """Says what a mission, study, rules or aircraft file is, or raises its problems."""
    return printed_by("check", place(file)).strip()


def open(path: StrPath) -> Recording | Study:
    """Opens a run's folder, the `recording.mcap` from one, or a study's folder."""
    folder = Path(place(path))
    return Study(folder.absolute()) if (folder / "study.json").is_file() else Recording(path)
