"""Counts move sequences, which is the standard check of a move generator."""

from librt.vecs import vec
from mypy_extensions import i64

from hivecli.rules.interrupt import check_signals
from hivecli.rules.moves import count_moves, generate, move_buffer
from hivecli.rules.position import IN_PROGRESS, Position


def perft(position: Position, depth: int) -> int:
    """The number of sequences of exactly `depth` legal plies. Repetition is ignored."""
    if depth <= 0:
        return 1
    return _count(position.copy(), depth, [move_buffer() for _ in range(depth + 1)])


def _count(position: Position, depth: i64, buffers: list[vec[i64]]) -> i64:
    if depth == 1:
        return _leaves(position)
    if position.state() != IN_PROGRESS:
        return 0
    if depth > 3:
        check_signals()
    moves = buffers[depth]
    total: i64 = 0
    for index in range(generate(position, moves)):
        move = moves[index]
        undo = position.push(move)
        total += _leaves(position) if depth == 2 else _count(position, depth - 1, buffers)
        position.pop(move, undo)
    return total


def _leaves(position: Position) -> i64:
    if position.state() != IN_PROGRESS:
        return 0
    return max(count_moves(position), i64(1))  # a pass is a ply too
