"""Says which moves are legal: placements, throws, and who may move at all."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from hivecli.rules.bugs import ant_reaches, high_gates, own_moves, step
from hivecli.rules.grid import (
    COUNT,
    FULL_RING,
    WRAP,
    direction_to,
    distance,
    first_neighbour,
    neighbour,
    size,
)
from hivecli.rules.pieces import (
    ANT,
    BUG,
    MOSQUITO_SLOT,
    NO_PIECE,
    PILLBUG_SLOT,
    first_of_each_bug,
    lowest,
)
from hivecli.rules.position import FILLED, PASS, WHITE_RING, Position, cell_of, make_move, piece_of

# Room for the moves of any position: a hive has at most 60 empty neighbours and 28 tops.
MAX_MOVES: Final = 2048
_PILLBUGS: Final = 1 << PILLBUG_SLOT | 1 << (16 + PILLBUG_SLOT)
_BUFFER: Final = vec[i64]([0 for _ in range(MAX_MOVES)])


def move_buffer() -> vec[i64]:
    return _BUFFER[:]


def queen_is_due(position: Position) -> bool:
    return not position.queen_is_placed() and position.placed_by_side() >= 3


def queen_is_too_early(position: Position) -> bool:
    return position.tournament and position.placed_by_side() == 0


def placeable(position: Position) -> i64:
    """The slots that the side to move is offered from its hand: the first of each bug."""
    if queen_is_due(position):
        return 1
    slots = first_of_each_bug(position.hand >> (position.side << 4) & 0xFFFF)
    return slots & ~1 if queen_is_too_early(position) else slots


def can_place_at(position: Position, cell: i64) -> bool:
    if not position.placed:
        return cell == 0
    near = position.near[cell]
    if near & FILLED or not near & FULL_RING:
        return False
    return (
        near >> WHITE_RING >> 6 * (position.side ^ 1) & FULL_RING == 0
        or not position.placed_by_side()
    )


def placement_cells(position: Position, out: vec[i64], n: i64) -> i64:
    """Append the cells where the side to move may place a piece."""
    shift = position.side << 4
    if not position.placed >> shift & 0xFFFF:
        return _opening_cells(position, out, n)
    near = position.near
    barred = FILLED | FULL_RING << WHITE_RING << 6 * (position.side ^ 1)
    pieces = position.uncovered & 0xFFFF << shift
    while pieces:
        cell = position.cell[lowest(pieces)]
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


def _opening_cells(position: Position, out: vec[i64], n: i64) -> i64:
    if not position.placed:
        out[n] = 0
        return n + 1
    first = position.cell[lowest(position.placed)]
    for direction in range(i64(6)):
        out[n + direction] = neighbour(first, direction)
    return n + 6


def placements(position: Position, out: vec[i64], n: i64) -> i64:
    slots = placeable(position)
    if not slots:
        return n
    cells = placement_cells(position, position.scratch, 0)
    while slots:
        base = make_move(position.side << 4 | lowest(slots), 0)
        slots &= slots - 1
        for index in range(cells):
            out[n + index] = base | position.scratch[index]
        n += cells
    return n


def pieces_that_throw(position: Position) -> i64:
    """The side to move's uncovered pillbug, and its mosquito if that has the pillbug's power."""
    pillbugs = position.uncovered & _PILLBUGS
    if not pillbugs:
        return 0
    shift = position.side << 4
    found = position.uncovered & 1 << (shift + PILLBUG_SLOT)
    mosquito = shift + MOSQUITO_SLOT
    cell = position.cell[mosquito]
    if position.uncovered >> mosquito & 1 and position.height[cell] == 1:
        while pillbugs:
            if distance(position.cell[lowest(pillbugs)], cell) == 1:
                found |= 1 << mosquito
            pillbugs &= pillbugs - 1
    return found


def _awake(position: Position, pieces: i64) -> i64:
    return pieces if position.last == NO_PIECE else pieces & ~(1 << position.last)


def within_grasp(position: Position, thrower: i64) -> i64:
    """The neighbours that a thrower can pull up onto itself, One Hive aside."""
    cell = position.cell[thrower]
    ring = position.ring(cell) & ~high_gates(position, cell, 1)
    pieces: i64 = 0
    while ring:
        other = first_neighbour(cell, ring)
        ring &= ring - 1
        if position.height[other] == 1:
            pieces |= 1 << position.top(other)
    return pieces


def throwers(position: Position) -> i64:
    return _awake(position, pieces_that_throw(position))


def movers(position: Position, throwing: i64) -> i64:
    """The pieces that the side to move might move or throw, given `throwers(board)`."""
    if not position.queen_is_placed():
        return 0
    pieces = position.uncovered & 0xFFFF << (position.side << 4)
    while throwing:
        pieces |= within_grasp(position, lowest(throwing))
        throwing &= throwing - 1
    return _awake(position, pieces)


def piece_moves(position: Position, piece: i64, throwing: i64, out: vec[i64], n: i64) -> i64:
    """Append the moves of one of the `movers`, by itself or thrown."""
    if position.pinned(piece):
        return n
    start = position.cell[piece]
    position.stamp += 1
    position.seen[start] = position.stamp
    if piece >> 4 == position.side:
        n = own_moves(position, piece, out, n)
    while throwing:
        thrower = lowest(throwing)
        throwing &= throwing - 1
        cell = position.cell[thrower]
        if distance(cell, start) == 1 and within_grasp(position, thrower) >> piece & 1:
            barred = position.ring(cell) | high_gates(position, cell, 1)
            n = step(position, make_move(piece, 0), cell, FULL_RING & ~barred, out, n)
    return n


def can_throw(position: Position, thrower: i64, move: i64) -> bool:
    """Whether a legal move can be made as a throw by this piece."""
    piece, cell = piece_of(move), position.cell[thrower]
    if not throwers(position) >> thrower & 1 or not within_grasp(position, thrower) >> piece & 1:
        return False
    direction = direction_to(cell, cell_of(move))
    barred = position.ring(cell) | high_gates(position, cell, 1)
    return direction >= 0 and not barred >> direction & 1


def generate(position: Position, out: vec[i64]) -> i64:
    """Fill a buffer with the legal moves of an unfinished game, and return how many there are."""
    n = placements(position, out, 0)
    throwing = throwers(position)
    pieces = movers(position, throwing)
    while pieces:
        n = piece_moves(position, lowest(pieces), throwing, out, n)
        pieces &= pieces - 1
    if n:
        return n
    out[0] = PASS
    return 1


def all_moves(position: Position) -> list[int]:
    """The legal moves, sorted, for interpreted callers: a vec that they pass `generate` leaks."""
    out = move_buffer()
    return sorted([int(out[index]) for index in range(generate(position, out))])


def _count_movements(position: Position) -> i64:
    count: i64 = 0
    if position.queen_is_placed():
        throwing = throwers(position)
        pieces = movers(position, throwing)
        while pieces:
            count += piece_moves(position, lowest(pieces), throwing, position.scratch, 0)
            pieces &= pieces - 1
    return count


def count_moves(position: Position) -> i64:
    """How many moves the side has, passing aside."""
    count = _count_movements(position)
    slots = placeable(position)
    return count + size(slots) * placement_cells(position, position.scratch, 0) if slots else count


def must_pass(position: Position) -> bool:
    if placeable(position) and placement_cells(position, position.scratch, 0):
        return False
    throwing = throwers(position)
    pieces = movers(position, throwing)
    while pieces and not piece_moves(position, lowest(pieces), throwing, position.scratch, 0):
        pieces &= pieces - 1
    return not pieces


def reaches(position: Position, piece: i64, throwing: i64, cell: i64) -> bool:
    """Whether one of the `movers` can get to a cell."""
    start = position.cell[piece]
    may_be_thrown = throwing != 0 and distance(start, cell) <= 2
    if BUG[piece] == ANT and piece >> 4 == position.side and not may_be_thrown:
        return not position.pinned(piece) and ant_reaches(position, start, cell)
    found = piece_moves(position, piece, throwing, position.scratch, 0)
    return found > 0 and position.seen[cell] == position.stamp and cell != start


def is_legal(position: Position, move: i64) -> bool:
    """Whether `generate` would list this move. Only the one piece's moves are worked out."""
    if move == PASS:
        return must_pass(position)
    piece = piece_of(move)
    if position.hand >> piece & 1:
        offered = piece >> 4 == position.side and placeable(position) >> (piece & 15) & 1 != 0
        return offered and can_place_at(position, cell_of(move))
    throwing = throwers(position)
    is_a_mover = movers(position, 0) >> piece & 1 or movers(position, throwing) >> piece & 1
    return is_a_mover != 0 and reaches(position, piece, throwing, cell_of(move))


