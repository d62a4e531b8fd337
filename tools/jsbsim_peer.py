"""Fly JSBSim for Talkon's reference tests and flight benchmark.

Reads one JSON request on standard input and writes the JSON answer to the file named by the
only argument, since JSBSim itself prints to standard output. A request is one of:

    {"job": "root"}
    {"job": JOB, "aircraft": PATH, "point": {...}, "seconds": S, "scripts": [[...]]}

JOB is "fly", "time", or "read" for every property at the end of the first script. The point and
each script's inputs are those of `talkon testflight`. An optional "zeroed" lists
properties that the aircraft reads but never defines.
"""

import json
import shutil
import sys
import tempfile
import time
import xml.etree.ElementTree as ET
from pathlib import Path
from typing import Any

import jsbsim

STEPS_PER_S = 120
STEPS_PER_SAMPLE = 12
FULL_TRIM = 1
CONTROLS = ("elevator", "aileron", "rudder", "throttle")
COLUMNS = {
    **{f"{control}_cmd": f"fcs/{control}-cmd-norm" for control in CONTROLS},
    **{f"{angle}_rad": f"aero/{angle}-rad" for angle in ("alpha", "beta")},
    **{f"{angle}_rad": f"attitude/{angle}-rad" for angle in ("phi", "theta", "psi")},
    **{f"{rate}_rad_s": f"velocities/{rate}-rad_sec" for rate in "pqr"},
    "altitude_ft": "position/h-sl-ft",
    "tas_fps": "velocities/vt-fps",
    "north_ft": "position/from-start-neu-n-ft",
    "east_ft": "position/from-start-neu-e-ft",
}

Numbers = dict[str, float]


def load(aircraft: Path, zeroed: list[str]) -> jsbsim.FGFDMExec:
    """Load a copy of an aircraft, less the sockets and log files that it may declare."""
    fdm = jsbsim.FGFDMExec(jsbsim.get_default_root_dir())
    fdm.set_dt(1 / STEPS_PER_S)
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(aircraft.parent, Path(scratch, aircraft.stem))
        tree = ET.parse(aircraft)
        for element in tree.findall("input") + tree.findall("output"):
            tree.getroot().remove(element)
        tree.write(folder / aircraft.name)
        fdm.set_aircraft_path(scratch)
        if not fdm.load_model(aircraft.stem):
            sys.exit(f"JSBSim could not load {aircraft}")
    for name in zeroed:
        fdm[name] = 0
    return fdm


class Flight:
    """A trimmed aircraft that follows a script."""

    def __init__(self, request: dict[str, Any], script: list[Numbers]) -> None:
        self.fdm = fdm = load(Path(request["aircraft"]), request.get("zeroed", []))
        point = request["point"]
        fdm["ic/h-sl-ft"] = point["altitude_ft"]
        fdm["ic/vc-kts"] = point["kcas"]
        fdm["ic/psi-true-deg"] = point["heading_deg"]
        fdm["gear/gear-cmd-norm"] = fdm["gear/gear-pos-norm"] = 0
        fdm.run_ic()
        fdm["propulsion/set-running"] = -1
        fdm.do_trim(FULL_TRIM)
        self.trim = {control: fdm[f"fcs/{control}-cmd-norm"] for control in CONTROLS}
        self.inputs = {round(row["time_s"] * STEPS_PER_S): row for row in script}
        self.step = 0

    def run_to(self, last_step: int) -> None:
        """Step on, with as little Python between the steps as there can be."""
        run = self.fdm.run
        due = sorted(step for step in self.inputs if self.step < step <= last_step)
        for stop in [*due, last_step + 1]:
            for _ in range(stop - 1 - self.step):
                run()
            self.step = stop - 1
            if stop <= last_step:
                self.obey(self.inputs[stop])

    def obey(self, offsets: Numbers) -> None:
        for control in ("elevator", "aileron", "rudder"):
            self.fdm[f"fcs/{control}-cmd-norm"] = self.trim[control] + offsets[control]
        throttle = min(max(self.trim["throttle"] + offsets["throttle"], 0.0), 1.0)
        for engine in range(self.fdm.get_propulsion().get_num_engines()):
            self.fdm[f"fcs/throttle-cmd-norm[{engine}]"] = throttle

    def samples(self, steps: int) -> list[Numbers]:
        rows = []
        for step in range(0, steps + 1, STEPS_PER_SAMPLE):
            self.run_to(step)
            row = {column: self.fdm[name] for column, name in COLUMNS.items()}
            rows.append({"time_s": step / STEPS_PER_S, **row})
        return rows

    def read(self, steps: int) -> Numbers:
        self.run_to(steps)
        entries = [entry.split() for entry in self.fdm.get_property_catalog()]
        names = [name for name, access in entries if "R" in access and not name.startswith("ic/")]
        return {name: self.fdm[name] for name in names}

    def cpu_seconds(self, steps: int) -> float:
        start = time.thread_time()
        self.run_to(steps)
        return time.thread_time() - start


def answer(request: dict[str, Any]) -> object:
    """The root folder, or a result for each script, or None if JSBSim cannot trim."""
    if request["job"] == "root":
        return jsbsim.get_default_root_dir()
    steps = round(request["seconds"] * STEPS_PER_S)
    if request["job"] == "read":
        return Flight(request, request["scripts"][0]).read(steps)
    job = Flight.samples if request["job"] == "fly" else Flight.cpu_seconds
    try:
        return [job(Flight(request, script), steps) for script in request["scripts"]]
    except jsbsim.TrimFailureError:
        return None


if __name__ == "__main__":
    jsbsim.FGJSBBase().debug_lvl = 0  # type: ignore[no-untyped-call]
    Path(sys.argv[1]).write_text(json.dumps(answer(json.load(sys.stdin))))
