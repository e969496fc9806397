"""The answer to `hive solve` for one position."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from hivecli.formats.notation import spell, spell_line
from hivecli.game.model.tree import GameTree
from hivecli.puzzles.full_solution import add_line
from hivecli.puzzles.mine import puzzle_at
from hivecli.puzzles.solution_tree import SolutionTree, solution_tree
from hivecli.rules.history import History
from hivecli.rules.position import IN_PROGRESS
from hivecli.search.budget import Budget, OutOfBudget
from hivecli.search.prover import Search
from hivecli.search.solve import Spread, holds, legal_moves, main_line, one_by_one, wins


class Answer(NamedTuple):
    """The solution of a position: a line for each move that wins, quickest first, or that holds."""

    history: History
    plies: int
    defends: bool
    lines: list[list[int]]
    tree: SolutionTree | None
    # The moves that hold only by a draw by repetition or, if none wins, would win but for one.
    drawn: Sequence[int] = ()

    def spelled(self) -> list[list[str]]:
        return [spell_line(self.history.position, line) for line in self.lines]

    def as_dict(self) -> dict[str, Any]:
        firsts = [spell(self.history.position, line[0]) for line in self.lines]
        fields = {
            "plies": self.plies,
            "shortest": len(self.lines[0]) if self.lines and not self.defends else None,
            "winning_moves": [] if self.defends else firsts,
            "line": self.spelled()[0] if self.lines else [],
        }
        if self.defends:
            fields["holding_moves"] = firsts
        if self.history.occurrences >= 3 and self.history.state() == IN_PROGRESS:
            fields["may_claim_draw"] = True
        return fields | {"tree": self.tree.as_dict()} if self.tree else fields

    def as_puzzle(self, game: GameTree) -> GameTree:
        """Make a puzzle with the quickest wins, or every defence, as its solution. There must be
        one.
        """
        plies = self.plies if self.defends else len(self.lines[0])
        puzzle = puzzle_at(game, self.history, plies, [], self.defends)
        if game.goal and len(self.history.moves) == game.end.ply:
            puzzle.tags = game.tags
        for line in self.lines:
            if len(line) == len(self.lines[0]):
                add_line(puzzle.end, line)
        return puzzle


def solve(
    history: History,
    plies: int,
    budget: Budget,
    defends: bool,
    tree: bool,
    spread: Spread = one_by_one,
) -> Answer:
    """Find every move that wins, or that holds, within `plies`. Raises OutOfBudget."""
    if history.state() != IN_PROGRESS:
        return Answer(history, plies, defends, [], SolutionTree([], []) if tree else None)
    search = Search(history, plies, budget)
    if defends:
        moves = holds(search, plies, spread)
        drawn = _drawn(search, moves, plies + 1)
        return Answer(history, plies, True, [[move] for move in moves], None, drawn)
    lines = [main_line(search, win) for win in wins(search, plies, spread)]
    solution = solution_tree(search, plies) if tree else None
    search.attacker = history.position.side
    drawn = [] if lines else _drawn(search, legal_moves(search), plies)
    return Answer(history, plies, False, lines, solution, drawn)


def _drawn(search: Search, moves: list[int], plies: int) -> list[int]:
    """Those of the moves after which only repetition stops the win. None are given at the limit."""
    with suppress(OutOfBudget):
        return [move for move in moves if search.fails_by_repetition(move, plies)]
    return []
