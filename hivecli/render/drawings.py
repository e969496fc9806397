"""Arrows and rings on a position, and the commands in comments that ask for them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from hivecli.diagnostics.findings import HiveError, ReadError
from hivecli.diagnostics.words import quoted
from hivecli.formats.record import PASSING, WrittenMove
from hivecli.formats.text.read import read_moves
from hivecli.game.referee.resolve import NO_PLACE, NO_REFERENCE, Resolver
from hivecli.rules.history import History
from hivecli.rules.pieces import PIECE_NAMES
from hivecli.rules.position import cell_of, piece_of

Spot = tuple[int, int]  # x grows to the east, and y to the north-west

DIAGRAM = "[#]"
_COMMAND = re.compile(r" ?\[%(arrow|mark|hive)\s+([^\[\]]*)\]")


class Arrow(NamedTuple):
    piece: int
    start: Spot | None  # None for a piece in hand
    end: Spot


class Drawings(NamedTuple):
    arrows: tuple[Arrow, ...] = ()
    rings: tuple[Spot, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.arrows or self.rings)

    def plus(self, other: "Drawings") -> "Drawings":
        return Drawings(self.arrows + other.arrows, self.rings + other.rings)


NO_DRAWINGS = Drawings()


def drawings(history: History, arrows: Iterable[str] = (), rings: Iterable[str] = ()) -> Drawings:
    """Read arrows and rings from written moves and places. An arrow need not be a legal move.

    Raises HiveError for one that names nothing in this position.
    """
    return Drawings(
        tuple(_arrow(history, move) for move in arrows),
        tuple(_ring(history, place) for place in rings),
    )


def has_commands(comments: Iterable[str]) -> bool:
    return any("[%" in comment for comment in comments)


def take_commands(history: History, comments: Iterable[str]) -> tuple[list[str], Drawings]:
    """The comments without their commands, and what those draw.

    A command that names nothing in this position stays in the text, where its author will see it.
    `[%hive …]`, the signature of `annotate`, draws nothing.
    """
    found = NO_DRAWINGS

    def take(command: re.Match[str]) -> str:
        nonlocal found
        name, argument = command.groups()
        try:
            if name == "arrow":
                found = found.plus(drawings(history, arrows=[argument]))
            elif name == "mark":
                found = found.plus(drawings(history, rings=[argument]))
        except HiveError:
            return command[0]
        return ""

    texts = [_COMMAND.sub(take, comment).strip() for comment in comments]
    return list(filter(None, texts)), found


def _arrow(history: History, text: str) -> Arrow:
    fault = f"cannot draw the arrow {quoted(text)}"
    move = _resolved(history, text, fault, "a piece and a place, such as `wA1 bQ-`")
    piece, end = piece_of(move), history.spot(cell_of(move))
    if history.position.in_hand(piece):
        return Arrow(piece, None, end)
    if not history.position.on_table(piece):
        raise HiveError(f"{fault}: {PIECE_NAMES[piece]} is not in this game")
    start = history.x[piece], history.y[piece]
    if start == end:
        raise HiveError(f"{fault}: {PIECE_NAMES[piece]} is already there")
    return Arrow(piece, start, end)


def _ring(history: History, place: str) -> Spot:
    fault = f"cannot mark {quoted(place)}"
    # A place is read as the second half of a move, and any piece will do for the first.
    move = _resolved(history, f"wQ {place}", fault, "a place, such as `bQ/` or `bQ`")
    return history.spot(cell_of(move))


def _resolved(history: History, text: str, fault: str, expected: str) -> int:
    written = _one_move(text)
    if written is None:
        raise HiveError(f"{fault}: expected {expected}")
    resolver = Resolver(history)
    moves = {resolver.resolve(reading) for reading in resolver.readings(written)}
    if len(moves) > 1:
        raise HiveError(f"{fault}: without its number a piece could be one of several")
    (move,) = moves
    if move == NO_PLACE:
        raise HiveError(f"{fault}: expected {expected}")
    if move == NO_REFERENCE:
        raise HiveError(f"{fault}: {PIECE_NAMES[written.reference]} is not on the table")
    return move


def _one_move(text: str) -> WrittenMove | None:
    try:
        moves = read_moves(text)
    except ReadError:
        return None
    return moves[0] if len(moves) == 1 and moves[0].piece != PASSING else None
