"""Answers questions about a position: which moves win, which hold, and how play then goes."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from hivecli.rules.moves import all_moves
from hivecli.rules.position import IN_PROGRESS
from hivecli.search.budget import OutOfBudget
from hivecli.search.prover import Search

# Says of each move whether it keeps the attacker's win within some plies, perhaps on many cores.
Spread = Callable[[Search, list[int], int], Iterable[bool]]


class Win(NamedTuple):
    plies: int
    move: int


def one_by_one(search: Search, moves: list[int], plies: int) -> list[bool]:
    return [search.keeps_win(move, plies) for move in moves]


def legal_moves(search: Search) -> list[int]:
    return all_moves(search.position) if search.state() == IN_PROGRESS else []


def _depths(plies: int) -> list[int]:
    """The depths to search in turn: odd ones, as an even one costs nearly as much as the next."""
    return sorted({*range(1, plies, 2), plies})


def length(search: Search, move: int, plies: int) -> int:
    """The fewest plies in which a move wins, given that it wins within `plies`."""
    return next((n for n in range(1, plies) if search.keeps_win(move, n)), plies)


def wins(search: Search, plies: int, spread: Spread = one_by_one) -> list[Win]:
    """The first moves that win within `plies`, the quickest first."""
    search.attacker = search.position.side
    moves = legal_moves(search)
    found: list[Win] = []
    done = 0
    try:
        for depth in _depths(plies):
            won = [
                move for move, wins in zip(moves, spread(search, moves, depth), strict=True) if wins
            ]
            found += [Win(length(search, move, depth), move) for move in won]
            moves, done = [move for move in moves if move not in won], depth
    except OutOfBudget as limit:
        limit.plies, limit.found = done, bool(found)
        raise
    return sorted(found)


def holds(search: Search, plies: int, spread: Spread = one_by_one) -> list[int]:
    """The moves that do not lose on the spot, and leave the other side no win within `plies`."""
    search.attacker = search.position.side ^ 1
    moves = legal_moves(search)
    done = 0
    try:
        for depth in _depths(plies):
            lost = spread(search, moves, depth + 1)
            moves = [move for move, loses in zip(moves, lost, strict=True) if not loses]
            done = depth
    except OutOfBudget as limit:
        limit.plies, limit.found = done, bool(moves)
        raise
    return moves


def first_holds(search: Search, plies: int, most: int) -> list[int]:
    """The first moves that hold, up to `most` of them."""
    search.attacker = search.position.side ^ 1
    found = []
    for move in legal_moves(search):
        if not search.keeps_win(move, plies + 1):
            found.append(move)
            if len(found) == most:
                break
    return found


def shortest_win(search: Search, most: int) -> int:
    """The fewest plies in which the side to move can force a win, or 0 if not within `most`."""
    depth = next((depth for depth in _depths(most) if search.has_win(depth)), 0)
    return depth - 1 if depth > 1 and search.has_win(depth - 1) else depth


def only_win(search: Search, plies: int) -> Win | None:
    """The first move of a win that the side to move has, unless there is a second."""
    winning = (move for move in legal_moves(search) if search.keeps_win(move, plies))
    move = next(winning)
    return Win(plies, move) if next(winning, None) is None else None


def only_defence(search: Search, fewest: int, most: int) -> Win | None:
    """The one move of several that holds, at the least depth at which no other does."""
    for depth in range(1, most + 1, 2):
        found = first_holds(search, depth, 2)
        if len(found) < 2:
            is_a_puzzle = found and depth >= fewest and len(legal_moves(search)) > 1
            return Win(depth, found[0]) if is_a_puzzle else None
    return None


def best_defence(search: Search, plies: int) -> Win:
    """The first of the moves that lose most slowly, given that all lose within `plies`."""
    moves = search.defences_in_order()
    for depth in range(plies - 1, 0, -1):
        for move in moves:
            if not search.keeps_win(move, depth):
                return Win(depth + 1, move)
    return Win(1, moves[0])


def quickest_win(search: Search, plies: int, preferred: Sequence[int] = ()) -> list[int]:
    """The main line of the shortest win, given one within `plies`. Preferred moves win a tie."""
    depth = shortest_win(search, plies)
    moves = [*preferred, *legal_moves(search)]
    return main_line(search, Win(depth, next(m for m in moves if search.keeps_win(m, depth))))


def main_line(search: Search, win: Win) -> list[int]:
    """The win against the most stubborn defence. It does not depend on what was searched before."""
    position = search.position
    search.attacker = position.side
    line = [win.move]
    search.push(win.move)
    for left in range(win.plies - 1, 0, -1):
        if position.side == search.attacker:
            move = next(move for move in legal_moves(search) if search.keeps_win(move, left))
        else:
            move = best_defence(search, left).move
        line.append(move)
        search.push(move)
    for _ in line:
        search.pop()
    return line
