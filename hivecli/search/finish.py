"""Finds a move that wins on the spot, without trying every move."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from hivecli.rules.grid import (
    COUNT,
    FULL_RING,
    distance,
    first_neighbour,
    in_line,
    slides,
)
from hivecli.rules.moves import (
    can_place_at,
    gaps_around_queen,
    movers,
    piece_moves,
    placeable,
    reaches,
    throwers,
)
from hivecli.rules.pieces import ANT, BUG, GRASSHOPPER, SPIDER, lowest
from hivecli.rules.position import WHITE_WINS, Position, cell_of, make_move, piece_of
from hivecli.search.pockets import possible_throwers

NO_MOVE: Final = -1
# How far each bug can get by itself. A thrown piece goes two steps at most.
_RANGE: Final = vec[i64]([1, 3, 1, 99, 99, 99, 3, 1])


def winning_state(side: i64) -> i64:
    return WHITE_WINS >> side


def could_reach(position: Position, piece: i64, throwing: i64, cell: i64, slack: i64) -> bool:
    """False if a piece is too far away to end within `slack` steps of a cell."""
    away = distance(position.cell[piece], cell) - slack
    return away <= _RANGE[BUG[piece]] or (away <= 2 and throwing != 0)


def _wins(position: Position, move: i64) -> bool:
    goal = winning_state(position.side)
    undo = position.push(move)
    won = position.state() == goal
    position.pop(move, undo)
    return won


def finishing_move(position: Position, spare: vec[i64]) -> i64:
    """A legal move that surrounds the other queen and not the mover's, or NO_MOVE.

    A ply fills one cell. So either the queen has one empty neighbour and the ply fills it, or the
    ply throws the queen itself into a cell that is already enclosed, which is a hole.
    """
    queen = (position.side ^ 1) << 4
    cell = position.cell[queen]
    if cell < 0:
        return NO_MOVE
    if COUNT[position.ring(cell)] == 5:
        move = _fill(position, cell, last_gap(position, cell))
        if move != NO_MOVE:
            return move
    if position.holes:
        throwing = throwers(position)
        if throwing and movers(position, throwing) >> queen & 1:
            for index in range(piece_moves(position, queen, throwing, spare, 0)):
                if _wins(position, spare[index]):
                    return spare[index]
    return NO_MOVE


def gaps_after(position: Position, move: i64, side: i64) -> i64:
    """Count the empty cells around a side's queen after a move, without making it."""
    queen = position.cell[side << 4]
    piece, target = piece_of(move), cell_of(move)
    if piece == side << 4:
        return 6 - COUNT[position.ring(target)] + i64(queen >= 0 and distance(target, queen) == 1)
    if queen < 0:
        return 6
    gaps = 6 - COUNT[position.ring(queen)]
    if distance(target, queen) == 1 and position.height[target] == 0:
        gaps -= 1
    origin = position.cell[piece]
    if origin >= 0 and distance(origin, queen) == 1 and position.height[origin] == 1:
        gaps += 1
    return gaps


def leaves_no_finish(position: Position, move: i64) -> bool:
    """True if a legal move surely leaves the other side no `finishing_move`. It need not be made.

    The mover's queen keeps two gaps, and no thrower touches it. One that the move throws beside it
    rests, and so does a queen that moves.
    """
    side = position.side
    if gaps_after(position, move, side) < 2:
        return False
    queen = position.cell[side << 4]
    pieces = position.placed & possible_throwers(position, side ^ 1)
    while pieces and distance(position.cell[lowest(pieces)], queen) != 1:
        pieces &= pieces - 1
    return not pieces or piece_of(move) == side << 4


def last_gap(position: Position, queen: i64) -> i64:
    return first_neighbour(queen, FULL_RING ^ position.ring(queen))


def _is_shut_out(position: Position, piece: i64, gap: i64) -> bool:
    """Whether a cheap test shows that a piece cannot get to a cell by itself."""
    bug, cell = BUG[piece], position.cell[piece]
    if bug == GRASSHOPPER:
        return not in_line(cell, gap)
    # A slide can be undone, so a cell with no slide out has none in, unless the piece bars it.
    return (
        (bug == ANT or bug == SPIDER) and not slides(position.ring(gap)) and distance(cell, gap) > 1
    )


def _spares_own_queen(position: Position, move: i64) -> bool:
    """Whether a move that surrounds the other queen leaves the mover's own a gap."""
    is_the_queen = piece_of(move) == position.side << 4
    if not is_the_queen and gaps_around_queen(position, position.side) > 1:
        return True
    return _wins(position, move)


def wins_in_the_gap(position: Position, move: i64, queen: i64, throwing: i64) -> bool:
    """Whether one of the `movers` can go to the last gap of the other queen, and wins by it."""
    piece, gap = piece_of(move), cell_of(move)
    cell = position.cell[piece]
    if not could_reach(position, piece, throwing, gap, 0):
        return False
    # The queen or a neighbour that leaves opens a new gap, unless it steps off a stack.
    if position.height[cell] == 1 and distance(cell, queen) <= 1:
        return False
    if (not throwing or distance(cell, gap) > 2) and _is_shut_out(position, piece, gap):
        return False
    return reaches(position, piece, throwing, gap) and _spares_own_queen(position, move)


def _fill(position: Position, queen: i64, gap: i64) -> i64:
    if can_place_at(position, gap):
        slots = placeable(position)
        while slots:
            move = make_move(position.side << 4 | lowest(slots), gap)
            slots &= slots - 1
            if _spares_own_queen(position, move):
                return move
    throwing = throwers(position)
    pieces = movers(position, throwing)
    while pieces:
        move = make_move(lowest(pieces), gap)
        pieces &= pieces - 1
        if wins_in_the_gap(position, move, queen, throwing):
            return move
    return NO_MOVE
