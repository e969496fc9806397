"""The one list of formats. A new format needs its grammar, its module and a row here."""

from collections.abc import Callable
from typing import NamedTuple

from hivecli.formats import entomology
from hivecli.formats.guess import cutting, sheets, strings, tables
from hivecli.formats.guess.asides import review
from hivecli.formats.hop import read as hop
from hivecli.formats.hop import write as hop_write
from hivecli.formats.json import hivegame_write, own
from hivecli.formats.json import read as json
from hivecli.formats.record import Record
from hivecli.formats.sgf import read as sgf
from hivecli.formats.sgf import write as sgf_write
from hivecli.formats.text import write as text_write
from hivecli.formats.uhp import write as uhp_write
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


class Format(NamedTuple):
    extension: str
    reader: Reader
    write: Callable[[GameView], str] | None
    between_games: str = ""
    renumbers: bool = False  # engines refuse bugs that are placed out of order
    holds_claims: bool = True
    holds_several: bool = True  # games, in one file


def _reader(
    recognises: Callable[[list[str]], bool],
    end_of_game: Callable[[str, int, bool], int],
    read: Callable[[str], Record],
) -> Reader:
    """For a format that is never a table."""
    return Reader(
        recognises,
        lambda text, start, final, _: end_of_game(text, start, final),
        lambda text, _: review(read(text)),
    )


_TEXT = _reader(sheets.recognises, cutting.end_of_game, sheets.read)
_SGF = _reader(sgf.recognises, sgf.end_of_game, sgf.read)
_JSON = _reader(json.recognises, json.end_of_game, json.read)
_HOP = _reader(hop.recognises, hop.end_of_game, hop.read)
_ENTOMOLOGY = _reader(entomology.recognises, hop.end_of_game, entomology.read)
_UHP = Reader(
    strings.recognises,
    strings.end_of_game,
    lambda text, heading: review(strings.read(text, heading)),
    tables.heading_in,
)

# A file is of the first format here that recognises it, and is text if none does.
FORMATS = {
    "text": Format(".txt", _TEXT, text_write.write_text, between_games="\n"),
    "pgn": Format(".pgn", _TEXT, text_write.write_pgn, between_games="\n"),
    "json": Format(".json", _JSON, own.write),
    "sgf": Format(".sgf", _SGF, sgf_write.write),
    "uhp": Format(".uhp", _UHP, uhp_write.write, renumbers=True),
    "hop": Format(".hop", _HOP, hop_write.write, holds_claims=False),
    "link": Format(".txt", _UHP, uhp_write.write_link, renumbers=True, holds_claims=False),
    "hivegame": Format(
        ".json",
        _JSON,
        hivegame_write.write_analysis,
        renumbers=True,
        holds_claims=False,
        holds_several=False,
    ),
    "hivegame-puzzle": Format(".jsonl", _JSON, hivegame_write.write_puzzle, renumbers=True),
    "entomology": Format(".txt", _ENTOMOLOGY, None),
}
WRITTEN_FORMATS = [name for name, format in FORMATS.items() if format.write]
RECORD_EXTENSIONS = (*{format.extension for format in FORMATS.values()}, ".csv", ".tsv", ".hive")

_LINES_TO_GO_BY = 12


def first_lines(head: str) -> list[str]:
    lines: list[str] = []
    while head and len(lines) < _LINES_TO_GO_BY:
        *some, head = head.split("\n", _LINES_TO_GO_BY) if "\n" in head else (head, "")
        stripped = [line.strip(" \t\ufeff") for line in some]
        lines += [line for line in stripped if line.strip('"') and line[0] != "#"]
    return lines[:_LINES_TO_GO_BY]


def recognise(lines: list[str]) -> str:
    return next(
        (name for name, format in FORMATS.items() if format.reader.recognises(lines)), "text"
    )