def in_hand_order(position: Position, move: i64) -> i64:
    """The same move, made with the lowest-numbered like piece if it is a placement."""
    piece = piece_of(move)
    if move == PASS or not position.hand >> piece & 1:
        return move
    firsts = first_of_each_bug(position.hand >> (piece & 16) & 0xFFFF)
    while not firsts >> (piece & 15) & 1:
        piece -= 1
    return make_move(piece, cell_of(move))


def skipped_piece(hand: i64, move: i64) -> i64:
    """A like piece with a lower number that a placement leaves in hand, or NO_PIECE."""
    piece = piece_of(move)
    if move == PASS or not hand >> piece & 1:
        return NO_PIECE
    earlier = piece - 1
    while earlier >= 0 and BUG[earlier] == BUG[piece]:
        if hand >> earlier & 1:
            return earlier
        earlier -= 1
    return NO_PIECE


def is_own_move(position: Position, move: i64) -> bool:
    """Whether a legal move of a piece on the table needs no throw."""
    piece = piece_of(move)
    return piece >> 4 == position.side and reaches(position, piece, 0, cell_of(move))


def gaps_around_queen(position: Position, side: i64) -> i64:
    """Count the empty cells around a side's queen: all six, if it is still in hand."""
    cell = position.cell[side << 4]
    return 6 if cell < 0 else 6 - COUNT[position.ring(cell)]


def has_pillbug(position: Position) -> bool:
    return position.placed & _PILLBUGS != 0


def may_be_held_back(position: Position) -> bool:
    """Whether the last ply may take a move from the side to move. It is cheap, and errs to yes."""
    if position.last == NO_PIECE:
        return False
    if position.last >> 4 == position.side:
        return True
    throwing = pieces_that_throw(position)
    while throwing:
        if distance(position.cell[lowest(throwing)], position.cell[position.last]) == 1:
            return True
        throwing &= throwing - 1
    return False


def held_back(position: Position) -> i64:
    """The piece moved last, if its rest changes the legal moves, and so the position."""
    if not may_be_held_back(position):
        return NO_PIECE
    last = position.last
    resting = _count_movements(position)
    position.last = NO_PIECE
    free = _count_movements(position)
    position.last = last
    if free == resting:
        return NO_PIECE
    return last
