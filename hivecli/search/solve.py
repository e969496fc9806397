"""Every forced win in a position, with its length and its main line."""

from typing import NamedTuple

from hivecli.formats.notation import spell_line
from hivecli.rules.history import History
from hivecli.rules.moves import all_moves
from hivecli.rules.position import IN_PROGRESS
from hivecli.search.budget import Budget
from hivecli.search.prover import Search


class Win(NamedTuple):
    plies: int
    move: int


def solve(history: History, plies: int, budget: Budget) -> list[list[str]]:
    """The main line of each winning first move, the quickest first. Raises OutOfBudget."""
    if history.state() != IN_PROGRESS:
        return []
    search = Search(history.position, plies, budget)
    return [spell_line(history.position, main_line(search, win)) for win in wins(search, plies)]


def _moves(search: Search) -> list[int]:
    return all_moves(search.position) if search.position.state() == IN_PROGRESS else []


def _length(search: Search, move: int, plies: int) -> int:
    """The fewest plies in which a move wins, given that it wins within `plies`."""
    return next((n for n in range(1, plies) if search.keeps_win(move, n)), plies)


def wins(search: Search, plies: int) -> list[Win]:
    """The first moves that win within `plies`, the quickest first."""
    winning = [move for move in _moves(search) if search.keeps_win(move, plies)]
    return sorted(Win(_length(search, move, plies), move) for move in winning)


def only_win(search: Search, fewest: int, most: int) -> Win | None:
    """The shortest win, if its length is in a range and just one first move achieves it."""
    moves = _moves(search)
    found: list[Win] = []
    # Shallow passes settle the positions with a quick win cheaply. An even depth costs about as
    # much as the odd one after it, so it gets no pass of its own.
    for plies in sorted({*range(1, most, 2), most}):
        for move in moves:
            if search.keeps_win(move, plies):
                found.append(Win(_length(search, move, plies), move))
                if found[-1].plies < fewest:
                    return None
        if found:
            best = min(found)
            return best if sum(win.plies == best.plies for win in found) == 1 else None
    return None


def main_line(search: Search, win: Win) -> list[int]:
    """The win against the most stubborn defence."""
    position = search.position
    played = [(win.move, position.push(win.move))]
    for left in range(win.plies - 1, 0, -1):
        moves = _moves(search)
        if position.side == search.attacker:
            move = next(move for move in moves if search.keeps_win(move, left))
        elif left > 1:
            move = search.escape(left - 1)
        else:
            move = moves[0]
        played.append((move, position.push(move)))
    for move, undo in reversed(played):
        position.pop(move, undo)
    return [move for move, _ in played]
