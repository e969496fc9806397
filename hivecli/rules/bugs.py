"""Generates the moves of each bug.

Each generator appends moves to ``out`` from index ``n`` and returns the new length. ``base`` is
the move without its cell. Cells already found for the piece carry the board's current stamp.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from hivecli.rules.grid import (
    FULL_RING,
    OPPOSITE,
    STEP,
    WRAP,
    first_neighbour,
    flank_after,
    flank_before,
    neighbour,
    slides,
)
from hivecli.rules.pieces import (
    ANT,
    BEETLE,
    BUG,
    GRASSHOPPER,
    LADYBUG,
    MOSQUITO,
    PILLBUG,
    QUEEN,
    SPIDER,
    lowest,
)
from hivecli.rules.position import STACK_RING, Position

_SLIDES: Final = vec[i64]([slides(ring) for ring in range(64)])


def _wall_steps() -> vec[i64]:
    """For a heading and a ring, the next slide that keeps the hive on the right hand.

    The index is ``heading << 6 | ring``, and the value ``step << 9 | heading << 6``.
    """
    table = vec[i64]([0 for _ in range(6 * 64)])
    for heading in range(6):
        for ring in range(64):
            # The last match wins, and it is the sharpest turn to the right.
            for turn in range(2, 8):
                onward = (heading + turn) % 6
                if (slides(ring) & flank_after(ring)) >> onward & 1:
                    table[heading << 6 | ring] = (STEP[onward] & WRAP) << 9 | onward << 6
    return table


_WALL: Final = _wall_steps()


def high_gates(position: Position, cell: i64, level: i64) -> i64:
    """The directions in which two stacks bar a step from this cell, made at this level or above."""
    stacks = position.near[cell] >> STACK_RING
    between_stacks = flank_before(stacks) & flank_after(stacks)
    gates: i64 = 0
    while between_stacks:
        direction = lowest(between_stacks)
        between_stacks &= between_stacks - 1
        one = position.height[neighbour(cell, (direction + 1) % 6)]
        other = position.height[neighbour(cell, (direction + 5) % 6)]
        if min(one, other) > max(level, position.height[neighbour(cell, direction)]):
            gates |= 1 << direction
    return gates


def _emit(position: Position, base: i64, cell: i64, out: vec[i64], n: i64) -> i64:
    out[n] = base | cell
    fresh = position.seen[cell] != position.stamp
    position.seen[cell] = position.stamp
    return n + i64(fresh)


def step(position: Position, base: i64, cell: i64, directions: i64, out: vec[i64], n: i64) -> i64:
    """Append one step from a cell in each of some directions."""
    while directions:
        n = _emit(position, base, first_neighbour(cell, directions), out, n)
        directions &= directions - 1
    return n


def _beetle(position: Position, base: i64, start: i64, out: vec[i64], n: i64) -> i64:
    level = position.height[start] - 1
    ring = position.ring(start)
    directions = ring | _SLIDES[ring]
    if level:
        directions = FULL_RING
    return step(position, base, start, directions & ~high_gates(position, start, level), out, n)


def _grasshopper(position: Position, base: i64, start: i64, out: vec[i64], n: i64) -> i64:
    ring = position.ring(start)
    while ring:
        stride = STEP[lowest(ring)]
        ring &= ring - 1
        cell = (start + stride + stride) & WRAP
        while position.height[cell]:
            cell = (cell + stride) & WRAP
        n = _emit(position, base, cell, out, n)
    return n


def _ant(position: Position, base: i64, start: i64, out: vec[i64], n: i64) -> i64:
    """Append an ant's moves, by following the wall once round.

    The hive is in one piece and a gate only closes a gap in it, so whatever region the ant is in
    has a single boundary, and that boundary passes every cell the ant can reach.
    """
    first = _WALL[position.ring(start)]
    if not first:
        return n
    position.flip_rings(start, 1)
    cell = start
    entry = first
    while True:
        cell = (cell + (entry >> 9)) & WRAP
        entry = _WALL[entry & 0x1C0 | position.ring(cell)]
        if cell == start and entry == first:
            break
        n = _emit(position, base, cell, out, n)
    position.flip_rings(start, 1)
    return n


def ant_reaches(position: Position, start: i64, target: i64) -> bool:
    """Whether an ant can get to a cell. It is the walk of `_ant`, cut short there."""
    first = _WALL[position.ring(start)]
    if not first or target == start:
        return False
    position.flip_rings(start, 1)
    near = position.near
    cell = start
    entry = first
    while True:
        cell = (cell + (entry >> 9)) & WRAP
        entry = _WALL[entry & 0x1C0 | near[cell] & FULL_RING]
        if cell == target or (cell == start and entry == first):
            break
    position.flip_rings(start, 1)
    return cell == target


def _spider(position: Position, base: i64, start: i64, out: vec[i64], n: i64) -> i64:
    firsts = _SLIDES[position.ring(start)]
    if not firsts:
        return n
    position.flip_rings(start, 1)
    while firsts:
        direction = lowest(firsts)
        firsts &= firsts - 1
        one = neighbour(start, direction)
        seconds = _SLIDES[position.ring(one)] & ~(1 << OPPOSITE[direction])
        while seconds:
            direction = lowest(seconds)
            seconds &= seconds - 1
            two = neighbour(one, direction)
            thirds = _SLIDES[position.ring(two)] & ~(1 << OPPOSITE[direction])
            n = step(position, base, two, thirds, out, n)
    position.flip_rings(start, 1)
    return n


def _ladybug(position: Position, base: i64, start: i64, out: vec[i64], n: i64) -> i64:
    position.flip_rings(start, 1)
    seconds: i64 = 0  # the pieces that two steps can reach
    ups = position.ring(start) & ~high_gates(position, start, 0)
    while ups:
        one = first_neighbour(start, ups)
        ups &= ups - 1
        across = position.ring(one) & ~high_gates(position, one, position.height[one])
        while across:
            seconds |= 1 << position.top(first_neighbour(one, across))
            across &= across - 1
    while seconds:
        two = position.cell[lowest(seconds)]
        seconds &= seconds - 1
        barred = position.ring(two) | high_gates(position, two, position.height[two])
        n = step(position, base, two, FULL_RING & ~barred, out, n)
    position.flip_rings(start, 1)
    return n


def _touched_bugs(position: Position, cell: i64) -> i64:
    """The set of bugs on top of the neighbouring cells."""
    bugs: i64 = 0
    ring = position.ring(cell)
    while ring:
        bugs |= 1 << BUG[position.top(first_neighbour(cell, ring))]
        ring &= ring - 1
    return bugs


def ways_of_moving(position: Position, piece: i64) -> i64:
    """The set of bugs as which an uncovered piece moves."""
    bug = BUG[piece]
    if bug != MOSQUITO:
        return 1 << bug
    cell = position.cell[piece]
    if position.height[cell] > 1:
        return 1 << BEETLE
    return _touched_bugs(position, cell) & ~(1 << MOSQUITO)


def own_moves(position: Position, piece: i64, out: vec[i64], n: i64) -> i64:
    """Append the moves that a piece which is free to move makes by itself."""
    base = piece << 10
    start = position.cell[piece]
    ways = ways_of_moving(position, piece)
    if ways & 1 << ANT:
        # An ant reaches all that the other sliding bugs do.
        n = _ant(position, base, start, out, n)
    else:
        if ways & (1 << QUEEN | 1 << PILLBUG):
            n = step(position, base, start, _SLIDES[position.ring(start)], out, n)
        if ways & 1 << SPIDER:
            n = _spider(position, base, start, out, n)
    if ways & 1 << BEETLE:
        n = _beetle(position, base, start, out, n)
    if ways & 1 << GRASSHOPPER:
        n = _grasshopper(position, base, start, out, n)
    if ways & 1 << LADYBUG:
        n = _ladybug(position, base, start, out, n)
    return n
