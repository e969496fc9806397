"""The hexagonal grid.

A cell is ``(x + 32 * y) % 1024``, with x growing to the east and y to the north-west. Two places
that share a cell are at least 32 steps apart and a hive spans at most 28, so a hive never meets
itself, however far it walks.

A *ring* is a 6-bit mask of a cell's neighbours, one bit a direction.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

CELLS: Final = 1024
WRAP: Final = 1023
NO_CELL: Final = -1
FULL_RING: Final = 63

# Clockwise, so the two cells that flank a step are the directions before and after it.
EAST: Final = 0
SOUTH_EAST: Final = 1
SOUTH_WEST: Final = 2
WEST: Final = 3
NORTH_WEST: Final = 4
NORTH_EAST: Final = 5
DX: Final = vec[i64]([1, 0, -1, -1, 0, 1])
DY: Final = vec[i64]([0, -1, -1, 0, 1, 1])
STEP: Final = vec[i64]([1, -32, -33, -1, 32, 33])
OPPOSITE: Final = vec[i64]([3, 4, 5, 0, 1, 2])


def cell_at(x: i64, y: i64) -> i64:
    return (x + 32 * y) & WRAP


def neighbour(cell: i64, direction: i64) -> i64:
    return (cell + STEP[direction]) & WRAP


_FIRST_STEP: Final = vec[i64]([STEP[max((ring & -ring).bit_length() - 1, 0)] for ring in range(64)])


def first_neighbour(cell: i64, ring: i64) -> i64:
    """The neighbour in the lowest direction of a ring that is not empty."""
    return (cell + _FIRST_STEP[ring]) & WRAP


def steps_apart(dx: i64, dy: i64) -> i64:
    return max(max(dx, dy), i64(0)) - min(min(dx, dy), i64(0))


def flank_before(ring: i64) -> i64:
    """The directions whose anticlockwise flank is in the ring."""
    return (ring << 1 | ring >> 5) & FULL_RING


def flank_after(ring: i64) -> i64:
    """The directions whose clockwise flank is in the ring."""
    return (ring >> 1 | ring << 5) & FULL_RING


def slides(ring: i64) -> i64:
    """The directions in which a piece can slide: to an empty cell, with exactly one flank."""
    return (flank_before(ring) ^ flank_after(ring)) & ~ring


COUNT: Final = vec[i64]([ring.bit_count() for ring in range(128)])
# How many separate groups a ring's members form. A full ring has no gap, and counts as none.
GROUPS: Final = vec[i64]([COUNT[ring & ~flank_before(ring)] for ring in range(64)])


def size(mask: i64) -> i64:
    """The number of members of a set of one side's slots."""
    return COUNT[mask & 127] + COUNT[mask >> 7 & 127]


def _distances() -> vec[i64]:
    table = vec[i64]([CELLS for _ in range(CELLS)])
    for dx in range(-22, 23):
        for dy in range(-22, 23):
            cell = cell_at(dx, dy)
            table[cell] = min(table[cell], steps_apart(dx, dy))
    return table


_DISTANCE: Final = _distances()


def distance(a: i64, b: i64) -> i64:
    """Steps between two cells. Exact below 16, and never more than the true distance."""
    return _DISTANCE[(a - b) & WRAP]


def _lines() -> vec[i64]:
    table = vec[i64]([0 for _ in range(CELLS)])
    for direction in range(6):
        for length in range(1, 30):
            table[STEP[direction] * length & WRAP] = 1
    return table


_IN_LINE: Final = _lines()


def in_line(a: i64, b: i64) -> bool:
    """True if a straight line joins two cells, and for a few others, since the grid wraps."""
    return _IN_LINE[(a - b) & WRAP] != 0


def direction_to(origin: i64, target: i64) -> i64:
    """The direction of a neighbouring cell, or -1 if the two do not touch."""
    direction: i64 = 0
    while direction < 6:
        if neighbour(origin, direction) == target:
            return direction
        direction += 1
    return -1
