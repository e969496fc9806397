"""Making a move with no notation: the piece that some words name, and a key for each place."""

import re
from string import ascii_letters
from typing import NamedTuple

from hivecli.diagnostics.findings import HiveError
from hivecli.editor.composing import Composition
from hivecli.formats.notation import spell
from hivecli.game.referee.resolve import throw_text, thrown_by
from hivecli.game.referee.stuck import why_stuck
from hivecli.render.drawings import Spot
from hivecli.rules.history import History
from hivecli.rules.pieces import (
    BUG,
    BUG_LETTERS,
    BUG_NAMES,
    PIECE_NAMES,
    PIECES,
    SIDE_NAMES,
    side_of,
)
from hivecli.rules.position import PASS, cell_of

# No place has a letter that starts a colour, a bug, `help` or `undo`, so typing plays no move.
FIRST_LETTERS = "".join(letter + letter.lower() for letter in f"WHU{BUG_LETTERS}")
_KEYS = re.sub(f"[{FIRST_LETTERS}]", "", ascii_letters) + "123456789+=<>%&$"
_OTHER_NAMES = {"hopper": "G", "ladybird": "L", "queen bee": "Q", "soldier ant": "A"}
_BUG_WORDS = "|".join([*BUG_NAMES, *_OTHER_NAMES, *BUG_LETTERS.lower()])
_PIECE_WORDS = re.compile(rf"(white|black|w|b)? *({_BUG_WORDS}) *([123])?")


class Place(NamedTuple):
    key: str
    spot: Spot
    move: int  # PASS in a composition, where no move is made
    words: str


class Pick(NamedTuple):
    """A piece that is picked up, and where it can go."""

    piece: int
    places: list[Place]
    cursor: int = 0  # the place that Enter takes

    @classmethod
    def in_play(cls, table: History, piece: int) -> "Pick":
        """Raises HiveError with the reason, if the piece cannot move."""
        position, found = table.position, []
        for move in table.moves_of(piece):
            throwers = thrown_by(position, move)
            words = spell(position, move) + (f" {throw_text(throwers)}" if throwers else "")
            found.append((table.spot(cell_of(move)), move, words))
        if not found:
            turn = f"it is {SIDE_NAMES[position.side]}'s turn"
            raise HiveError(why_stuck(table, piece) or f"{PIECE_NAMES[piece]} cannot move: {turn}")
        return cls(piece, _with_keys(found))

    @classmethod
    def in_composition(cls, composition: Composition, piece: int) -> "Pick":
        return cls(piece, _with_keys([(spot, PASS, "") for spot in composition.places(piece)]))


def _with_keys(places: list[tuple[Spot, int, str]]) -> list[Place]:
    """Give keys to places in the order of reading. Any past the last key need the arrows."""
    places.sort(key=lambda place: (-place[0][1], place[0][0]))
    return [Place(_KEYS[at : at + 1], *place) for at, place in enumerate(places)]


def pieces_named(text: str, side: int) -> list[int]:
    """The pieces that words such as `a`, `wA2` or `black ant` fit. `side` is the usual colour."""
    found = _PIECE_WORDS.fullmatch(text.strip().lower())
    if not found:
        return []
    colour, bug, number = found.groups()
    side = "wb".index(colour[0]) if colour else side
    letter = _OTHER_NAMES.get(bug, bug[0].upper())
    like = [p for p in PIECES if side_of(p) == side and BUG_LETTERS[BUG[p]] == letter]
    return like[int(number) - 1 : int(number)] if number else like


def looks_like_notation(text: str) -> bool:
    """Whether a text has a name such as `wA1` or `bQ`, so that help with notation would fit."""
    return bool(re.search(rf"(?i)\b[wb][{BUG_LETTERS}]\d*\b", text))


def completions(table: History, text: str) -> list[str]:
    """The legal moves whose notation starts with a text, in any letter case."""
    moves = (spell(table.position, move) for move in table.legal_moves())
    return sorted(move for move in moves if move.lower().startswith(text.lstrip().lower()))


def in_words(piece: int) -> str:
    """Name a piece both ways, as in ``White's ant wA1``."""
    return f"{SIDE_NAMES[side_of(piece)]}'s {BUG_NAMES[BUG[piece]]} {PIECE_NAMES[piece]}"
