"""One run: a recording on disk, or a simulation that can still be stepped."""

import abc
import contextlib
import copy
import json
import math
import tempfile
import warnings
import weakref
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from _talkon import Error, InputError, _native

from ._listener import Listener, Progress, printed_by
from ._words import Json, Settings, StrPath, as_json, checked_seed, options, place, sortie
from .tables import Report, read_csv

if TYPE_CHECKING:
    from pandas import DataFrame


class Run(abc.ABC):
    """What can be asked of any run."""

    @property
    @abc.abstractmethod
    def summary(self) -> Json:
        """As `summary.json`. A run that is not over is judged as it stands."""

    @abc.abstractmethod
    def save(self, folder: StrPath, force: bool = False) -> "Recording":
        """Writes a folder that `talkon verify` and `talkon review` take."""

    @abc.abstractmethod
    def _recording(self) -> "Recording": ...

    @property
    def events(self) -> "DataFrame":
        """As `events.jsonl`, with a column for every field of any kind of event."""
        import pandas

        events = self._recording()._events
        return pandas.DataFrame(events, columns=None if events else ["t", "actor", "kind"])

    @property
    def tracks(self) -> "DataFrame":
        """As `tracks.csv`: where everything is, once a second."""
        with tempfile.TemporaryDirectory() as folder:
            return read_csv(self.export(Path(folder, "tracks.csv")))

    @property
    def report(self) -> Report:
        with tempfile.TemporaryDirectory() as folder:
            return Report(self.export(Path(folder, "report.html")).read_text(encoding="utf-8"))

    def why(self, actor: str, at: float, exact: bool = False) -> Json:
        """As `talkon why --json`. Its `sentences` are the short answer."""
        words = options(actor=actor, at=at, exact=exact, json=True)
        answer: Json = json.loads(self._command("why", *words))
        return answer

    def harm(self) -> list[Json]:
        """As `talkon why --harm --json`: the chain behind each friend or civilian lost."""
        harms: list[Json] = json.loads(self._command("why", "--harm", "--json"))
        return harms

    def export(self, to: StrPath, force: bool = False) -> Path:
        """Writes a .acmi file for Tacview, a .csv of the tracks or the .html report."""
        self._command("export", *options(to=place(to), force=force))
        return Path(place(to))

    def verify(self) -> str:
        """Flies it again, and raises an error unless every digest matches."""
        return self._command("verify").strip()

    def at(self, time_s: float) -> "Simulation":
        """The run as it stood then. Left alone, that goes on as this one did."""
        return Simulation._of(_native.Live.resume(self._recording()._own_path(), time_s))

    def _command(self, name: str, *words: str) -> str:
        return printed_by(name, str(self._recording()._own_path()), *words)

    def _headline(self) -> str:
        summary = self.summary
        return f"seed {summary['seed']}, {summary['outcome']} at {summary['sim_time_s']:.0f} s"


class Recording(Run):
    """A folder that a run was saved in, or the `recording.mcap` from one."""

    def __init__(self, path: StrPath) -> None:
        self.path = Path(place(path)).absolute()
        self._stamp = _stamp(self.path)
        self._contents = _native.read(Path(place(path)))
        seed, summary, self._events, missing = self._contents
        self._summary = summary and {"seed": seed, **summary}
        # The file has more in it than the recording's own copy.
        with contextlib.suppress(OSError, ValueError):
            self._summary = json.loads((self.path / "summary.json").read_text(encoding="utf-8"))
        if missing:
            warnings.warn(missing, stacklevel=2)

    @classmethod
    def _temporary(cls, write: Callable[[Path], object]) -> "Recording":
        """Its folder lasts as long as it does."""
        with contextlib.ExitStack() as undo:
            folder = Path(undo.enter_context(tempfile.TemporaryDirectory(prefix="talkon-")))
            write(folder)
            recording = cls(folder)
            weakref.finalize(recording, undo.pop_all().close)
        return recording

    def __repr__(self) -> str:
        headline = self._headline() if self._summary else "unfinished"
        return f"<talkon.Recording in {self.path}: {headline}>"

    @property
    def summary(self) -> Json:
        if self._summary is None:
            raise Error(f"{self.path}: the recording stops before the outcome was settled")
        return self._summary

    def save(self, folder: StrPath, force: bool = False) -> "Recording":
        return self.at(self.summary["sim_time_s"]).save(folder, force)

    def _recording(self) -> "Recording":
        return self

    def _own_path(self) -> Path:
        """Another run may have been saved over this one, and must not answer for it."""
        if (stamp := _stamp(self.path)) != self._stamp:
            if _native.read(self.path) != self._contents:
                remedy = "open it again for the new run, or give each run a folder of its own"
                raise Error(f"{self.path}: another run has replaced this one\n  help: {remedy}")
            self._stamp = stamp
        return self.path


