"""Guesses which defence will be cheapest to prove. Nothing here can change an answer.

The first defence that is tried nearly always escapes, so the time goes on showing that it does.
That work grows with the attacker's moves, and shrinks with the gaps around the defender's queen.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from hivecli.rules.bugs import ways_of_moving
from hivecli.rules.grid import (
    COUNT,
    GROUPS,
    direction_to,
    distance,
    first_neighbour,
    size,
    slides,
)
from hivecli.rules.moves import move_buffer
from hivecli.rules.pieces import ANT, BUG, first_of_each_bug, lowest
from hivecli.rules.position import PASS, Position, cell_of, piece_of
from hivecli.search.finish import NO_MOVE, finishing_move, gaps_after

# Typical numbers of moves.
_MOVES_BY_BUG: Final = vec[i64]([2, 2, 4, 3, 25, 5, 8, 2])
_MOVES_FROM_A_STACK: Final = 6
_CELLS_TO_PLACE_ON: Final = 6
_FREED_BY_A_LOOP: Final = 6
_LEAST_MOVES: Final = 10
_WORK_BY_GAPS: Final = vec[i64]([4000, 1200, 240, 80, 40, 40, 40, 40])
# Nearly all the attacker's moves lose on the spot to a counter-threat, so little is left to prove.
_SAVED_BY_A_THREAT: Final = 20


def _moves_if_free(position: Position, piece: i64) -> i64:
    cell = position.cell[piece]
    if position.height[cell] > 1:
        return _MOVES_FROM_A_STACK
    if not ways_of_moving(position, piece) >> ANT & 1:
        return _MOVES_BY_BUG[BUG[piece]]
    if slides(position.ring(cell)):
        return _MOVES_BY_BUG[ANT]
    return 0


@final
class Work:
    """Estimates the work of proving each defence. The object is used again for each position."""

    def __init__(self) -> None:
        self._spare: Final = move_buffer()
        # The attacker's moves: of each piece, and in all.
        self._moves_of: Final = vec[i64]([0 for _ in range(32)])
        self._total: i64 = 0
        self._kinds_in_hand: i64 = 0
        # The last piece that was asked about, and the moves that it frees by leaving.
        self._piece: i64 = -1
        self._freed: i64 = 0

    def survey(self, position: Position) -> None:
        """Estimate the attacker's moves in a position where the defender is to move."""
        shift = (position.side ^ 1) << 4
        self._kinds_in_hand = size(first_of_each_bug(position.hand >> shift & 0xFFFF))
        self._total = self._kinds_in_hand * _CELLS_TO_PLACE_ON
        self._piece = -1
        for piece in range(i64(32)):
            self._moves_of[piece] = 0
        pieces = position.uncovered & 0xFFFF << shift
        while pieces:
            piece = lowest(pieces)
            pieces &= pieces - 1
            if not position.pinned(piece):
                self._moves_of[piece] = _moves_if_free(position, piece)
                self._total += self._moves_of[piece]

    def after(self, position: Position, move: i64) -> i64:
        if piece_of(move) != self._piece:
            self._piece = piece_of(move)
            self._freed = self._freed_by_leaving(position, self._piece)
        moves = max(self._total + self._freed - self._stopped_by_landing(position, move), i64(0))
        work = (moves + _LEAST_MOVES) * _WORK_BY_GAPS[gaps_after(position, move, position.side)]
        if gaps_after(position, move, position.side ^ 1) == 1 and self._threatens(position, move):
            return work // _SAVED_BY_A_THREAT
        return work

    def _freed_by_leaving(self, position: Position, piece: i64) -> i64:
        """Estimate the moves that a piece frees by leaving: of one that it held, and placements."""
        origin = position.cell[piece]
        if origin < 0:
            return 0
        ring = position.ring(origin)
        if position.height[origin] > 1:
            under = position.under_top(origin)
            if under >> 4 != position.side and GROUPS[ring] < 2:
                return _MOVES_BY_BUG[BUG[under]]
            return 0
        if COUNT[ring] != 1:
            return self._kinds_in_hand
        cell = first_neighbour(origin, ring)
        held = position.top(cell)
        if held >> 4 == position.side:
            return 0
        if GROUPS[position.ring(cell)] == 2 and not self._moves_of[held]:
            return _moves_if_free(position, held) + self._kinds_in_hand * 2
        return self._kinds_in_hand * 2

    def _stopped_by_landing(self, position: Position, move: i64) -> i64:
        """Estimate the moves that a landing stops: of a piece that it holds, and placements."""
        origin, target = position.cell[piece_of(move)], cell_of(move)
        if position.height[target]:
            return self._moves_of[position.top(target)]
        ring = position.ring(target)
        if origin >= 0 and distance(origin, target) == 1 and position.height[origin] == 1:
            ring ^= 1 << direction_to(target, origin)
        if COUNT[ring] != 1:
            return -_FREED_BY_A_LOOP * i64(GROUPS[ring] > 1)
        cell = first_neighbour(target, ring)
        held = position.top(cell)
        if held >> 4 == position.side or position.height[cell] > 1:
            return 0
        stopped = self._moves_of[held]
        if not stopped and origin >= 0 and distance(origin, cell) == 1:
            stopped = self._freed  # it pins the same piece from another side
        return stopped + self._kinds_in_hand * 2

    def _threatens(self, position: Position, move: i64) -> bool:
        """Whether a defence threatens to win on the spot, and does not lose on the spot."""
        undo = position.push(move)
        threatens = finishing_move(position, self._spare) == NO_MOVE
        if threatens:
            passed = position.push(PASS)
            threatens = finishing_move(position, self._spare) != NO_MOVE
            position.pop(PASS, passed)
        position.pop(move, undo)
        return threatens
