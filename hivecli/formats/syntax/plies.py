"""Turns the moves that a grammar has matched into WrittenMoves."""

import re
from typing import Final

from mypy_extensions import i64

from hivecli.diagnostics import limits
from hivecli.diagnostics.findings import ReadError
from hivecli.formats.notation import PIECE_BY_NAME
from hivecli.formats.record import NOWHERE, ON_TOP, WrittenMove, written_pass
from hivecli.rules.grid import EAST, NORTH_EAST, NORTH_WEST, SOUTH_EAST, SOUTH_WEST, WEST
from hivecli.rules.pieces import NO_PIECE

_BEFORE: Final = {"\\": NORTH_WEST, "/": SOUTH_WEST}
_AFTER: Final = {"\\": SOUTH_EAST, "/": NORTH_EAST}


def read_plies(
    ply: re.Pattern[str], text: str, start: int, end: int, line: list[WrittenMove]
) -> None:
    """Append the moves of one run. `ply` has the groups of MOVE, then an annotation."""
    match = ply.match
    while start < end:
        found = match(text, start)
        assert found is not None
        line.append(_written(found))
        start = found.end()


def _written(found: re.Match[str]) -> WrittenMove:
    groups = found.groups()
    start: i64 = found.start(1)
    end = start + len(str(groups[0]))
    name: str | None = groups[1]
    before: str | None = groups[2]
    reference: str | None = groups[3]
    after: str | None = groups[4]
    annotation: str | None = groups[5]
    if name is None:
        move = written_pass(start, end)
    elif reference is None:
        move = WrittenMove(piece_named(name, start), NOWHERE, NO_PIECE, start, end)
    else:
        place = ON_TOP
        if before is not None:
            place = _BEFORE.get(before, WEST)
        elif after is not None:
            place = _AFTER.get(after, EAST)
        piece = piece_named(name, start)
        other = PIECE_BY_NAME.get(reference)
        if other is None:
            other = piece_named(reference, found.start(4))
        if before is not None and after is not None:
            raise ReadError(
                f"expected one mark, before or after {reference}, but found two",
                (found.start(3), found.end(5)),
            )
        move = WrittenMove(piece, place, other, start, end)
    if annotation is not None:
        move.annotate().annotation = annotation
    return move


def piece_named(name: str, at: int) -> int:
    piece = PIECE_BY_NAME.get(name)
    if piece is None:
        from hivecli.formats.syntax.complaints import no_such_piece

        raise no_such_piece(name, (at, at + len(name)))
    return piece


def drop_unfinished_move(line: list[WrittenMove], text: str, error: ReadError) -> None:
    """In `wQ wX1-` the grammar takes `wQ` for a whole move, and only then meets the typo."""
    if line and line[-1].place >= ON_TOP and line[-1].piece < 32 and error.code == "syntax":
        gap = text[line[-1].end : error.span[0]]
        if gap and not gap.strip(" \t"):
            line.pop()


def is_annotation(text: str) -> bool:
    glyph = r"(?:[!?#+]{1,4}|\$[0-9]{1,3})"
    return len(text) <= 100 and re.fullmatch(f"{glyph}(?: {glyph})*", text) is not None


def check_plies(count: int, at: int) -> None:
    if count > limits.PLIES:
        message = f"this game is over the limit of {limits.PLIES:,} plies, variations included"
        raise ReadError(message, (at, at + 1), "limit")


def check_depth(depth: int, at: int) -> None:
    if depth > limits.VARIATION_DEPTH:
        message = f"variations are nested past the limit of {limits.VARIATION_DEPTH} levels"
        raise ReadError(message, (at, at + 1), "limit")


def relocate(moves: list[WrittenMove], start: int, end: int) -> None:
    """Give moves that were read from a tag's value the place of that tag."""
    for move in moves:
        move.start = start
        move.end = end