def _stamp(path: Path) -> tuple[int, int] | None:
    """Changes when the recording is written again."""
    with contextlib.suppress(OSError):
        status = (path / "recording.mcap" if path.is_dir() else path).stat()
        return status.st_mtime_ns, status.st_size
    return None


class Simulation(Run):
    """A run in memory, from its start. It writes nothing that lasts until it is saved.

    The arguments are those of `talkon.run`. It can be pickled and copied.
    """

    _saved: Recording | None = None
    _owed_s = 0.0
    """What the steps so far have lost or gained by ending on whole ticks."""

    def __init__(
        self,
        mission: StrPath = "convoy",
        seed: int = 1,
        set: Settings | None = None,
        script: StrPath | None = None,
    ) -> None:
        self._live = _native.Live.start(sortie(mission, seed, set, script), Listener())

    @classmethod
    def _of(cls, live: _native.Live) -> "Simulation":
        simulation = cls.__new__(cls)
        simulation._live = live
        return simulation

    def __repr__(self) -> str:
        state = self._headline() if self.is_over else f"flying at {self.time_s:.1f} s"
        return f"<talkon.Simulation: {state}>"

    def __getstate__(self) -> Json:
        return {"_live": self._live, "_owed_s": self._owed_s}

    def __copy__(self) -> "Simulation":
        return self.snapshot()

    @property
    def time_s(self) -> float:
        return self._live.time_s

    @property
    def is_over(self) -> bool:
        return self._live.is_settled

    @property
    def seats(self) -> list[str]:
        return self._live.seats()

    @property
    def summary(self) -> Json:
        return self._live.summary()

    def step(self, seconds: float = 1.0) -> list[Json]:
        """Flies on, but not past the end. Returns the events of that time.

        It stops at the nearest 1/120 s, and the next step makes up the difference.
        """
        if not seconds >= 0:
            raise InputError(f"step: {seconds} is not a number of seconds from 0 up")
        self._saved = None
        began_s, due_s = self.time_s, float(seconds) + self._owed_s
        events = self._live.fly(max(due_s, 0), True, Listener())
        self._owed_s = 0.0 if self.is_over else due_s - (self.time_s - began_s)
        return events

    def finish(self, progress: Progress = True) -> "Simulation":
        """Flies to the end, and returns itself."""
        self._saved = None
        with contextlib.closing(Listener(progress)) as listener:
            self._live.fly(math.inf, False, listener)
        return self

    def snapshot(self) -> "Simulation":
        """A copy, which goes on exactly as this one would."""
        return copy.deepcopy(self)

    def fork(self, seed: int) -> "Simulation":
        """A copy in which agents alone go on, with that seed's luck."""
        return self._of(self._live.fork(checked_seed(seed)))

    def command(self, seat: str, **keys: Any) -> None:
        """Does now what a line of a script would: `command("Talon 1", handover="human")`."""
        if self.is_over:
            raise InputError("command: the run is over\n  help: go back into it with at(time_s)")
        self._live.command(seat, as_json(keys))

    def percept(self, seat: str) -> Json:
        """All that the seat knows now, as an `--agent` program is sent it."""
        return self._live.percept(seat)

    def brief(self, seat: str) -> Json:
        return self._live.brief(seat)

    def affordances(self, seat: str) -> Json | None:
        """What the seat could do now, and what blocks the rest. `None` once it is destroyed."""
        return self._live.affordances(seat)

    def save(self, folder: StrPath, force: bool = False) -> Recording:
        self._live.save(Path(place(folder)), force)
        return Recording(folder)

    def _recording(self) -> Recording:
        if self._saved is None:
            self._saved = Recording._temporary(lambda folder: self._live.save(folder, False))
        return self._saved
