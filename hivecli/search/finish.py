"""Finds a move that wins on the spot, without trying every move."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from hivecli.rules.grid import COUNT, FULL_RING, distance, neighbour
from hivecli.rules.moves import can_place_at, movers, piece_moves, placeable, reaches, throwers
from hivecli.rules.pieces import BUG, lowest
from hivecli.rules.position import WHITE_WINS, Board, make_move

NO_MOVE: Final = -1
# How far each bug can get by itself. A thrown piece goes two steps at most.
_RANGE: Final = vec[i64]([1, 3, 1, 99, 99, 99, 3, 1])


def winning_state(side: i64) -> i64:
    return WHITE_WINS >> side


def _wins(board: Board, move: i64) -> bool:
    goal = winning_state(board.side)
    undo = board.push(move)
    won = board.state() == goal
    board.pop(move, undo)
    return won


def finishing_move(board: Board, spare: vec[i64]) -> i64:
    """A legal move that surrounds the other queen and not the mover's, or NO_MOVE.

    A ply fills one cell. So either the queen has one empty neighbour and the ply fills it, or the
    ply throws the queen itself into a cell that is already enclosed, which is a hole.
    """
    queen = (board.side ^ 1) << 4
    cell = board.cell[queen]
    if cell < 0:
        return NO_MOVE
    ring = board.ring(cell)
    if COUNT[ring] == 5:
        move = _fill(board, cell, neighbour(cell, lowest(FULL_RING ^ ring)))
        if move != NO_MOVE:
            return move
    if board.holes:
        throwing = throwers(board)
        if throwing and movers(board, throwing) >> queen & 1:
            for index in range(piece_moves(board, queen, throwing, spare, 0)):
                if _wins(board, spare[index]):
                    return spare[index]
    return NO_MOVE


def _fill(board: Board, queen_cell: i64, gap: i64) -> i64:
    if can_place_at(board, gap):
        slots = placeable(board)
        while slots:
            move = make_move(board.side << 4 | lowest(slots), gap)
            slots &= slots - 1
            if _wins(board, move):
                return move
    throwing = throwers(board)
    pieces = movers(board, throwing)
    while pieces:
        piece = lowest(pieces)
        pieces &= pieces - 1
        cell = board.cell[piece]
        away = distance(cell, gap)
        if away > _RANGE[BUG[piece]] and (away > 2 or not throwing):
            continue
        # A neighbour that leaves opens a new gap, unless it steps off a stack.
        if board.height[cell] == 1 and distance(cell, queen_cell) == 1:
            continue
        if reaches(board, piece, throwing, gap) and _wins(board, make_move(piece, gap)):
            return make_move(piece, gap)
    return NO_MOVE
