"""Makes a book of the puzzles that pass `verify`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from hivecli.collection.selection import Selection
from hivecli.diagnostics.codes import ERROR, NOTICE
from hivecli.diagnostics.findings import Finding
from hivecli.formats.notation import spell_line
from hivecli.game.model import arguments
from hivecli.game.model.tree import GameTree
from hivecli.game.model.undecoded import require_decoded
from hivecli.jobs.run import Outcome, Run
from hivecli.jobs.verify import Verify, proved
from hivecli.puzzles.exercise import exercise
from hivecli.puzzles.overlaps import Footprint, footprint, overlaps
from hivecli.puzzles.proof import UNDECIDED
from hivecli.render import puzzle_page as pages
from hivecli.report.model import GameReport, Reporter, Shown
from hivecli.search.budget import Budget, OutOfBudget


@dataclass(frozen=True)
class Book:
    title: str = pages.DEFAULT_TITLE
    verify: Verify = field(default_factory=Verify)

    def __post_init__(self) -> None:
        arguments.text("title", self.title)


class _ReadyPuzzle(NamedTuple):
    puzzle: pages.BookPuzzle
    footprint: Footprint
    overlap: list[Shown]  # the notice to give, if it lies on another puzzle's solution
    order: tuple[Any, ...]  # for `--sort`, with the difficulty that the page shows


def _make(
    budget: Budget, reporter: Reporter, selection: Selection, game: GameTree
) -> _ReadyPuzzle | None:
    require_decoded(game)
    try:
        worked = exercise(game, budget.renewed())
    except OutOfBudget as limit:
        message = f"the answers to all the moves of this puzzle reached {limit}"
        finding = Finding(ERROR, UNDECIDED, message, game.origin.goal_span)
        game.findings.append(game.origin.passage.locate(finding))
        return None
    if worked.difficulty:
        game.tags["Difficulty"] = worked.difficulty
    notice = Finding(NOTICE, "overlap", "", game.origin.goal_span)
    notice.help.append("`hive mine --best N` takes one puzzle from each win")
    return _ReadyPuzzle(
        pages.book_puzzle(game, worked),
        footprint(game, spell_line(game.end.history().position, worked.line)),
        reporter.show(game, [game.origin.passage.locate(notice)]),
        selection.order_of(game),
    )


def _in_the_books_order(
    run: Run, games: Iterable[Outcome[_ReadyPuzzle | None]]
) -> Iterator[Outcome[_ReadyPuzzle | None]]:
    """Give each puzzle its place anew, since one with no `Difficulty` tag has been graded."""
    for game in games:
        if made := game.product:
            run.tag_names.add(["Difficulty"] if made.puzzle.facts["difficulty"] else [])
            game = game._replace(choice=game.choice._replace(order=made.order))
        yield game


def book(run: Run, options: Book) -> tuple[str, int]:
    """Make the page, which is empty if no puzzle passes. Returns it and the number of puzzles."""
    make = partial(_make, options.verify.budget, run.reporter, run.selection)
    games = _in_the_books_order(run, proved(run, options.verify, make))
    taken = []
    for report, made in run.products(games):
        if made:
            taken.append((report, made))
        else:
            failures = [shown for shown in report.findings if shown.fails] or report.findings[-1:]
            why = f": {failures[0].finding.message}" if failures else ""
            run.listener.fail(f"{report.address} is left out{why}")
    _tell_overlaps(run, taken)
    puzzles = [made.puzzle for _, made in taken]
    return pages.book(puzzles, options.title) if puzzles else "", len(puzzles)


def _tell_overlaps(run: Run, taken: list[tuple[GameReport, _ReadyPuzzle]]) -> None:
    """Give a notice on each puzzle whose diagram is part of another's solution.

    Both puzzles stay in the book, since the notice gives their numbers in it.
    """
    for overlap in overlaps(made.footprint for _, made in taken):
        report, made = taken[overlap.puzzle]
        for shown in made.overlap:
            shown.finding.message = overlap.text()
            run.tally.add_finding(shown)
            run.listener.findings(report._replace(findings=[shown]))
