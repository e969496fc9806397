"""The one list of formats. A new format needs its grammar, its module and a row here."""

from collections.abc import Callable
from typing import NamedTuple

from hivecli.formats import entomology
from hivecli.formats.hop import read as hop
from hivecli.formats.hop import write as hop_write
from hivecli.formats.json import hivegame_write, own
from hivecli.formats.json import read as json
from hivecli.formats.record import Record
from hivecli.formats.sgf import read as sgf
from hivecli.formats.sgf import write as sgf_write
from hivecli.formats.text import read as text
from hivecli.formats.text import split
from hivecli.formats.text import write as text_write
from hivecli.formats.uhp import lines as uhp
from hivecli.formats.uhp import write as uhp_write
from hivecli.formats.view import GameView


class Reader(NamedTuple):
    # From the first lines of a file, stripped, without blank lines and remarks.
    recognises: Callable[[list[str]], bool]
    # Where the game that starts at an offset ends, given whether the text is all there is.
    end_of_game: Callable[[str, int, bool], int]
    # One game's text, and the first line of its file, which may name the columns of a table.
    read: Callable[[str, str], Record]


class Format(NamedTuple):
    extension: str
    reader: Reader
    write: Callable[[GameView], str] | None
    between_games: str = ""
    renumbers: bool = False  # engines refuse bugs that are placed out of order
    holds_claims: bool = True
    holds_several: bool = True  # games, in one file


def _alone(read: Callable[[str], Record]) -> Callable[[str, str], Record]:
    return lambda text, _: read(text)


_TEXT = Reader(text.recognises, split.end_of_game, _alone(text.read))
_UHP = Reader(uhp.recognises, uhp.end_of_game, uhp.read)
_SGF = Reader(sgf.recognises, sgf.end_of_game, _alone(sgf.read))
_JSON = Reader(json.recognises, json.end_of_game, _alone(json.read))
_HOP = Reader(hop.recognises, hop.end_of_game, _alone(hop.read))
_ENTOMOLOGY = Reader(entomology.recognises, hop.end_of_game, _alone(entomology.read))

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
