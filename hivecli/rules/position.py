"""A position, with make and unmake.

A move is ``piece << 10 | cell``, or PASS. A placement, a move and a throw all look the same.
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u64

from hivecli.rules.grid import (
    CELLS,
    FULL_RING,
    GROUPS,
    NO_CELL,
    STEP,
    WRAP,
    cell_at,
    flank_before,
    size,
)
from hivecli.rules.pieces import BUG, NO_PIECE, WHITE, army, lowest

PASS: Final = 1 << 15

# A state is the set of surrounded queens.
IN_PROGRESS: Final = 0
BLACK_WINS: Final = 1
WHITE_WINS: Final = 2
DRAW: Final = 3

# `Position.near` packs all of a cell's neighbours, those topped by White, those topped by Black,
# whether the cell itself is filled, and the neighbours that are stacks.
WHITE_RING: Final = 6
FILLED: Final = 1 << 18
STACK_RING: Final = 19

_BITS_64: Final = 0xFFFF_FFFF_FFFF_FFFF


def _random_words(count: int, seed: int) -> vec[u64]:
    """Odd 64-bit words from the SplitMix64 generator."""
    words = vec[u64]([0 for _ in range(count)])
    state: u64 = seed
    for index in range(count):
        state = (state + 0x9E3779B97F4A7C15) & _BITS_64
        word: u64 = ((state ^ state >> 30) * 0xBF58476D1CE4E5B9) & _BITS_64
        word = ((word ^ word >> 27) * 0x94D049BB133111EB) & _BITS_64
        words[index] = word ^ word >> 31 | 1
    return words


_CELL_WORDS: Final = _random_words(CELLS, 1)
_KIND_WORDS: Final = _random_words(128, 2)
_EMPTY: Final = vec[i64]([0 for _ in range(CELLS)])
_IN_HAND: Final = vec[i64]([NO_CELL for _ in range(32)])


def _heading(direction: i64) -> i64:
    return (STEP[direction] & WRAP) << 9 | direction << 6


def _shore_steps() -> vec[i64]:
    """The heading to the first piece clockwise from the way back, by ``direction << 6 | ring``."""
    table = vec[i64]([0 for _ in range(6 * 64)])
    for direction in range(i64(6)):
        for ring in range(i64(64)):
            for turn in range(i64(9), 3, -1):
                if ring >> (direction + turn) % 6 & 1:
                    table[direction << 6 | ring] = _heading((direction + turn) % 6)
    return table


_ALONG_THE_SHORE: Final = _shore_steps()


def piece_key(piece: i64, cell: i64, level: i64) -> u64:
    """A piece's share of a position's hash. Like bugs hash alike: their numbers are labels."""
    return (_CELL_WORDS[cell] * _KIND_WORDS[level << 4 | piece >> 4 << 3 | BUG[piece]]) & _BITS_64


def make_move(piece: i64, cell: i64) -> i64:
    return piece << 10 | cell


def piece_of(move: i64) -> i64:
    return move >> 10


def cell_of(move: i64) -> i64:
    return move & WRAP


def shifted(move: i64, dx: i64, dy: i64) -> i64:
    """The same move in a hive that lies elsewhere on the table."""
    return move if move == PASS else make_move(piece_of(move), (move + cell_at(dx, dy)) & WRAP)


@final
class Position:
    """Pieces on a wrapping grid. `push` trusts its move: `rules.moves` says which are legal."""

    def __init__(self, game_type: i64, tournament: bool) -> None:
        self.game_type: i64 = game_type
        self.tournament = tournament
        self.side: i64 = WHITE
        # The piece that moved on the last ply. It cannot be thrown, and if it was thrown it rests.
        self.last: i64 = NO_PIECE
        self.hand: i64 = army(game_type)
        self.placed: i64 = 0
        self.uncovered: i64 = 0
        self.holes: i64 = 1  # enclosed empty regions; the first piece brings it to zero
        self.key: u64 = 0
        self.cell: Final = _IN_HAND[:]
        self.stack: Final = _EMPTY[:]  # five bits a piece, the top one lowest
        self.height: Final = _EMPTY[:]
        self.near: Final = _EMPTY[:]
        # Working space of move generation.
        self.seen: Final = _EMPTY[:]
        self.stamp: i64 = 0
        self.scratch: Final = _EMPTY[:160]

    def copy(self) -> Position:
        other = Position(self.game_type, self.tournament)
        for level in range(7):
            for piece in range(32):
                if self.cell[piece] != NO_CELL and self.level(piece) == level:
                    other.add(piece, self.cell[piece])
        other.hand = self.hand
        other.side = self.side
        other.last = self.last
        return other

    def top(self, cell: i64) -> i64:
        return (self.stack[cell] & 31) - 1

    def under_top(self, cell: i64) -> i64:
        return (self.stack[cell] >> 5 & 31) - 1

    def ring(self, cell: i64) -> i64:
        return self.near[cell] & FULL_RING

    def pile(self, cell: i64) -> list[int]:
        """The pieces on a cell, from the ground up."""
        stack = self.stack[cell]
        return [(stack >> 5 * depth & 31) - 1 for depth in range(self.height[cell] - 1, -1, -1)]

    def level(self, piece: i64) -> i64:
        """How many pieces lie under one that is on the table."""
        cell = self.cell[piece]
        stack = self.stack[cell]
        level = self.height[cell] - 1
        while level > 0 and stack & 31 != piece + 1:
            stack >>= 5
            level -= 1
        return level

    def in_hand(self, piece: i64) -> bool:
        return self.hand >> piece & 1 != 0

    def on_table(self, piece: i64) -> bool:
        return self.placed >> piece & 1 != 0

    def queen_is_placed(self) -> bool:
        return self.placed >> (self.side << 4) & 1 != 0

    def placed_by_side(self) -> i64:
        return size(self.placed >> (self.side << 4))

    def state(self) -> i64:
        state: i64 = IN_PROGRESS
        white = self.cell[0]
        black = self.cell[16]
        if white >= 0 and self.ring(white) == FULL_RING:
            state |= BLACK_WINS
        if black >= 0 and self.ring(black) == FULL_RING:
            state |= WHITE_WINS
        return state

    def push(self, move: i64) -> i64:
        """Play a move, and return what `pop` needs to take it back."""
        undo = (self.last + 1) << 11
        self.side ^= 1
        if move == PASS:
            self.last = NO_PIECE
            return undo
        piece = piece_of(move)
        origin = self.cell[piece]
        if origin == NO_CELL:
            self.add(piece, cell_of(move))
        else:
            self._lift(piece, origin)
            self._put(piece, cell_of(move))
        self.last = piece
        return undo | (origin + 1)

    def pop(self, move: i64, undo: i64) -> None:
        self.side ^= 1
        self.last = (undo >> 11) - 1
        if move == PASS:
            return
        piece = piece_of(move)
        origin = (undo & 2047) - 1
        self._lift(piece, cell_of(move))
        if origin == NO_CELL:
            self.cell[piece] = NO_CELL
            self.hand ^= 1 << piece
            self.placed ^= 1 << piece
        else:
            self._put(piece, origin)

    def add(self, piece: i64, cell: i64) -> None:
        """Take a piece from the hand and put it on a cell."""
        self.hand ^= 1 << piece
        self.placed ^= 1 << piece
        self._put(piece, cell)

    def _put(self, piece: i64, cell: i64) -> None:
        level = self.height[cell]
        below = self.stack[cell]
        self.height[cell] = level + 1
        self.stack[cell] = below << 5 | (piece + 1)
        self.cell[piece] = cell
        self._toggle(piece, cell, level, below, 1)

    def _lift(self, piece: i64, cell: i64) -> None:
        level = self.height[cell] - 1
        below = self.stack[cell] >> 5
        self.height[cell] = level
        self.stack[cell] = below
        self._toggle(piece, cell, level, below, -1)

    def _toggle(self, piece: i64, cell: i64, level: i64, below: i64, sign: i64) -> None:
        """The bookkeeping that putting a piece down and lifting it have in common."""
        self.key ^= piece_key(piece, cell, level)
        self.uncovered ^= 1 << piece
        rings: i64 = 1 << WHITE_RING << 6 * (piece >> 4)
        if level == 0:
            near = self.near[cell]
            self.near[cell] = near ^ FILLED
            # By Euler's formula, a cell that joins n groups of neighbours closes n - 1 holes.
            self.holes += sign * (GROUPS[near & FULL_RING] - 1)
            rings |= 1
        else:
            under = (below & 31) - 1
            self.uncovered ^= 1 << under
            rings ^= 1 << WHITE_RING << 6 * (under >> 4)
            rings |= i64(level == 1) << STACK_RING
        self.flip_rings(cell, rings)

    def flip_rings(self, cell: i64, rings: i64) -> None:
        """Enter a cell in, or take it from, some of the rings of its six neighbours."""
        near = self.near
        near[(cell + 1) & WRAP] ^= rings << 3
        near[(cell - 32) & WRAP] ^= rings << 4
        near[(cell - 33) & WRAP] ^= rings << 5
        near[(cell - 1) & WRAP] ^= rings
        near[(cell + 32) & WRAP] ^= rings << 1
        near[(cell + 33) & WRAP] ^= rings << 2

    def pinned(self, piece: i64) -> bool:
        """Whether lifting this uncovered piece would split the hive."""
        cell = self.cell[piece]
        if GROUPS[self.ring(cell)] < 2 or self.height[cell] > 1:
            return False
        # Separate groups of neighbours can be joined elsewhere only by going round a hole.
        if self.holes == 0:
            return True
        # Each group starts a shore, and the piece is pinned if one shore touches it twice.
        ring = self.ring(cell)
        starts = ring & ~flank_before(ring)
        while starts & (starts - 1):
            if not self._is_a_single_shore(cell, lowest(starts)):
                return True
            starts &= starts - 1
        return False

    def _is_a_single_shore(self, start: i64, direction: i64) -> bool:
        """Walk over the pieces along the edge of an empty region, until back at the start.

        True if the walk would then set out as it began, so that it passes that cell only once.
        """
        near = self.near
        first = _heading(direction)
        heading, cell = first, start
        while True:
            cell = (cell + (heading >> 9)) & WRAP
            heading = _ALONG_THE_SHORE[heading & 0x1C0 | near[cell] & FULL_RING]
            if cell == start:
                return heading == first
