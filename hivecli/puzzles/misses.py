"""The best reply to a solver's wrong move, and what that move leads to."""

from collections import Counter
from enum import StrEnum
from typing import NamedTuple

from hivecli.puzzles.solution_tree import after
from hivecli.puzzles.wins import refutation
from hivecli.rules.position import DRAW, IN_PROGRESS, Position
from hivecli.search.budget import Budget, OutOfBudget
from hivecli.search.prover import Search
from hivecli.search.solve import Win, best_defence, legal_moves, length, main_line

_CHEAP_PLIES = 3  # within which a win, for either side, is always found
# A slower win lies deeper than the puzzle's own proof, so the search for one is limited. The limits
# are in nodes, so that the same puzzles always give the same book.
_SLOWER_PLIES = 2
_NODES_A_MOVE = 30_000
_NODES_A_DEPTH = 200_000  # in one puzzle


class Outcome(StrEnum):
    RIGHT = "right"
    LOSS = "loss"
    DRAW = "draw"
    SLOWER = "slower"
    NO_WIN = "no-win"


class Sequel(NamedTuple):
    """`replies` end the game in a loss or a draw, and are otherwise the best defence.

    `plies` is the length of the win that follows: the solver's, or in a loss the other side's. With
    `NO_WIN` it is the plies within which the solver is proved to have none.
    """

    outcome: Outcome
    plies: int
    replies: list[int]


class Refuter:
    """For the positions of one puzzle."""

    def __init__(self, start: Position, goal: int) -> None:
        self._search = Search(start, goal + _SLOWER_PLIES, Budget())
        self._nodes_by_depth: Counter[int] = Counter()

    def sequel(self, position: Position, move: int, plies: int) -> Sequel:
        """Of a move that does not win within `plies`."""
        self._search.restart(position, Budget())
        with after(self._search, move):
            ending = self._ending()
        if ending:
            return ending
        most = plies + _SLOWER_PLIES
        if most <= _CHEAP_PLIES:
            return self._within(position, move, most, Budget())
        if self._nodes_by_depth[most] < _NODES_A_DEPTH:
            try:
                return self._within(position, move, most, Budget(nodes=_NODES_A_MOVE))
            except OutOfBudget:
                pass
            finally:
                self._nodes_by_depth[most] += self._search.nodes
        return self._within(position, move, plies, Budget())

    def _ending(self) -> Sequel | None:
        """A win for the side to move, or else a draw on the spot."""
        search = self._search
        if (state := search.position.state()) != IN_PROGRESS:
            return Sequel(Outcome.DRAW if state == DRAW else Outcome.LOSS, 0, [])
        replies = legal_moves(search)
        for plies in range(1, _CHEAP_PLIES + 1):
            if search.has_win(plies):
                reply = next(reply for reply in replies if search.keeps_win(reply, plies))
                return Sequel(Outcome.LOSS, plies, main_line(search, Win(plies, reply)))
        for reply in replies:
            with after(search, reply):
                is_drawn = search.position.state() == DRAW
            if is_drawn:
                return Sequel(Outcome.DRAW, 1, [reply])
        return None

    def _within(self, position: Position, move: int, plies: int, budget: Budget) -> Sequel:
        search = self._search
        search.restart(position, budget)
        if search.keeps_win(move, plies):
            slower = length(search, move, plies)
            with after(search, move):
                return Sequel(Outcome.SLOWER, slower, [best_defence(search, slower - 1).move])
        with after(search, move):
            return Sequel(Outcome.NO_WIN, plies, [refutation(search, plies - 1)])
