"""Checks on what callers pass."""

from collections.abc import Collection

from hivecli.formats import FORMATS
from hivecli.formats.notation import PIECE_BY_NAME


def one_of(name: str, value: str, choices: Collection[str]) -> str:
    if value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
    return value


def within(name: str, value: int, least: int, most: int) -> int:
    if not isinstance(value, int):
        raise TypeError(f"{name} must be an int, not {type(value).__name__}")
    if not least <= value <= most:
        raise ValueError(f"{name} must be from {least} to {most}")
    return int(value)


def text(name: str, value: str) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a str, not {type(value).__name__}")
    return str.__str__(value)


def is_tournament(rules: str) -> bool:
    return one_of("rules", rules, ("standard", "tournament")) == "tournament"


def format_name(format: str) -> str:
    return one_of("format", format, FORMATS)


def piece_number(name: str | None) -> int | None:
    if name is not None and name not in PIECE_BY_NAME:
        raise ValueError(f"there is no piece called {name!r}")
    return None if name is None else PIECE_BY_NAME[name]
