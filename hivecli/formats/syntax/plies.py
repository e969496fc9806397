"""Turns the tokens of a move into a WrittenMove."""

from typing import Final, final

from mypy_extensions import i64

from hivecli.diagnostics import limits
from hivecli.diagnostics.findings import ReadError
from hivecli.formats.notation import PIECE_BY_NAME
from hivecli.formats.record import (
    NO_COLOUR,
    NO_NUMBER,
    NO_REFERENCE_NUMBER,
    NOWHERE,
    ON_TOP,
    PASSING,
    WrittenMove,
    written_pass,
)
from hivecli.formats.syntax.complaints import no_such_piece
from hivecli.formats.syntax.parser import Token, grammar
from hivecli.rules.grid import EAST, NORTH_EAST, NORTH_WEST, SOUTH_EAST, SOUTH_WEST, WEST
from hivecli.rules.pieces import NO_PIECE

PLACES: Final = ["BEFORE", "AFTER", "ON_TOP", "DOT"]

_BEFORE: Final = {"\\": NORTH_WEST, "/": SOUTH_WEST}
_AFTER: Final = {"\\": SOUTH_EAST, "/": NORTH_EAST}
_AROUND_A_NAME: Final = "-/\\.\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
_MOST_REMEMBERED: Final = 4096
# Each spelling of a place that has been met: its direction, its reference and what it left out.
_KNOWN_PLACES: Final[dict[str, tuple[int, int, int]]] = {}


def piece_named(name: str, at: int) -> int:
    """A piece with its colour and its number."""
    piece = PIECE_BY_NAME.get(name)
    if piece is None:
        raise no_such_piece(name, (at, at + len(name)))
    return piece


def _loosely_named(name: str, at: int) -> tuple[int, int]:
    """The first piece that a name could mean, and which of its parts were left out."""
    omitted = 0
    whole = name
    if len(name) == 1 or name[1].isdigit():
        whole, omitted = "w" + name, NO_COLOUR
    if len(whole) == 2 and whole not in PIECE_BY_NAME:
        whole, omitted = whole + "1", omitted | NO_NUMBER
    if whole not in PIECE_BY_NAME:
        raise no_such_piece(name, (at, at + len(name)))
    return PIECE_BY_NAME[whole], omitted


def _place(kind: str, text: str, at: int) -> tuple[int, int, int]:
    word = text.strip()
    name = word.strip(_AROUND_A_NAME)
    reference, omitted = _loosely_named(name, at + text.index(name))
    direction = ON_TOP
    if kind == "BEFORE":
        direction = _BEFORE.get(word[0], WEST)
    elif kind == "AFTER":
        direction = _AFTER.get(word[-1], EAST)
    place = direction, reference, NO_REFERENCE_NUMBER if omitted else 0
    if len(_KNOWN_PLACES) < _MOST_REMEMBERED:
        _KNOWN_PLACES[text] = place
    return place


@final
class MoveReader:
    """Collects the moves of one text."""

    def __init__(self, text: str) -> None:
        self.text: Final = text
        self.count: i64 = 0
        self._thrower: Token | None = None

    def take(self, token: Token, line: list[WrittenMove]) -> bool:
        """Add a token to a line's last move, or start a move. False if it is no part of one."""
        kind = token.kind
        if kind == "PIECE" or kind == "PASS":
            self.count += 1
            check_plies(self.count, token.start)
            is_piece = kind == "PIECE"
            line.append(self._piece(token) if is_piece else written_pass(token.start, token.end))
        elif kind == "AFTER" or kind == "BEFORE" or kind == "ON_TOP":
            move = line.pop()  # it stays off the line if its place cannot be read
            text = self.text[token.start : token.end]
            place = _KNOWN_PLACES.get(text) or _place(kind, text, token.start)
            move.place, move.reference, move.end = place[0], place[1], token.end
            move.omitted |= place[2]
            line.append(move)
        elif kind == "DOT":
            line[-1].end = token.end
        elif kind == "THROWER":
            self._thrower = token
        else:
            return False
        return True

    def _piece(self, token: Token) -> WrittenMove:
        name = self.text[token.start : token.end]
        move = WrittenMove(
            PIECE_BY_NAME.get(name, NO_PIECE), NOWHERE, NO_PIECE, token.start, token.end
        )
        if move.piece == NO_PIECE:
            move.piece, move.omitted = _loosely_named(name, token.start)
        thrower = self._thrower
        if thrower is not None:
            move.thrower = piece_named(self.text[thrower.start : thrower.end - 1], thrower.start)
            move.start = thrower.start
            self._thrower = None
        return move


def drop_unfinished_move(line: list[WrittenMove], text: str, error: ReadError) -> None:
    """In `wQ wX1-` the grammar takes `wQ` for a whole move, and only then meets the typo."""
    if not line or error.code != "syntax" or not error.in_moves or line[-1].end > error.span[0]:
        return
    gap = text[line[-1].end : error.span[0]]
    could_go_on = line[-1].place >= ON_TOP and line[-1].piece != PASSING
    if not gap or (could_go_on and not gap.strip(" \t\u00a0")):
        line.pop()


def is_annotation(text: str) -> bool:
    pattern = grammar("text").pattern("<ANNOTATION>(?: <ANNOTATION>)*")
    return len(text) <= 100 and pattern.fullmatch(text) is not None


def check_plies(count: int, at: int) -> None:
    if count > limits.PLIES:
        message = f"this game is over the limit of {limits.PLIES:,} plies, variations included"
        raise ReadError(message, (at, at + 1), "limit")


def check_items(count: int, at: int) -> None:
    if count > limits.ITEMS:
        message = f"this game is over the limit of {limits.ITEMS:,} comments and other items"
        raise ReadError(message, (at, at + 1), "limit")


def check_depth(depth: int, at: int) -> None:
    if depth > limits.VARIATION_DEPTH:
        message = f"variations are nested past the limit of {limits.VARIATION_DEPTH} levels"
        raise ReadError(message, (at, at + 1), "limit")


def relocate(moves: list[WrittenMove], start: int, end: int) -> None:
    """Give moves that were read from a tag, a link or a JSON string the place of that."""
    for move in moves:
        move.start = start
        move.end = end
