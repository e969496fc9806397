"""The cells to which a queen could be thrown, and how nearly each is enclosed.

A throw takes a piece two steps at most, so these *pockets* are the 18 cells within two steps of the
queen. A set of them is a mask. The queen leaves a gap beside a near pocket, so only a throw to one
of the twelve far ones can surround it on the spot.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from hivecli.rules.grid import CELLS, COUNT, WRAP, cell_at, distance
from hivecli.rules.pieces import MOSQUITO_SLOT, PILLBUG_SLOT, WITH_PILLBUG, lowest
from hivecli.rules.position import Position

FAR: Final = (1 << 12) - 1

_THROWERS: Final = 1 << MOSQUITO_SLOT | 1 << PILLBUG_SLOT
_SQUARE: Final = [cell_at(x, y) for x in range(-2, 3) for y in range(-2, 3)]
_STEPS: Final = vec[i64]([step for away in (2, 1) for step in _SQUARE if distance(0, step) == away])


def _by_step(fewest: i64, most: i64) -> vec[i64]:
    """A table of the pockets that lie in a range of distances from each step off the queen."""
    table = vec[i64]([0 for _ in range(CELLS)])
    for x in range(i64(-4), 5):
        for y in range(i64(-4), 5):
            for index in range(len(_STEPS)):
                if fewest <= distance(cell_at(x, y), _STEPS[index]) <= most:
                    table[cell_at(x, y)] |= 1 << index
    return table


_AT: Final = _by_step(0, 0)
_BESIDE: Final = _by_step(1, 1)
_WITHIN_TWO: Final = _by_step(0, 2)


def pocket_at(queen: i64, cell: i64) -> i64:
    """The set of the one pocket at a cell. Empty if it is further away, or is no cell."""
    if cell < 0:
        return 0
    return _AT[(cell - queen) & WRAP]


def pockets_beside(queen: i64, cell: i64) -> i64:
    return _BESIDE[(cell - queen) & WRAP]


def pockets_within_two(queen: i64, cell: i64) -> i64:
    return _WITHIN_TWO[(cell - queen) & WRAP]


def first_cell(queen: i64, pockets: i64) -> i64:
    return (queen + _STEPS[lowest(pockets)]) & WRAP


def crowd(position: Position, queen: i64, cell: i64) -> i64:
    """How many pieces touch a pocket, the queen aside."""
    return COUNT[position.ring(cell)] - i64(distance(cell, queen) == 1)


def possible_throwers(position: Position, side: i64) -> i64:
    """A side's pillbug and mosquito, in hand too. Whether one is free to throw can change."""
    if not position.game_type & WITH_PILLBUG:
        return 0
    return (position.placed | position.hand) & _THROWERS << (side << 4)
