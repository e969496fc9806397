"""The one list of formats, and the recognition of a file's format.

A new output format is a function from a game to text, and a row in FORMATS. The row also names
the reader of that text, since all that is written is read back and checked. The functions here
import a format when it is first used, since most runs need one alone.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from hivecli.formats import hop
from hivecli.formats.guess.leftovers import review, unmerged
from hivecli.formats.record import Record

if TYPE_CHECKING:
    from hivecli.game.model.tree import GameTree

_LINES_TO_GO_BY = 12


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
    write: Callable[[GameTree], str]
    between_games: str = ""
    renumbers: bool = False  # engines refuse bugs that are placed out of order
    holds_claims: bool = True
    holds_several: bool = True  # games, in one file

    @property
    def reader(self) -> Reader:
        return self.load_reader()


def _only_read(_: GameTree) -> str:
    raise AssertionError("this format is not among WRITTEN_FORMATS")


def _reader(
    recognises: Callable[[list[str]], bool],
    end_of_game: Callable[[str, int, bool], int],
    read: Callable[[str], Record],
) -> Reader:
    """Make the Reader of a format that is never a table."""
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
    return _reader(hop.recognises, hop.end_of_game, hop.read)


@cache
def _entomology() -> Reader:
    from hivecli.formats import entomology

    return _reader(entomology.recognises, hop.end_of_game, entomology.read)


def _write_text(game: GameTree) -> str:
    from hivecli.formats.text.write import write_text

    return write_text(game)


def _write_pgn(game: GameTree) -> str:
    from hivecli.formats.text.write import write_pgn

    return write_pgn(game)


def _write_json(game: GameTree) -> str:
    from hivecli.formats.json.own import write

    return write(game)


def _write_sgf(game: GameTree) -> str:
    from hivecli.formats.sgf.write import write

    return write(game)


def _write_uhp(game: GameTree) -> str:
    from hivecli.formats.uhp import write

    return write(game)


def _write_link(game: GameTree) -> str:
    from hivecli.formats.uhp import write_link

    return write_link(game)


def _write_analysis(game: GameTree) -> str:
    from hivecli.formats.json.hivegame import write_analysis

    return write_analysis(game)


def _write_puzzle(game: GameTree) -> str:
    from hivecli.formats.json.hivegame import write_puzzle

    return write_puzzle(game)


# A file is of the first format here that recognises it, and is text if none does.
FORMATS = {
    "text": Format(".txt", _text, _write_text, between_games="\n"),
    "pgn": Format(".pgn", _text, _write_pgn, between_games="\n"),
    "json": Format(".json", _json, _write_json),
    "sgf": Format(".sgf", _sgf, _write_sgf),
    "uhp": Format(".uhp", _uhp, _write_uhp, renumbers=True),
    "hop": Format(".hop", _hop, hop.write, holds_claims=False),
    "link": Format(".txt", _uhp, _write_link, renumbers=True, holds_claims=False),
    "hivegame": Format(
        ".json",
        _json,
        _write_analysis,
        renumbers=True,
        holds_claims=False,
        holds_several=False,
    ),
    "hivegame-puzzle": Format(".jsonl", _json, _write_puzzle, renumbers=True),
    "entomology": Format(".txt", _entomology, _only_read),
}
WRITTEN_FORMATS = [name for name, format in FORMATS.items() if format.write is not _only_read]
RECORD_EXTENSIONS = (*{format.extension for format in FORMATS.values()}, ".csv", ".tsv", ".hive")


def first_lines(head: str) -> list[str]:
    lines: list[str] = []
    while head and len(lines) < _LINES_TO_GO_BY:
        *some, head = head.split("\n", _LINES_TO_GO_BY) if "\n" in head else (head, "")
        stripped = [line.strip(" \t\u00a0\ufeff") for line in some]
        lines += [line for line in stripped if line.strip('"') and not _is_a_remark(line)]
    return lines[:_LINES_TO_GO_BY]


def _is_a_remark(line: str) -> bool:
    """Whether a line is a `#` remark, and not a row such as `#1,Ann,Base;InProgress`."""
    return line[0] == "#" and not (line[1:2].isdigit() and ";" in line)


def recognise(lines: list[str]) -> str:
    return next(
        (name for name, format in FORMATS.items() if format.reader.recognises(lines)), "text"
    )
