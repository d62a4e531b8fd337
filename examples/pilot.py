"""A pilot of your own, to copy and change. docs/own-agent.md gives the protocol.

    talkon run convoy --agent 'Talon 1=python3 examples/pilot.py'

It chooses what to do, and to which contact, and leaves the flying to the built-in plans.
"""

import json
import math
import sys
from typing import Any

Json = dict[str, Any]

# What to do, most urgent first. The built-in agent's own choice is never read.
PRIORITIES = [
    "take_off",
    "evade",
    "guide_bomb",
    "avoid_threat",
    "assess_damage",
    "return_to_base",
    "attack",
    "request_clearance",
    "identify",
    "request_talk_on",
    "search",
    "hold",
]


class Pilot:
    def __init__(self) -> None:
        self.target: str | None = None

    def decide(self, turn: Json) -> Json:
        affordances = turn["affordances"]
        for name in PRIORITIES:
            if name in affordances["own"]["affords"]:
                return {"adopt": name}
            contacts = [one for one in affordances["contacts"] if name in one["affords"]]
            if contacts:
                self.target = number(min(contacts, key=lambda one: self.cost(one, turn["percept"])))
                return {"adopt": name, "contact": self.target}
        return {}

    def cost(self, contact: Json, percept: Json) -> tuple[bool, float]:
        """Stay with one contact. Failing that, take the nearest to where the JTAC points."""
        cue = percept["cockpit"]["kneeboard"]["cue"]
        near_m = reckon(cue["fix"], percept["time_s"]) if cue else percept["own"]["position_m"]
        return number(contact) != self.target, math.dist(contact["position_m"], near_m)


def number(contact: Json) -> str:
    """The "#12" of "#12 red tank", which stays the same as more is made out."""
    return str(contact["contact"]).split()[0]


def reckon(fix: Json, time_s: float) -> list[float]:
    axes = zip(fix["position_m"], fix["velocity_mps"], strict=True)
    return [at_m + speed_mps * (time_s - fix["time_s"]) for at_m, speed_mps in axes]


def main() -> None:
    pilot = Pilot()
    for text in sys.stdin:
        line = json.loads(text)
        if line["kind"] == "start" and line["protocol"] != 1:
            sys.exit(f"pilot.py speaks protocol 1, not {line['protocol']}")
        elif line["kind"] == "turn":
            print(json.dumps({"turn": line["turn"], **pilot.decide(line)}), flush=True)
        elif line["kind"] == "end":
            print(f"pilot.py: {line['summary']['outcome']}", file=sys.stderr)


if __name__ == "__main__":
    main()
