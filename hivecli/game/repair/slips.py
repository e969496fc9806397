"""The slips that people make on a score sheet, and how unlikely each is.

A cost is minus the logarithm of a chance, so costs add up. Kinds of slip are taken as equally
common, and one that can happen in many ways costs more for each.
"""

from typing import Final, final

from hivecli.formats.record import NOWHERE, ON_TOP, PASSING, WrittenMove
from hivecli.rules.grid import NORTH_EAST, NORTH_WEST, OPPOSITE, SOUTH_EAST, SOUTH_WEST
from hivecli.rules.pieces import BUG, PIECE_NAMES, PIECES, like_pieces, other_colour, side_of

CHANGED: Final = "changed"
SWAPPED: Final = "swapped"
DOUBLED: Final = "doubled"
MISSING: Final = "missing"
SMUDGED: Final = "illegible"
MISCOUNTED: Final = "miscounted"  # a number was skipped, and no ply. The text needs no change.

LOOK_ALIKE: Final = "a look-alike character"  # the `why` of a change

MOST_SLIPS: Final = 8  # in one line
SWAP_COST: Final = 0.7
MISSING_COST: Final = 3.0

_OTHER_SLASH: Final = {
    SOUTH_EAST: NORTH_EAST,
    NORTH_EAST: SOUTH_EAST,
    SOUTH_WEST: NORTH_WEST,
    NORTH_WEST: SOUTH_WEST,
}

_NEAR_PIECES: Final[dict[int, list[tuple[int, str, float]]]] = {}


@final
class Slip:
    """One mistake in the moves, and its cost. `written` is the move at fault, or else a hole.

    `other` is what it should be, the move that it is swapped with, the last of those that are
    doubled, or the move that is missing before it.
    """

    def __init__(
        self, kind: str, written: WrittenMove, other: WrittenMove, why: str, cost: float
    ) -> None:
        self.kind = kind
        self.written = written
        self.other = other
        self.why = why
        self.cost = cost


def _near_pieces(piece: int) -> list[tuple[int, str, float]]:
    near = [(other, "another number", 1.3) for other in like_pieces(piece) if other != piece]
    near.append((other_colour(piece), "the other colour", 0.7))
    number = PIECE_NAMES[piece][2:] or "1"
    for other in PIECES:
        if side_of(other) == side_of(piece) and BUG[other] != BUG[piece]:
            same_number = (PIECE_NAMES[other][2:] or "1") == number
            if same_number or len(PIECE_NAMES[other]) == 2 or len(PIECE_NAMES[piece]) == 2:
                near.append((other, "another bug", 2.6 if same_number else 4.0))
    return near


def near_moves(written: WrittenMove) -> list[Slip]:
    """Each move that is one small slip away from this one."""
    piece, place, reference = int(written.piece), int(written.place), int(written.reference)
    if piece == PASSING or place > NOWHERE:
        return []
    if not _NEAR_PIECES:
        _NEAR_PIECES.update({other: _near_pieces(other) for other in PIECES})
    options = [(other, place, reference, why, cost) for other, why, cost in _NEAR_PIECES[piece]]
    if place <= ON_TOP:
        options += [
            (piece, place, other, why, cost) for other, why, cost in _NEAR_PIECES[reference]
        ]
        for other in range(ON_TOP + 1):
            if other != place:
                why, cost = _mark_slip(place, other)
                options.append((piece, other, reference, why, cost))
    slips = []
    for mover, mark, beside, why, cost in options:
        meant = WrittenMove(mover, mark, beside, 0, 0)
        meant.omitted = written.omitted
        slips.append(Slip(CHANGED, written, meant, why, cost))
    return slips


def alike(a: WrittenMove, b: WrittenMove) -> bool:
    return (
        a.smudge is None
        and a.piece == b.piece
        and a.place == b.place
        and a.reference == b.reference
    )


def is_a_hole(move: WrittenMove) -> bool:
    """Whether a move stands for a ply that the numbers skip. See `numbers.with_holes`."""
    return move.smudge is not None and not move.end


def _mark_slip(written: int, meant: int) -> tuple[str, float]:
    if written == ON_TOP:
        return "a missing mark", 2.5
    if meant == ON_TOP:
        return "no mark", 3.5
    if meant == _OTHER_SLASH.get(written):
        return "the slash leans the other way", 0.0
    if meant == OPPOSITE[written]:
        return "the mark goes on the other side", 0.0
    return "another mark", 3.0
