"""Shows what a command says as it goes, in Python's own ways."""

import logging
import time
import warnings
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

from _talkon import _native

Progress = bool | Callable[[int, int], object]

_WARNING = "warning: "
_QUIET_S = 1.0


class Listener:
    """Progress is a bar once the work has taken a second, or goes to `progress(done, total)`."""

    def __init__(self, progress: Progress = False) -> None:
        self._progress = progress
        self._began = time.monotonic()
        self._bar: Any = None

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()

    def told(self, line: str) -> None:
        if line.startswith(_WARNING):
            warnings.warn(line.removeprefix(_WARNING), stacklevel=4)
        else:
            logging.getLogger("talkon").info(line)

    def progress(self, things: str, done: int, total: int) -> None:
        if callable(self._progress):
            if things != "cells checked":
                self._progress(done, total)
        elif self._progress and time.monotonic() - self._began > _QUIET_S:
            if self._bar is None or self._bar.unit != f" {things}":
                from tqdm.auto import tqdm

                self.close()
                self._bar = tqdm(total=total, initial=done, unit=f" {things}", leave=False)
            self._bar.total = total
            self._bar.update(done - self._bar.n)


def printed_by(*words: str) -> str:
    return _native.call(words, Listener())[0]


def folder_of(*words: str, progress: Progress = False) -> tuple[Path, str]:
    """Where a command left its results, and what it printed."""
    with closing(Listener(progress)) as listener:
        printed, folder = _native.call(words, listener)
    assert folder is not None, "only for commands that have one"
    return folder.absolute(), printed
