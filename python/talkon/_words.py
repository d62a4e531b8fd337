"""Python's arguments as the command line's words."""

import json
import operator
import os
import re
from collections.abc import Mapping
from typing import Any

from _talkon import InputError

StrPath = str | os.PathLike[str]
Json = dict[str, Any]
Settings = Mapping[str, Any]


def place(path: StrPath) -> str:
    """A file, a folder or a bundled name, which must not pass for an option."""
    text = os.path.expanduser(os.fspath(path))
    return f"./{text}" if text.startswith("-") else text


def options(**given: object) -> list[str]:
    """`None` and `False` give nothing, `True` a flag, and a mapping one `KEY=VALUE` an item."""
    words = []
    for name, value in given.items():
        option = "--" + name.replace("_", "-")
        if isinstance(value, Mapping):
            words += [f"{option}={key}={item}" for key, item in value.items()]
        elif value is True:
            words.append(option)
        elif value is not None and value is not False:
            words.append(f"{option}={value}")
    return words


def overrides(settings: Settings | None) -> list[str]:
    if settings is not None and not isinstance(settings, Mapping):
        raise InputError('set: give a dictionary, such as {"weather.visibility_km": 5}')
    return [f"{key}={_as_typed(key, value)}" for key, value in (settings or {}).items()]


def by_name(option: str, commands: Mapping[str, str] | None) -> Mapping[str, str] | None:
    if commands is None or (
        isinstance(commands, Mapping)
        and all(isinstance(command, str | os.PathLike) for command in commands.values())
    ):
        return commands
    name = "Talon 1" if option == "agents" else "mine"
    raise InputError(f'{option}: give a dictionary of texts, such as {{"{name}": "python3 a.py"}}')


def sortie(
    mission: StrPath, seed: int, settings: Settings | None, script: StrPath | None
) -> list[str]:
    words = [place(mission), f"--seed={seed}", *options(script=script and place(script))]
    return words + [f"--set={override}" for override in overrides(settings)]


def checked_seed(seed: Any) -> int:
    whole = operator.index(seed) if hasattr(seed, "__index__") else -1
    if not 0 <= whole < 2**64:
        raise InputError(f"seed: {seed!r} is not a whole number from 0 to 2**64 - 1")
    return whole


def as_json(value: object) -> str:
    return json.dumps(value, default=_plain)


def _plain(value: Any) -> Any:
    """What JSON can hold, for a NumPy value, a path or any mapping."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.path.abspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    raise InputError(f"{value!r} is not a number, a text, a list or a dictionary")


def _as_typed(key: str, value: object) -> str:
    """A plain word goes without quotes, as it would at the command line."""
    is_word = isinstance(value, str) and re.fullmatch(r"(?!true|false|inf|nan)[A-Za-z_]+", value)
    return str(value) if is_word else _toml(key, value)


def _toml(key: str, value: object) -> str:
    if value is None:
        raise InputError(f"--set {key}: None is not a value\n  help: leave the key out")
    if isinstance(value, bool | str):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, int | float):
        return str(value)
    if isinstance(value, list | tuple):
        return "[" + ", ".join(_toml(key, item) for item in value) + "]"
    if isinstance(value, dict):
        pairs = (f"{_toml(key, str(name))} = {_toml(key, item)}" for name, item in value.items())
        return "{" + ", ".join(pairs) + "}"
    return _toml(key, _plain(value))
