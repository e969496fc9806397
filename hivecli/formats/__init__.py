"""Text to Record and back. This table is the one list of formats."""

import importlib
import re
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from hivecli.formats.record import Record


class Format(NamedTuple):
    """Its functions are named as ``module.function``, and imported on first use."""

    extension: str
    splitter: str
    reader: str
    writer: str
    annotated: bool = True  # whether it holds tags, results, comments and variations
    between_games: str = ""


FORMATS = {
    "text": Format(".txt", "text.split", "text.read", "text.write.write_text", True, "\n"),
    "pgn": Format(".pgn", "text.split", "text.read", "text.write.write_pgn", True, "\n"),
    "uhp": Format(".uhp", "uhp.read", "uhp.read", "uhp.read.write", False),
    "sgf": Format(".sgf", "sgf.read", "sgf.read", "sgf.write.write"),
    "json": Format(".json", "json.read", "json.read", "json.read.write"),
    "hop": Format(".hop", "hop.read", "hop.read", "hop.write.write", False),
}
RECORD_EXTENSIONS = (
    *(entry.extension for entry in FORMATS.values()),
    *(".jsonl", ".csv", ".tsv", ".hive"),
)


@cache
def _function(name: str) -> Any:
    module, _, function = name.rpartition(".")
    return getattr(importlib.import_module(f"hivecli.formats.{module}"), function)


def splitter(name: str) -> Callable[[str, int, bool], int]:
    split: Callable[[str, int, bool], int] = _function(f"{FORMATS[name].splitter}.end_of_game")
    return split


def read(name: str, text: str) -> Record:
    record: Record = _function(f"{FORMATS[name].reader}.read")(text)
    return record


def write(name: str, record: Record) -> str:
    """`record` must be canonical: see `replay.canonical`."""
    text: str = _function(FORMATS[name].writer)(record)
    return text


def recognise(head: str) -> str:
    """The format of a file, from its first few thousand characters."""
    start = "".join(head.lstrip()[:40].split())
    if start.startswith("(;"):
        return "sgf"
    if start.startswith(("{", "[{", "[]")) and re.match(r'\s*\[?\s*(\{\s*"[^"]*"\s*:|\])', head):
        return "json"
    if start.startswith("["):
        return "text"
    lines = [line.strip(' \t"\ufeff') for line in head.split("\n")]
    lines = [line for line in lines if line and line[0] != "#"][:12]
    for index, line in enumerate(lines):
        if line.startswith(('{"format"', '{"moves"')):
            return "json"
        if line.startswith(("[", "{", "1.")):
            break
        if ";" in line and (found := _by_semicolon(line, lines[index + 1 : index + 2])):
            return found
        if "," in line and re.fullmatch(r"(?i)([\w+-]*,)?[\w+=!()-]*,[wb][0-5]?m?", line):
            return "hop"
    return "text"


def _by_semicolon(line: str, following: list[str]) -> str:
    if line.replace(" ", "").startswith("(;"):
        return "sgf"
    if re.match(r"(?i)(?:base\S*?|ultimate|inprogress|notstarted) *;|\S+; *\w+; *\w+\[", line):
        return "uhp"
    # With no header, a game string is told from two moves a line by the line after it.
    if re.match(r"(?i)w\w\w?[ .]*; *b\w\w? ", line):
        return "text" if re.match(r"(?i)[wb]\w\w? +[^\s.;]", "".join(following)) else "uhp"
    return ""
