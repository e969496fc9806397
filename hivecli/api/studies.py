"""What needs a search: mining, annotating, solving in full, and making a book."""

from collections.abc import Iterable, Iterator

from hivecli.analysis import marks
from hivecli.analysis.marks import Analysis
from hivecli.api.remarks import warn
from hivecli.diagnostics.findings import HiveError
from hivecli.game.model import arguments
from hivecli.game.model.board import Board
from hivecli.game.model.tree import Game
from hivecli.jobs.annotate import Annotate, annotate_one
from hivecli.jobs.book import Book
from hivecli.jobs.book import book as make_book
from hivecli.jobs.mine import Mine
from hivecli.jobs.mine import mine as mine_games
from hivecli.jobs.run import Run
from hivecli.jobs.solve import Solve, solve_one
from hivecli.jobs.verify import Verify
from hivecli.puzzles.mine import DEFAULT_NODES
from hivecli.puzzles.proof import Proof
from hivecli.puzzles.solution_tree import SolutionTree
from hivecli.render import book as pages
from hivecli.search.budget import DEFAULT_SECONDS


def mine(
    games: Game | Iterable[Game],
    plies: int | tuple[int, int] = 3,
    *,
    defend: bool = False,
    last: int | None = None,
    best: int | None = None,
    time_limit: float = 0,
    node_limit: int = DEFAULT_NODES,
) -> Iterator[Game]:
    """Puzzles, as `hive mine` finds them. Warns at the end if positions were left undecided."""
    lengths = plies if isinstance(plies, tuple) else (plies, plies)
    wanted = Mine(lengths, bool(defend), last, arguments.budget(time_limit, node_limit), best)
    run = Run.of(games)
    for _, puzzles in mine_games(run, wanted):
        yield from puzzles
    warn(run)


def annotate(
    game: Game,
    plies: int = marks.DEFAULT_PLIES,
    *,
    time_limit: float = 0,
    node_limit: int = marks.DEFAULT_NODES,
) -> Analysis | Proof:
    """Edit a game as `hive annotate` does. Gives a game's Analysis, or a puzzle's Proof."""
    return annotate_one(game, Annotate(plies, arguments.budget(time_limit, node_limit)))


def solution_tree(
    board: Board, plies: int, *, time_limit: float = DEFAULT_SECONDS, node_limit: int = 0
) -> SolutionTree:
    """What `hive solve --tree` shows. Raises OutOfBudget at a limit."""
    wanted = Solve(plies, tree=True, budget=arguments.budget(time_limit, node_limit))
    tree = solve_one(board.game(), wanted).tree
    assert tree is not None
    return tree


def book(
    games: Iterable[Game],
    *,
    title: str = pages.DEFAULT_TITLE,
    allow: Iterable[str] = (),
    duals: bool = False,
    time_limit: float = DEFAULT_SECONDS,
    node_limit: int = 0,
) -> str:
    """The page of `hive book`. Warns of each game that is left out."""
    check = Verify(tuple(allow), bool(duals), arguments.budget(time_limit, node_limit))
    run = Run.of(map(Game.copy, games))
    page, puzzles = make_book(run, Book(title, check))
    warn(run)
    if not puzzles:
        raise HiveError("there is no proved puzzle to make a book of")
    return page
