"""Finds the few moves of the defender that could parry a threat when 2 plies are left.

The defender's queen has one gap. A *threat* is a move into it that would win if the defender
passed: a placement, or the own move of a piece, but not of the queen. That piece is on a stack, or
its neighbours form one group. A defence loses unless it upsets every threat, in one of these ways:

1. It opens a gap: it moves the queen, or takes a neighbour of the queen off the ground.
2. It throws an attacker's piece.
3. It lands beside the attacker's queen, which has two gaps at most, and so may win or draw.
4. It lands on the threat's *way*, or leaves it. That is all the cells on which the move depends:
   - For a placement, the cells beside the gap. None is topped by the defender, so none is left.
   - From a stack, that cell and those beside it. Only a climb can cover the piece, or make a gate.
   - From the ground, that cell and those beside it. While they stay as they are, the piece is not
     pinned, a mosquito keeps its powers, and a single step stays legal. For a spider or a ladybug,
     also the cells of any three steps to the gap, and their flanks. For a grasshopper, its line.
5. It bars an ant. A piece that leaves bars nothing. One that lands makes the ant go round it, which
   the ant can do unless the piece touches two groups, or forms a gate with a piece two steps away.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from hivecli.rules.bugs import ways_of_moving
from hivecli.rules.grid import FULL_RING, GROUPS, distance, flank_after, in_line, neighbour
from hivecli.rules.moves import can_place_at, gaps_around_queen, movers, placeable
from hivecli.rules.pieces import ANT, GRASSHOPPER, LADYBUG, SPIDER, climbs, lowest
from hivecli.rules.position import PASS, Position, cell_of, make_move, piece_of
from hivecli.search.finish import last_gap, wins_in_the_gap


@final
class Threats:
    """The threats in one position. The object is used again for the next."""

    def __init__(self) -> None:
        self._queen: i64 = 0
        self._gap: i64 = 0
        self._weak_queen: i64 = -1  # the cell of the attacker's, if it has two gaps at most
        self._by_placing = False
        self._from_stacks: i64 = 0  # sets of pieces
        self._from_the_ground: i64 = 0
        self._ways: Final = vec[i64]([0 for _ in range(32)])  # for each of the latter

    def find(self, position: Position) -> bool:
        """Find the threats, with the defender to move. Returns whether there are any."""
        if gaps_around_queen(position, position.side) != 1:
            return False
        self._queen = position.cell[position.side << 4]
        self._gap = last_gap(position, self._queen)
        undo = position.push(PASS)
        self._find_for_the_mover(position)
        position.pop(PASS, undo)
        return self._by_placing or self._from_stacks | self._from_the_ground != 0

    def _find_for_the_mover(self, position: Position) -> None:
        own_queen, gap = position.side << 4, self._gap
        own_gaps = gaps_around_queen(position, position.side)
        self._weak_queen = -1
        if own_gaps <= 2:
            self._weak_queen = position.cell[own_queen]
        self._by_placing = own_gaps > 1 and placeable(position) > 1 and can_place_at(position, gap)
        self._from_stacks = self._from_the_ground = 0
        pieces = movers(position, 0) & ~(1 << own_queen)
        while pieces:
            piece = lowest(pieces)
            pieces &= pieces - 1
            cell = position.cell[piece]
            is_high = position.height[cell] > 1
            is_loose = is_high or GROUPS[position.ring(cell)] == 1
            if is_loose and wins_in_the_gap(position, make_move(piece, gap), self._queen, 0):
                if is_high:
                    self._from_stacks |= 1 << piece
                else:
                    self._from_the_ground |= 1 << piece
                    self._ways[piece] = ways_of_moving(position, piece)

    def may_parry_with(self, position: Position, piece: i64) -> bool:
        """Whether a piece on the table might parry. If not, its moves need not be worked out."""
        if not self._from_stacks or self._weak_queen >= 0:
            return True
        return climbs(piece) or self._upsets_all(position, piece)

    def may_parry_by_placing(self) -> bool:
        return not self._from_stacks or self._weak_queen >= 0

    def parries(self, position: Position, moves: vec[i64], count: i64) -> i64:
        """Keep the moves that could parry, of some placements or of one piece, and count them."""
        if not count or self._upsets_all(position, piece_of(moves[0])):
            return count
        standing = self._from_the_ground & ~self._upset_by_leaving(position, piece_of(moves[0]))
        kept: i64 = 0
        for index in range(count):
            target = cell_of(moves[index])
            if self._is_beside_the_weak_queen(target) or self._bars_all(position, standing, target):
                moves[kept] = moves[index]
                kept += 1
        return kept

    def _upsets_all(self, position: Position, piece: i64) -> bool:
        cell = position.cell[piece]
        if cell < 0:
            return False
        opens_a_gap = distance(cell, self._queen) <= 1 and position.height[cell] == 1
        return opens_a_gap or piece >> 4 != position.side

    def _is_beside_the_weak_queen(self, cell: i64) -> bool:
        return self._weak_queen >= 0 and distance(cell, self._weak_queen) == 1

    def _upset_by_leaving(self, position: Position, mover: i64) -> i64:
        origin, upset = position.cell[mover], i64(0)
        pieces = self._from_the_ground
        while pieces and origin >= 0:
            piece = lowest(pieces)
            pieces &= pieces - 1
            start, ways = position.cell[piece], self._ways[piece]
            jumps = ways >> GRASSHOPPER & 1 != 0
            if _is_on_the_way(origin, start, self._gap, ways) or (
                jumps and in_line(start, origin) and in_line(origin, self._gap)
            ):
                upset |= 1 << piece
        return upset

    def _bars_all(self, position: Position, grounded: i64, target: i64) -> bool:
        if self._by_placing and distance(target, self._gap) != 1:
            return False
        pieces = self._from_stacks
        while pieces:
            if not position.height[target] or distance(target, position.cell[lowest(pieces)]) > 1:
                return False
            pieces &= pieces - 1
        while grounded:
            piece = lowest(grounded)
            grounded &= grounded - 1
            ways = self._ways[piece]
            if _is_on_the_way(target, position.cell[piece], self._gap, ways):
                continue
            if not ways >> ANT & 1 or not _may_bar_an_ant(position, target):
                return False
        return True


def _is_on_the_way(cell: i64, start: i64, gap: i64, ways: i64) -> bool:
    away = distance(cell, start)
    if away <= 1:
        return True
    if not ways & (1 << SPIDER | 1 << LADYBUG):
        return False
    # The flanks of the middle step are two steps from each end.
    return distance(cell, gap) <= 1 + i64(away == 2)


def _may_bar_an_ant(position: Position, cell: i64) -> bool:
    if position.height[cell]:
        return False
    ring = position.ring(cell)
    if GROUPS[ring] != 1:
        return True
    # A step from one empty neighbour to the next has this cell as one flank. Look at the other.
    empty = FULL_RING ^ ring
    steps = empty & flank_after(empty)
    while steps:
        direction = lowest(steps)
        steps &= steps - 1
        if flank_after(position.ring(neighbour(cell, direction))) >> direction & 1:
            return True
    return False
