"""Counting move sequences, the standard check of a move generator."""

from librt.vecs import vec
from mypy_extensions import i64

from hivecli.rules.interrupt import check_signals
from hivecli.rules.moves import count_moves, generate, move_buffer
from hivecli.rules.position import IN_PROGRESS, Board


def perft(board: Board, depth: int) -> int:
    """The number of sequences of exactly `depth` legal plies. Repetition is ignored."""
    if depth <= 0:
        return 1
    return _count(board.copy(), depth, [move_buffer() for _ in range(depth + 1)])


def _count(board: Board, depth: i64, buffers: list[vec[i64]]) -> i64:
    if depth == 1:
        return _leaves(board)
    if board.state() != IN_PROGRESS:
        return 0
    if depth > 3:
        check_signals()
    moves = buffers[depth]
    total: i64 = 0
    for index in range(generate(board, moves)):
        move = moves[index]
        undo = board.push(move)
        total += _leaves(board) if depth == 2 else _count(board, depth - 1, buffers)
        board.pop(move, undo)
    return total


def _leaves(board: Board) -> i64:
    if board.state() != IN_PROGRESS:
        return 0
    return max(count_moves(board), i64(1))  # a pass is a ply too
