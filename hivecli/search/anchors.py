"""Finds moves that the defender keeps in hand, so that it need not surround its own queen.

The *gaps* are the empty cells around the defender's queen, and a *spare move* closes none. An
*anchor* is a cell that gives the defender a spare move, which ends on that cell or beside it. It
does so for as long as no piece lands on it or beside it, and none of the defender's is thrown from
there. There are three kinds:

- A cell where the defender may place a piece, away from the queen. A piece that leaves cannot
  spoil it, since a cell that touched an attacker's piece would be no such cell.
- An ant, beetle or pillbug with one neighbour, or two that touch each other. It keeps one, is
  never pinned, and has two slides. If it touches the queen, it opens a gap for any that it
  closes. If not, the ends of its slides are too far apart for both to touch the queen.
- A climber on a stack. It can step onto its tallest neighbour, which no gate can bar.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from hivecli.rules.grid import COUNT, FULL_RING, GROUPS, distance, first_neighbour, slides
from hivecli.rules.pieces import ANT, BEETLE, BUG, PILLBUG, lowest
from hivecli.rules.position import WHITE_RING, Position

_ONE_STEPPERS: Final = 1 << ANT | 1 << BEETLE | 1 << PILLBUG
_KEEPS_A_SLIDE: Final = vec[i64](
    [int(min([slides(ring | 1 << gap) for gap in range(6)]) > 0) for ring in range(64)]
)


def keeps_a_slide(ring: i64) -> bool:
    """Whether a queen with this ring has room for a slide, whichever one gap is closed."""
    return _KEEPS_A_SLIDE[ring] != 0


def defenders(position: Position) -> i64:
    """The uncovered pieces of the side that is not to move."""
    return position.uncovered & 0xFFFF << ((position.side ^ 1) << 4)


def anchors_by(position: Position, piece: i64, queen: i64, out: vec[i64], n: i64) -> i64:
    """Append the anchors on and beside one of the `defenders`."""
    cell = position.cell[piece]
    ring = position.ring(cell)
    is_at_an_edge = COUNT[ring] <= 2 and GROUPS[ring] == 1
    if position.height[cell] > 1 or (is_at_an_edge and _ONE_STEPPERS >> BUG[piece] & 1):
        out[n] = cell
        n += 1
    if position.hand >> (piece & 16) & 0xFFFF:
        barred = FULL_RING << WHITE_RING << 6 * position.side
        empty = FULL_RING ^ ring
        while empty:
            beside = first_neighbour(cell, empty)
            empty &= empty - 1
            if position.near[beside] & barred == 0 and distance(beside, queen) > 1:
                out[n] = beside
                n += 1
    return n


def is_beyond(position: Position, throwing: i64, anchor: i64) -> bool:
    """Whether no throw by these pieces can spoil an anchor: it is three steps from each."""
    while throwing:
        if distance(position.cell[lowest(throwing)], anchor) < 3:
            return False
        throwing &= throwing - 1
    return True
