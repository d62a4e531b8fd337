"""Prints, as JSON, what pyacmi reads in a Tacview file: read_acmi.py FILE SECONDS."""

import contextlib
import json
import sys

import pyacmi  # type: ignore[import-untyped]

FIELDS = ["Type", "CallSign", "Latitude", "Longitude", "Altitude", "Roll", "Pitch", "Yaw"]


def main() -> None:
    recording = pyacmi.Acmi()
    # It prints a line for each event, which it does not keep.
    with contextlib.redirect_stdout(sys.stderr):
        recording.load_acmi(sys.argv[1])
    time_s = float(sys.argv[2])
    objects = [
        {"removed": thing.removed_at} | {name: thing.get_value(name, time_s) for name in FIELDS}
        for thing in recording.objects.values()
    ]
    print(json.dumps({"frames": len(recording.timeframes), "objects": objects}))


if __name__ == "__main__":
    main()
