"""The tests are of the installed wheel. `make test-python` builds it first."""

import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
WHEELS_COMMAND = str(Path(sys.executable).with_name("talkon"))

Command = Callable[..., subprocess.CompletedProcess[str]]


@pytest.fixture(autouse=True)
def desk(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def command() -> Command:
    """Cargo's build if `TALKON_COMMAND` names it, and otherwise the wheel's."""

    def call(*words: str, status: int = 0) -> subprocess.CompletedProcess[str]:
        program = os.environ.get("TALKON_COMMAND", WHEELS_COMMAND)
        done = subprocess.run([program, *words], capture_output=True, text=True, check=False)
        assert done.returncode == status, done.stderr
        return done

    return call
