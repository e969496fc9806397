"""Rules out the attacker's moves that are too quiet to win when 4 or 5 plies are left.

Call the plies a1, d1, a2, d2 and a3. Gaps and anchors are defined in `anchors`, and pockets in
`pockets`. A *plan* is two anchors: the defender plays the spare move of the *first* as d1, and that
of the *second* as d2 if it is still there. It answers a move a1 of an attacker's piece when:

1. Three gaps are left. With a pillbug in the game, two of them touch, so the queen has a slide.
   That still holds after d1: an anchor beside the queen can climb, slide away, or slide along the
   queen from a cell between two gaps.
2. a1 lands beside neither anchor, and d1 does not spoil the second. The second is three steps from
   the queen, and from each of the attacker's possible throwers, so no throw spoils it, nor any move
   into a gap.
3. a1 brings no possible thrower to the queen. If one touches it, the other stays four steps away.
4. No *watched* pocket has a crowd of five. The crowd counts the pieces that touch it, each anchor
   within two steps, and a1 if that leaves it or lands beside it. Watched are the pockets around a
   thrower that touches the queen, and the far ones that are empty, hold a possible thrower, or are
   left by a1.

Then, whatever a2 is, a3 finds the queen with two gaps, and no enclosed cell to throw it into:

- a2 throws the queen. It lands in a watched pocket, and keeps two gaps after d2. Only the same
  thrower can throw it again: to a watched pocket, or back to where it had three gaps.
- a2 lands in a gap. Two are left after d2. a2 may bring a thrower, but a far pocket that is empty
  at a3 is a watched one, and only a2 adds to its crowd. Or it is the first anchor's own cell, which
  had two neighbours at most.
- a2 does neither, and may spoil the second anchor. Any d2 closes one of the three gaps at most, or
  moves the queen. A queen that can be thrown can slide instead, to two gaps, and cannot be thrown
  on the next ply. A thrower that d2 moves rests. So a3 throws only into a watched pocket. a2 and d2
  both add to its crowd only if the second anchor is within two steps of it, and that was counted.

For each condition, tests/search/cuts.tsv has a win that would be lost without it. No such win is
known for three distances, but the argument needs them:

- A first anchor that is a piece is three steps from the second. From two, d1 could land beside an
  ant or pillbug that is the second, and close a loop. a2 then leaves the loop for a gap, which pins
  both pieces, and d2 may have to close another gap.
- A thrower that a1 moves is three steps from the second anchor, as any other must be. From two, a2
  could throw a piece into a gap, and so lift or land it beside that anchor.
- The other thrower is four steps away. A throw takes the queen two, so from three that thrower
  could touch it after a2, and throw it on with a3, to a cell that is not watched.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from hivecli.rules.grid import COUNT, direction_to, distance, size, slides
from hivecli.rules.pieces import WITH_PILLBUG, lowest
from hivecli.rules.position import Position, cell_of, piece_of
from hivecli.search.anchors import anchors_by, defenders, is_beyond
from hivecli.search.pockets import (
    FAR,
    crowd,
    first_cell,
    pocket_at,
    pockets_beside,
    pockets_within_two,
    possible_throwers,
)

# More of either would answer few more moves.
_MOST_ANCHORS: Final = 5
_MOST_PLANS: Final = 8


@final
class _Plan:
    def __init__(self) -> None:
        self.first: i64 = 0
        self.second: i64 = 0
        self.nearly_full: i64 = 0  # the pockets with a crowd of at least four before a1


@final
class Plans:
    """The defender's plans in one position. The object is used again for the next."""

    def __init__(self) -> None:
        self._plans: Final = [_Plan() for _ in range(_MOST_PLANS)]
        self._count: i64 = 0
        self._queen: i64 = 0
        self._throwers: i64 = 0
        self._nearest_thrower: i64 = 0  # how near to the queen a1 may bring one
        self._watched: i64 = 0
        self._touched_by: Final = vec[i64]([0 for _ in range(7)])  # pockets, by at least so many

    def unanswered(self, position: Position, moves: vec[i64], count: i64) -> i64:
        """Keep those of the attacker's moves that no plan answers, and count them."""
        self._make(position)
        if not self._count:
            return count
        kept: i64 = 0
        for index in range(count):
            move = moves[index]
            if not self._answers(position, move):
                moves[kept] = move
                kept += 1
        return kept

    def _make(self, position: Position) -> None:
        self._count = 0
        queen = position.cell[(position.side ^ 1) << 4]
        self._queen = queen
        if queen < 0 or not _has_room(position, position.ring(queen)):
            return
        self._throwers = possible_throwers(position, position.side)
        if not self._survey_pockets(position):
            return
        anchors = position.scratch
        count = _some_anchors(position, queen, anchors)
        for second in range(count):
            cell = anchors[second]
            if distance(cell, queen) < 3:
                continue
            if is_beyond(position, self._throwers & position.placed, cell):
                for first in range(count):
                    if self._count < _MOST_PLANS and _in_turn(position, anchors[first], cell):
                        self._add(anchors[first], cell)

    def _survey_pockets(self, position: Position) -> bool:
        """Find the watched pockets. False if a thrower touches the queen and the other is near."""
        queen, touched_by = self._queen, self._touched_by
        for pieces in range(i64(7)):
            touched_by[pieces] = 0
        self._watched = 0
        self._nearest_thrower = 2
        if not self._throwers:
            return True
        near: i64 = 0
        throwers = self._throwers & position.placed
        while throwers:
            cell = position.cell[lowest(throwers)]
            throwers &= throwers - 1
            near += i64(distance(cell, queen) < 4)
            self._watched |= pocket_at(queen, cell) & FAR
            if distance(cell, queen) == 1:
                self._watched |= pockets_beside(queen, cell)
                self._nearest_thrower = 4
        pockets = FAR | self._watched
        while pockets:
            cell, pocket = first_cell(queen, pockets), pockets & -pockets
            pockets ^= pocket
            touched_by[crowd(position, queen, cell)] |= pocket
            if not position.height[cell]:
                self._watched |= pocket
        for pieces in range(i64(5), 1, -1):
            touched_by[pieces] |= touched_by[pieces + 1]
        return near < 2 or self._nearest_thrower == 2

    def _add(self, first: i64, second: i64) -> None:
        by = self._touched_by
        one, other = pockets_within_two(self._queen, first), pockets_within_two(self._queen, second)
        full = by[5] | by[4] & (one | other) | by[3] & one & other
        if not full & self._watched:
            plan = self._plans[self._count]
            self._count += 1
            plan.first, plan.second = first, second
            plan.nearly_full = by[4] | by[3] & (one | other) | by[2] & one & other

    def _answers(self, position: Position, move: i64) -> bool:
        queen = self._queen
        piece, target = piece_of(move), cell_of(move)
        if piece >> 4 != position.side:
            return False
        clearance: i64 = 2  # from the second anchor
        if self._throwers >> piece & 1:
            if distance(target, queen) < self._nearest_thrower:
                return False
            clearance = 3
        if distance(target, queen) == 1:
            ring = position.ring(queen) | 1 << direction_to(queen, target)
            if not _has_room(position, ring):
                return False
        crowded = pockets_beside(queen, target) & self._watched
        crowded |= pocket_at(queen, position.cell[piece]) & FAR
        for index in range(self._count):
            plan = self._plans[index]
            spares_it = (
                distance(target, plan.first) > 1 and distance(target, plan.second) >= clearance
            )
            if spares_it and not crowded & plan.nearly_full:
                return True
        return False


def _has_room(position: Position, ring: i64) -> bool:
    return COUNT[ring] <= 3 and (slides(ring) != 0 or not position.game_type & WITH_PILLBUG)


def _in_turn(position: Position, first: i64, second: i64) -> bool:
    """Whether the spare move of one anchor leaves another, of two that do not touch."""
    if position.height[first]:
        return distance(first, second) >= 3
    in_hand = size(position.hand >> ((position.side ^ 1) << 4))
    return first != second and (position.height[second] > 0 or in_hand >= 2)


def _some_anchors(position: Position, queen: i64, out: vec[i64]) -> i64:
    """List some anchors that do not touch each other, and count them."""
    count: i64 = 0
    pieces = defenders(position)
    while pieces and count < _MOST_ANCHORS:
        start = count
        for index in range(start, anchors_by(position, lowest(pieces), queen, out, start)):
            cell = out[index]
            is_apart = count < _MOST_ANCHORS
            for old in range(count):
                is_apart = is_apart and distance(cell, out[old]) > 1
            if is_apart:
                out[count] = cell
                count += 1
        pieces &= pieces - 1
    return count
