"""A game in play: a board with its history, on a table that does not wrap."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, pop, vec
from mypy_extensions import i64

from hivecli.rules.grid import DX, DY, NO_CELL, cell_at, neighbour
from hivecli.rules.moves import all_moves, gaps_around_queen, held_back, in_hand_order, is_legal
from hivecli.rules.pieces import NO_PIECE, lowest, members
from hivecli.rules.position import DRAW, IN_PROGRESS, PASS, Position, cell_of, piece_of
from hivecli.rules.setup import Setup

_ORIGIN: Final = vec[i64]([0 for _ in range(32)])
_Y_SHIFT: Final = 22  # of the sum of all y in a drift
_TURN_BITS: Final = 12  # the low bits of a repetition key, which the side and a rest may change


def _repetition_key(position: Position) -> i64:
    """A hash of the pieces, the side to move, and the piece that rests if that changes a move."""
    key = i64(position.key >> 3) ^ position.side
    resting = held_back(position)
    if resting != NO_PIECE:
        key ^= (position.cell[resting] + 1) << 1
    return key


def _rests_alike(position: Position, cell: i64) -> bool:
    """Whether the position would be the same had the last move ended on this cell, or on none."""
    key, last = _repetition_key(position), position.last
    position.last = NO_PIECE if cell == NO_CELL else position.top(cell)
    is_alike = _repetition_key(position) == key
    position.last = last
    return is_alike


def is_among(position: Position, repeated: vec[i64]) -> bool:
    """Whether a position is one of those that `History.repeated` gave."""
    pieces = i64(position.key >> 3) >> _TURN_BITS
    for key in repeated:  # noqa: SIM110 (a generator is slow when compiled)
        if key >> _TURN_BITS == pieces and key == _repetition_key(position):
            return True
    return False


@final
class History:
    """A position with what depends on the past: undo, true coordinates and repetition."""

    def __init__(self, setup: Setup, tournament: bool) -> None:
        self.setup: Final = setup
        self.position: Final = Position(setup.game_type, tournament)
        self.moves: Final[list[int]] = []
        self.x: Final = _ORIGIN[:]
        self.y: Final = _ORIGIN[:]
        # The sum of all coordinates. It tells apart positions that the wrapping grid does not.
        self._drift: i64 = 0
        self._undo = vec[i64]()
        # For each position so far: a hash of its pieces, where its last move ended, and its count.
        self._layouts = vec[i64]()
        self._landings = vec[i64]()
        self._counts = vec[i64]()
        # For each that has occurred twice: its key, hand and drift, and the last mover's gaps.
        self._twice: Final[list[tuple[int, int, int, int]]] = []
        self.occurrences: i64 = 0
        for piece, x, y in setup.pieces:
            self.position.add(piece, cell_at(x, y))
            self._locate(piece, x, y)
        self.position.hand &= ~setup.absent
        self.position.side = setup.side
        self.position.last = setup.last
        self._count_position()

    def copy(self) -> History:
        other = History(self.setup, self.position.tournament)
        for move in self.moves:
            other.push(move)
        return other

    def follow(self, other: History) -> None:
        """Take back and play moves, to stand where another history from the same start does."""
        shared, most = 0, min(len(self.moves), len(other.moves))
        while shared < most and self.moves[shared] == other.moves[shared]:
            shared += 1
        self.rewind(shared)
        for move in other.moves[shared:]:
            self.push(move)

    def _locate(self, piece: i64, x: i64, y: i64) -> None:
        self._drift += x - self.x[piece] + ((y - self.y[piece]) << _Y_SHIFT)
        self.x[piece] = x
        self.y[piece] = y

    def _count_position(self) -> None:
        """Note the present position, and how often it has occurred."""
        position, layouts = self.position, self._layouts
        layout = i64(position.key >> 3) ^ self._drift << 12
        self.occurrences = 1
        for ply in range(len(layouts) - 2, -1, -2):  # those with the same side to move
            if layouts[ply] == layout and _rests_alike(position, self._landings[ply]):
                self.occurrences = self._counts[ply] + 1
                break
        landing: i64 = NO_CELL
        if position.last != NO_PIECE:
            landing = position.cell[position.last]
        self._layouts = append(layouts, layout)
        self._landings = append(self._landings, landing)
        self._counts = append(self._counts, self.occurrences)
        if self.occurrences == 2:
            gaps = gaps_around_queen(position, position.side ^ 1)
            self._twice.append((_repetition_key(position), position.hand, self._drift, gaps))

    def repeated(self, most_gaps: int = 6) -> list[int]:
        """The keys of the positions that have occurred twice or more, and could come again.

        One from before a placement cannot. Nor does a proof reach one that the hive has walked
        half the grid away from, which the wrapping grid might take for one nearby.
        `most_gaps` limits the empty cells around the queen of the side that has just moved.
        """
        keys = []
        for key, hand, drift, gaps in self._twice:
            # The sums of y and of x have moved by `down` and by `across - half`.
            half = 1 << _Y_SHIFT - 1
            down, across = divmod(drift - int(self._drift) + half, 2 * half)
            is_near = max(abs(down), abs(across - half)) < 16 * len(members(self.position.placed))
            if hand == self.position.hand and is_near and gaps <= most_gaps:
                keys.append(key)
        return keys

    def spot(self, cell: i64) -> tuple[i64, i64]:
        """The true coordinates of a cell in the hive or next to it."""
        position = self.position
        if position.height[cell]:
            piece = position.top(cell)
            return self.x[piece], self.y[piece]
        if not position.ring(cell):
            return 0, 0
        direction = lowest(position.ring(cell))
        piece = position.top(neighbour(cell, direction))
        return self.x[piece] - DX[direction], self.y[piece] - DY[direction]

    def piles(self) -> dict[tuple[int, int], list[int]]:
        """The pieces on each filled cell, from the ground up, by true coordinates."""
        position = self.position
        return {
            (int(self.x[top]), int(self.y[top])): position.pile(position.cell[top])
            for top in members(position.uncovered)
        }

    def hand(self, side: int) -> list[int]:
        return members(self.position.hand & 0xFFFF << 16 * side)

    def cell_for(self, x: i64, y: i64) -> i64:
        """The cell at true coordinates, or NO_CELL if they are away from the hive."""
        cell = cell_at(x, y)
        if self.position.near[cell]:
            true_x, true_y = self.spot(cell)
            if true_x == x and true_y == y:
                return cell
        return NO_CELL

    def push(self, move: i64) -> None:
        """Play a move that `allows` has passed."""
        undo = self._undo
        if move != PASS:
            piece = piece_of(move)
            undo = append(append(undo, self.x[piece]), self.y[piece])
            x, y = self.spot(cell_of(move))
            self._locate(piece, x, y)
        self._undo = append(undo, self.position.push(move))
        self._count_position()
        self.moves.append(move)

    def pop(self) -> i64:
        move: i64 = self.moves.pop()
        if self.occurrences == 2:
            self._twice.pop()
        self._layouts = pop(self._layouts)[0]
        self._landings = pop(self._landings)[0]
        self._counts = pop(self._counts)[0]
        self.occurrences = self._counts[len(self._counts) - 1]
        undo, token = pop(self._undo)
        self.position.pop(move, token)
        if move != PASS:
            undo, y = pop(undo)
            undo, x = pop(undo)
            self._locate(piece_of(move), x, y)
        self._undo = undo
        return move

    def rewind(self, plies: i64) -> None:
        """Take back moves until this many are left."""
        while len(self.moves) > plies:
            self.pop()

    def state(self) -> i64:
        if self.occurrences >= 3 and self.position.tournament:
            return DRAW
        return self.position.state()

    def allows(self, move: i64) -> bool:
        if self.state() != IN_PROGRESS:
            return False
        if self.position.tournament:
            return is_legal(self.position, move)
        return is_legal(self.position, in_hand_order(self.position, move))

    def legal_moves(self) -> list[int]:
        """The legal moves, in a fixed order. Of like pieces in hand, only the first is offered."""
        if self.state() != IN_PROGRESS:
            return []
        return all_moves(self.position)

    def moves_of(self, piece: i64) -> list[int]:
        """Every move that `allows` passes for one piece, whatever its number."""
        offered = piece_of(in_hand_order(self.position, piece << 10))
        moves = [
            int(piece << 10 | cell_of(move))
            for move in self.legal_moves()
            if piece_of(move) == offered
        ]
        return [move for move in moves if self.allows(move)]
