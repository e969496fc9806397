"""Which moves are legal: placements, throws, and who may move at all."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from hivecli.rules.bugs import high_gates, own_moves, step, touched_bugs
from hivecli.rules.grid import FULL_RING, WRAP, distance, neighbour, size
from hivecli.rules.pieces import (
    MOSQUITO_SLOT,
    NO_PIECE,
    PILLBUG,
    PILLBUG_SLOT,
    first_of_each_bug,
    lowest,
)
from hivecli.rules.position import FILLED, PASS, WHITE_RING, Board, cell_of, make_move, piece_of

# Room for the moves of any position: a hive has at most 60 empty neighbours and 28 tops.
MAX_MOVES: Final = 2048
_PILLBUGS: Final = 1 << PILLBUG_SLOT | 1 << (16 + PILLBUG_SLOT)
_BUFFER: Final = vec[i64]([0 for _ in range(MAX_MOVES)])


def move_buffer() -> vec[i64]:
    return _BUFFER[:]


def queen_is_due(board: Board) -> bool:
    return not board.queen_is_placed() and board.placed_by_side() >= 3


def queen_is_too_early(board: Board) -> bool:
    return board.tournament and board.placed_by_side() == 0


def placeable(board: Board) -> i64:
    """The slots that the side to move is offered from its hand: the first of each bug."""
    if queen_is_due(board):
        return 1
    slots = first_of_each_bug(board.hand >> (board.side << 4) & 0xFFFF)
    return slots & ~1 if queen_is_too_early(board) else slots


def can_place_at(board: Board, cell: i64) -> bool:
    if not board.placed:
        return cell == 0
    near = board.near[cell]
    if near & FILLED or not near & FULL_RING:
        return False
    return near >> WHITE_RING >> 6 * (board.side ^ 1) & FULL_RING == 0 or not board.placed_by_side()


def placement_cells(board: Board, out: vec[i64], n: i64) -> i64:
    """Append the cells where the side to move may place a piece."""
    shift = board.side << 4
    if not board.placed >> shift & 0xFFFF:
        return _opening_cells(board, out, n)
    near = board.near
    barred = FILLED | FULL_RING << WHITE_RING << 6 * (board.side ^ 1)
    pieces = board.uncovered & 0xFFFF << shift
    while pieces:
        cell = board.cell[lowest(pieces)]
        pieces &= pieces - 1
        # A cell is listed once, by the first of its neighbours in the order of the directions.
        n = _keep(near, (cell - 1) & WRAP, barred, out, n)
        n = _keep(near, (cell + 32) & WRAP, barred | 1, out, n)
        n = _keep(near, (cell + 33) & WRAP, barred | 3, out, n)
        n = _keep(near, (cell + 1) & WRAP, barred | 7, out, n)
        n = _keep(near, (cell - 32) & WRAP, barred | 15, out, n)
        n = _keep(near, (cell - 33) & WRAP, barred | 31, out, n)
    return n


def _keep(near: vec[i64], cell: i64, barred: i64, out: vec[i64], n: i64) -> i64:
    out[n] = cell
    return n + i64(near[cell] & barred == 0)


def _opening_cells(board: Board, out: vec[i64], n: i64) -> i64:
    if not board.placed:
        out[n] = 0
        return n + 1
    first = board.cell[lowest(board.placed)]
    for direction in range(i64(6)):
        out[n + direction] = neighbour(first, direction)
    return n + 6


def placements(board: Board, out: vec[i64], n: i64) -> i64:
    slots = placeable(board)
    if not slots:
        return n
    cells = placement_cells(board, board.scratch, 0)
    while slots:
        base = make_move(board.side << 4 | lowest(slots), 0)
        slots &= slots - 1
        for index in range(cells):
            out[n + index] = base | board.scratch[index]
        n += cells
    return n


def pieces_that_throw(board: Board) -> i64:
    """The side to move's uncovered pillbug, and its mosquito if that has the pillbug's power."""
    if not board.uncovered & _PILLBUGS:
        return 0
    shift = board.side << 4
    found = board.uncovered & 1 << (shift + PILLBUG_SLOT)
    mosquito = shift + MOSQUITO_SLOT
    if board.uncovered >> mosquito & 1:
        cell = board.cell[mosquito]
        if board.height[cell] == 1 and touched_bugs(board, cell) >> PILLBUG & 1:
            found |= 1 << mosquito
    return found


def _awake(board: Board, pieces: i64) -> i64:
    return pieces if board.last == NO_PIECE else pieces & ~(1 << board.last)


def _within_grasp(board: Board, thrower: i64) -> i64:
    """The neighbours that a thrower can pull up onto itself, One Hive aside."""
    cell = board.cell[thrower]
    ring = board.ring(cell) & ~high_gates(board, cell, 1)
    pieces: i64 = 0
    while ring:
        other = neighbour(cell, lowest(ring))
        ring &= ring - 1
        if board.height[other] == 1:
            pieces |= 1 << board.top(other)
    return pieces


def throwers(board: Board) -> i64:
    return _awake(board, pieces_that_throw(board))


def movers(board: Board, throwing: i64) -> i64:
    """The pieces that the side to move might move or throw, given `throwers(board)`."""
    if not board.queen_is_placed():
        return 0
    pieces = board.uncovered & 0xFFFF << (board.side << 4)
    while throwing:
        pieces |= _within_grasp(board, lowest(throwing))
        throwing &= throwing - 1
    return _awake(board, pieces)


def piece_moves(board: Board, piece: i64, throwing: i64, out: vec[i64], n: i64) -> i64:
    """Append the moves of one of the `movers`, by itself or thrown."""
    if board.pinned(piece):
        return n
    start = board.cell[piece]
    board.stamp += 1
    board.seen[start] = board.stamp
    if piece >> 4 == board.side:
        n = own_moves(board, piece, out, n)
    while throwing:
        thrower = lowest(throwing)
        throwing &= throwing - 1
        cell = board.cell[thrower]
        if distance(cell, start) == 1 and _within_grasp(board, thrower) >> piece & 1:
            barred = board.ring(cell) | high_gates(board, cell, 1)
            n = step(board, make_move(piece, 0), cell, FULL_RING & ~barred, out, n)
    return n


def generate(board: Board, out: vec[i64]) -> i64:
    """Fill a buffer with the legal moves of an unfinished game, and return how many there are."""
    n = placements(board, out, 0)
    throwing = throwers(board)
    pieces = movers(board, throwing)
    while pieces:
        n = piece_moves(board, lowest(pieces), throwing, out, n)
        pieces &= pieces - 1
    if n:
        return n
    out[0] = PASS
    return 1


def all_moves(board: Board) -> list[int]:
    """`generate` in a fixed order, for interpreted callers: a vec that they pass in is leaked."""
    out = move_buffer()
    return sorted([int(out[index]) for index in range(generate(board, out))])


def _count_movements(board: Board) -> i64:
    count: i64 = 0
    if board.queen_is_placed():
        throwing = throwers(board)
        pieces = movers(board, throwing)
        while pieces:
            count += piece_moves(board, lowest(pieces), throwing, board.scratch, 0)
            pieces &= pieces - 1
    return count


def count_moves(board: Board) -> i64:
    """How many moves the side has, passing aside."""
    count = _count_movements(board)
    slots = placeable(board)
    return count + size(slots) * placement_cells(board, board.scratch, 0) if slots else count


def must_pass(board: Board) -> bool:
    return count_moves(board) == 0


def reaches(board: Board, piece: i64, throwing: i64, cell: i64) -> bool:
    """Whether one of the `movers` can get to a cell."""
    found = piece_moves(board, piece, throwing, board.scratch, 0)
    return found > 0 and board.seen[cell] == board.stamp and cell != board.cell[piece]


def is_legal(board: Board, move: i64) -> bool:
    """Whether `generate` would list this move. Only the one piece's moves are worked out."""
    if move == PASS:
        return must_pass(board)
    piece = piece_of(move)
    if board.hand >> piece & 1:
        offered = piece >> 4 == board.side and placeable(board) >> (piece & 15) & 1 != 0
        return offered and can_place_at(board, cell_of(move))
    throwing = throwers(board)
    return movers(board, throwing) >> piece & 1 != 0 and reaches(
        board, piece, throwing, cell_of(move)
    )


def in_hand_order(board: Board, move: i64) -> i64:
    """The same move, made with the lowest-numbered like piece if it is a placement."""
    piece = piece_of(move)
    if move == PASS or not board.hand >> piece & 1:
        return move
    firsts = first_of_each_bug(board.hand >> (piece & 16) & 0xFFFF)
    while not firsts >> (piece & 15) & 1:
        piece -= 1
    return make_move(piece, cell_of(move))


def may_be_held_back(board: Board) -> bool:
    """A cheap test that is true whenever the last ply takes a move from the side to move."""
    if board.last == NO_PIECE:
        return False
    if board.last >> 4 == board.side:
        return True
    throwing = pieces_that_throw(board)
    while throwing:
        if distance(board.cell[lowest(throwing)], board.cell[board.last]) == 1:
            return True
        throwing &= throwing - 1
    return False


def held_back(board: Board) -> i64:
    """The piece moved last, if its rest changes the legal moves, and so the position."""
    if not may_be_held_back(board):
        return NO_PIECE
    last = board.last
    resting = _count_movements(board)
    board.last = NO_PIECE
    free = _count_movements(board)
    board.last = last
    if free == resting:
        return NO_PIECE
    return last
