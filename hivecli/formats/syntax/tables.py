"""Loads the Lark grammars. setup.py runs this file alone, so it imports nothing of the package.

Building a parser costs more than the rest of a small run. So the build saves each parser's tables
beside its grammar, much as Python saves bytecode, and they are used while they are current.
"""

import os
import re
import zlib
from functools import cache

import lark

NAMES = ("text", "uhp", "sgf", "hop")
_FLAGS = int(re.IGNORECASE | re.ASCII)


def _folder() -> str:
    package = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
    installed = os.path.join(package, "grammar")
    return installed if os.path.isdir(installed) else os.path.join(package, os.pardir, "grammar")


def _fingerprint(folder: str, name: str) -> bytes:
    checksum = 0
    for part in (name, "moves"):
        with open(os.path.join(folder, f"{part}.lark"), "rb") as file:
            checksum = zlib.crc32(file.read(), checksum)
    return f"{lark.__version__} {checksum}\n".encode()


def _build(folder: str, name: str) -> lark.Lark:
    return lark.Lark.open(
        os.path.join(folder, f"{name}.lark"),
        parser="lalr",
        lexer="basic",
        g_regex_flags=_FLAGS,
    )


def save_tables(folder: str) -> None:
    for name in NAMES:
        with open(os.path.join(folder, f"{name}.tables"), "wb") as file:
            file.write(_fingerprint(folder, name))
            _build(folder, name).save(file, exclude_options=["source_path"])


@cache
def parser(name: str) -> lark.Lark:
    folder = _folder()
    try:
        with open(os.path.join(folder, f"{name}.tables"), "rb") as file:
            if file.readline() == _fingerprint(folder, name):
                return lark.Lark.load(file)
    except FileNotFoundError:
        pass
    return _build(folder, name)


@cache
def pattern(name: str, terminal: str) -> re.Pattern[str]:
    """One terminal of a grammar, to apply on its own."""
    return re.compile(_source(name, terminal), _FLAGS)


@cache
def unit_pattern(name: str, terminal: str) -> re.Pattern[str]:
    """The X of a terminal defined as X~1..n, to walk a run that the terminal has matched."""
    return re.compile(_source(name, terminal).rpartition("{")[0], _FLAGS)


def _source(name: str, terminal: str) -> str:
    return parser(name).get_terminal(terminal).pattern.to_regexp()
