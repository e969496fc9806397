"""The one list of formats. A new format needs its grammar, its module and a row here.

A format's modules are imported when it is first used, since most runs need one reader alone.
"""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from hivecli.formats.guess.asides import review, unmerged
from hivecli.formats.record import Record

if TYPE_CHECKING:
    from hivecli.formats.view import GameView


class Reader(NamedTuple):
    # From the first lines of a file, stripped, without blank lines and remarks.
    recognises: Callable[[list[str]], bool]
    # Where the game that starts at an offset ends, given whether the text is all there is, and
    # the heading.
    end_of_game: Callable[[str, int, bool, str], int]
    # One game's text, and the heading.
    read: Callable[[str, str], Record]
    # From the start of a file, the line that names its columns, if it is a table.
    heading: Callable[[str], str] = lambda _: ""
    # From one game's text and its heading, the heading of the next.
    next_heading: Callable[[str, str], str] = lambda _, heading: heading


class Format(NamedTuple):
    extension: str
    load_reader: Callable[[], Reader]
    writer: str  # the module and the function, within this package; empty if there is none
    between_games: str = ""
    renumbers: bool = False  # engines refuse bugs that are placed out of order
    holds_claims: bool = True
    holds_several: bool = True  # games, in one file

    @property
    def reader(self) -> Reader:
        return self.load_reader()

    def write(self, game: "GameView") -> str:
        return _writer(self.writer)(game)


@cache
def _writer(name: str) -> Callable[["GameView"], str]:
    module, function = name.split(":")
    write: Callable[[GameView], str] = getattr(import_module(f"hivecli.formats.{module}"), function)
    return write


def _reader(
    recognises: Callable[[list[str]], bool],
    end_of_game: Callable[[str, int, bool], int],
    read: Callable[[str], Record],
) -> Reader:
    """For a format that is never a table."""
    return Reader(
        recognises,
        lambda text, start, final, _: end_of_game(text, start, final),
        lambda text, _: unmerged(text) or review(read(text)),
    )


@cache
def _text() -> Reader:
    from hivecli.formats.guess import cutting, sheets

    return _reader(sheets.recognises, cutting.end_of_game, sheets.read)


@cache
def _json() -> Reader:
    from hivecli.formats.json import read as json

    return _reader(json.recognises, json.end_of_game, json.read)


@cache
def _sgf() -> Reader:
    from hivecli.formats.sgf import read as sgf

    return _reader(sgf.recognises, sgf.end_of_game, sgf.read)


@cache
def _uhp() -> Reader:
    from hivecli.formats.guess import strings, tables

    return Reader(
        strings.recognises,
        strings.end_of_game,
        lambda text, heading: unmerged(text) or review(strings.read(text, heading)),
        tables.heading_in,
        strings.heading_after,
    )


@cache
def _hop() -> Reader:
    from hivecli.formats.hop import read as hop

    return _reader(hop.recognises, hop.end_of_game, hop.read)


@cache
def _entomology() -> Reader:
    from hivecli.formats import entomology
    from hivecli.formats.hop import read as hop

    return _reader(entomology.recognises, hop.end_of_game, entomology.read)


# A file is of the first format here that recognises it, and is text if none does.
FORMATS = {
    "text": Format(".txt", _text, "text.write:write_text", between_games="\n"),
    "pgn": Format(".pgn", _text, "text.write:write_pgn", between_games="\n"),
    "json": Format(".json", _json, "json.own:write"),
    "sgf": Format(".sgf", _sgf, "sgf.write:write"),
    "uhp": Format(".uhp", _uhp, "uhp.write:write", renumbers=True),
    "hop": Format(".hop", _hop, "hop.write:write", holds_claims=False),
    "link": Format(".txt", _uhp, "uhp.write:write_link", renumbers=True, holds_claims=False),
    "hivegame": Format(
        ".json",
        _json,
        "json.hivegame:write_analysis",
        renumbers=True,
        holds_claims=False,
        holds_several=False,
    ),
    "hivegame-puzzle": Format(".jsonl", _json, "json.hivegame:write_puzzle", renumbers=True),
    "entomology": Format(".txt", _entomology, ""),
}
WRITTEN_FORMATS = [name for name, format in FORMATS.items() if format.writer]
RECORD_EXTENSIONS = (*{format.extension for format in FORMATS.values()}, ".csv", ".tsv", ".hive")

_LINES_TO_GO_BY = 12


def first_lines(head: str) -> list[str]:
    lines: list[str] = []
    while head and len(lines) < _LINES_TO_GO_BY:
        *some, head = head.split("\n", _LINES_TO_GO_BY) if "\n" in head else (head, "")
        stripped = [line.strip(" \t\ufeff") for line in some]
        lines += [line for line in stripped if line.strip('"') and not _is_a_remark(line)]
    return lines[:_LINES_TO_GO_BY]


def _is_a_remark(line: str) -> bool:
    """A table's row may start with its number, as in `#1,Ann,Base;InProgress`."""
    return line[0] == "#" and not (line[1:2].isdigit() and ";" in line)


def recognise(lines: list[str]) -> str:
    return next(
        (name for name, format in FORMATS.items() if format.reader.recognises(lines)), "text"
    )
