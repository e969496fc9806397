"""Makes a book of the puzzles that pass `verify`."""

from dataclasses import dataclass, field
from functools import partial

from hivecli.diagnostics.codes import ERROR
from hivecli.diagnostics.findings import Finding
from hivecli.game.model import arguments
from hivecli.game.model.tree import Game
from hivecli.jobs.run import Run
from hivecli.jobs.verify import Verify, proved
from hivecli.puzzles.book import exercise
from hivecli.puzzles.proof import UNDECIDED
from hivecli.render import book as pages
from hivecli.search.budget import Budget, OutOfBudget


@dataclass(frozen=True)
class Book:
    title: str = pages.DEFAULT_TITLE
    verify: Verify = field(default_factory=Verify)

    def __post_init__(self) -> None:
        arguments.text("title", self.title)


def _book_puzzle(budget: Budget, game: Game) -> pages.BookPuzzle | None:
    try:
        return pages.book_puzzle(game, exercise(game, budget.renewed()))
    except OutOfBudget as limit:
        message = f"the answers to all the moves of this puzzle reached {limit}"
        finding = Finding(ERROR, UNDECIDED, message, game.goal_span)
        game.findings.append(game.passage.locate(finding))
        return None


def book(run: Run, options: Book) -> tuple[str, int]:
    """The page, which is empty if no puzzle passes, and the number of puzzles in it."""
    games = proved(run, options.verify, partial(_book_puzzle, options.verify.budget))
    puzzles = []
    for report, puzzle in run.products(games):
        if puzzle:
            puzzles.append(puzzle)
        else:
            failures = [shown for shown in report.findings if shown.fails] or report.findings[-1:]
            why = f": {failures[0].finding.message}" if failures else ""
            run.listener.warn(f"{report.address} is left out{why}")
    return pages.book(puzzles, options.title) if puzzles else "", len(puzzles)
