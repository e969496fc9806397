"""Finds every forced win, or every defence, in one position of each game."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

from hivecli.collection.spread import OnAllCores
from hivecli.diagnostics import limits
from hivecli.diagnostics.findings import OptionError, UndecidedError
from hivecli.game.model.arguments import within
from hivecli.game.model.tree import GameTree
from hivecli.jobs.positions import reaches
from hivecli.jobs.run import Product, Run
from hivecli.puzzles import answer
from hivecli.puzzles.answer import Answer
from hivecli.puzzles.verify import how_far
from hivecli.report.model import GameReport
from hivecli.search.budget import DEFAULT_SECONDS, Budget, OutOfBudget
from hivecli.search.solve import Spread, one_by_one


@dataclass(frozen=True)
class Solve:
    plies: int | None = None  # by default a puzzle's own goal
    ply: int | None = None
    defend: bool = False
    tree: bool = False
    budget: Budget = field(default_factory=lambda: Budget(DEFAULT_SECONDS))

    def __post_init__(self) -> None:
        if self.plies is not None:
            within("--plies", self.plies, 1, limits.PROOF_PLIES)
        if self.defend and self.tree:
            raise OptionError(_TREE_OF_A_DEFENCE)


_TREE_OF_A_DEFENCE = "--tree is for wins, not for defences"


def solve_one(game: GameTree, options: Solve, spread: Spread = one_by_one) -> Answer:
    """Find the wins or the defences in one position. Raises OutOfBudget at a limit."""
    plies = options.plies or game.goal
    if not plies:
        raise OptionError("give --plies: the record states no goal of its own")
    defends = _defends(game, options)
    if defends and options.tree:
        raise OptionError(_TREE_OF_A_DEFENCE)
    history = game.history_after(game.ply_number(options.ply))
    return answer.solve(history, plies, options.budget.renewed(), defends, options.tree, spread)


def _defends(game: GameTree, options: Solve) -> bool:
    return options.defend or (game.defends and options.ply is None)


def _solved(
    options: Solve, spread: Spread, then: Callable[[GameTree, Answer], Product], game: GameTree
) -> Product:
    try:
        return then(game, solve_one(game, options, spread))
    except OutOfBudget as limit:
        so_far = how_far(limit, _defends(game, options))
        reached = "; ".join(filter(None, [f"the search reached {limit}", so_far]))
        raise UndecidedError(f"it is undecided: {reached}") from None


def solve(
    run: Run, options: Solve, then: Callable[[GameTree, Answer], Product]
) -> Iterator[tuple[GameReport, Product]]:
    """Solve a position of each game, and yield what `then` makes of the answer.

    An answer itself cannot be sent from one process to another.
    """
    work = partial(_solved, options, OnAllCores(run.source.jobs), then)
    return run.each(work, partial(reaches, options.ply))
