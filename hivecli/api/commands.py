"""The public functions: reading games, and the commands, each by the job that it runs."""

import io
import os
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from typing import IO, Any, Literal

from hivecli.analysis import marks
from hivecli.analysis.marks import Analysis
from hivecli.api.game import Board, Game
from hivecli.collection.entries import Entry, entries
from hivecli.collection.rows import DEFAULT_COLUMNS, POSITION_COLUMNS, Cell, PositionRow
from hivecli.collection.selection import Selection
from hivecli.collection.stream import Stream
from hivecli.diagnostics.codes import Rules, Side
from hivecli.diagnostics.findings import HiveError
from hivecli.formats.registry import RECORD_EXTENSIONS
from hivecli.game.model import arguments
from hivecli.game.model.compare import Comparison, Criteria
from hivecli.game.model.tree import GameTree
from hivecli.game.repair.changes import Fix, Fixed
from hivecli.io.kinds import MISSING
from hivecli.io.walk import Walk
from hivecli.jobs import surveys
from hivecli.jobs.annotate import Annotate, annotate_one
from hivecli.jobs.book import Book
from hivecli.jobs.book import book as make_book
from hivecli.jobs.diff import diff_collections as match_collections
from hivecli.jobs.diff import diff_games
from hivecli.jobs.fix import Repairs, fix_string
from hivecli.jobs.fix import fix as fix_games
from hivecli.jobs.mine import Mine
from hivecli.jobs.mine import mine as mine_games
from hivecli.jobs.options import Input
from hivecli.jobs.print import Print
from hivecli.jobs.print import publish as publish_games
from hivecli.jobs.run import Listener, Run
from hivecli.jobs.solve import Solve, solve_one
from hivecli.jobs.verify import Verify
from hivecli.puzzles.mine import DEFAULT_NODES
from hivecli.puzzles.proof import Proof
from hivecli.puzzles.solution_tree import SolutionTree
from hivecli.render import puzzle_page as pages
from hivecli.report.differences import collections_dict
from hivecli.search.budget import DEFAULT_SECONDS


def _games(found: Iterable[Entry], tournament: bool) -> Iterator[Game]:
    for entry in found:
        if entry.problem and entry.problem[0] == MISSING:
            raise FileNotFoundError(f"{entry.source}: {entry.problem[1]}")
        yield Game._of(entry.check(tournament))


def read(
    path: str | os.PathLike[str] | IO[str] | IO[bytes],
    *,
    format: str | None = None,
    rules: Rules = "standard",
    encoding: str | None = None,
) -> Iterator[Game]:
    """The games in a file, a folder, an archive or an open file, one at a time.

    A broken game or an unreadable file is a Game with findings, and does not end the reading.
    """
    if encoding is not None:
        "".encode(encoding)  # raises LookupError now, not in mid-stream
    format, tournament = format and arguments.read_format(format), arguments.is_tournament(rules)
    file: Any = path
    if hasattr(file, "read"):
        return _games(entries(Walk(RECORD_EXTENSIONS, encoding).opened(file), format), tournament)
    return _games(Stream([os.fsdecode(file)], format, encoding).entries(), tournament)


def parse(text: str, *, format: str | None = None, rules: Rules = "standard") -> list[Game]:
    """The games in a string.

    >>> [game.moves for game in parse("1. wS1 bG1 -wS1")]
    [['wS1', 'bG1 -wS1']]
    """
    file = io.StringIO(arguments.text("text", text), newline="")
    return list(read(file, format=format, rules=rules))


def _trees(games: Game | Iterable[Game]) -> Iterator[GameTree]:
    for game in [games] if isinstance(games, Game) else games:
        if not isinstance(game, Game):
            raise TypeError(f"expected games, as hivecli.read gives them, but found {game!r}")
        yield game._tree


def _warn(run: Run) -> None:
    """Issue a run's warnings. From a public function, they point at the caller's line."""
    for message in run.listener.warnings:
        warnings.warn(message, stacklevel=3)


Words = str | Sequence[str]


def _words(value: Words) -> tuple[str, ...]:
    return (value,) if isinstance(value, str) else tuple(value)


def select(
    games: Iterable[Game],
    *,
    player: Words = (),
    colour: Side | None = None,
    white: str | None = None,
    black: str | None = None,
    result: Words = (),
    game_type: Words = (),
    since: date | str | None = None,
    until: date | str | None = None,
    min_plies: int = 0,
    max_plies: int | None = None,
    opening: str | None = None,
    position: str | None = None,
    tags: Mapping[str, str | None] | None = None,
    without_tags: Mapping[str, str | None] | None = None,
    goal: int | str | None = None,
    unique: bool = False,
    unique_by: Words = (),
    keep: Literal["first", "fullest"] | None = None,
    sort: Words = (),
    reverse: bool = False,
) -> Iterator[Game]:
    """The valid games that pass every filter given. Each is the command line's of the same name."""
    selection = Selection(
        players=_words(player),
        colour=colour,
        white=white,
        black=black,
        results=_words(result),
        game_types=_words(game_type),
        since=since,
        until=until,
        min_plies=min_plies,
        max_plies=max_plies,
        opening=opening,
        position=position,
        tags=_tags(tags),
        without_tags=_tags(without_tags),
        goal=goal,
        unique=unique,
        unique_by=_words(unique_by),
        keep=keep,
        sort=_words(sort),
        reverse=bool(reverse and sort),
    )
    return _warning_at_the_end(Run.of(_trees(games), selection))


def _warning_at_the_end(run: Run) -> Iterator[Game]:
    yield from map(Game._of, surveys.select(run))
    _warn(run)


def _tags(tags: Mapping[str, str | None] | None) -> tuple[tuple[str, str], ...]:
    """Tag filters as the command line has them. None stands for any value."""
    return tuple((name, "*" if value is None else value) for name, value in (tags or {}).items())


def rows(
    games: Iterable[Game], columns: Sequence[str] = DEFAULT_COLUMNS
) -> Iterator[dict[str, Cell]]:
    """A row for each game, as `hive list --format json` prints it."""
    return surveys.rows(Run.of(_trees(games)), surveys.Columns.named(_words(columns)))


def position_rows(
    games: Iterable[Game], columns: Sequence[str] = POSITION_COLUMNS, *, unique: bool = False
) -> Iterator[PositionRow]:
    """A row for each position, as `hive list --positions --format json` prints it."""
    wanted = surveys.Columns.named(_words(columns))
    return surveys.positions(Run.of(_trees(games), Selection(unique=unique)), wanted)


def statistics(
    games: Iterable[Game],
    *,
    opening_plies: int = 4,
    top: int | None = 10,
    player: str | None = None,
) -> dict[str, Any]:
    """The figures of a collection, as `hive stats --format json` prints them."""
    run = Run.of(_trees(games), Selection(players=_words(() if player is None else player)))
    return surveys.statistics(run, surveys.Stats(opening_plies, top or 0))


def explore(
    games: Iterable[Game],
    *,
    opening: str | None = None,
    position: str | None = None,
    depth: int = 1,
    player: str | None = None,
    top: int | None = None,
) -> dict[str, Any]:
    """The moves played from a position, as `hive explore --format json` prints them."""
    players = _words(() if player is None else player)
    run = Run.of(_trees(games), Selection(players=players, opening=opening, position=position))
    return surveys.explore(run, surveys.Explore(depth, top or 0))


def diff(
    a: Game,
    b: Game,
    *,
    exact: bool = False,
    tags: bool = False,
    position: bool = False,
    all: bool = False,
) -> Comparison:
    """Compare two games, as `hive diff` does. With `all`, every difference counts."""
    criteria = Criteria(bool(exact), bool(tags), bool(position), bool(all))
    return diff_games(a._tree, b._tree, criteria).comparison


def diff_collections(
    a: Iterable[Game],
    b: Iterable[Game],
    *,
    exact: bool = False,
    tags: bool = False,
    position: bool = False,
    all: bool = False,
) -> dict[str, Any]:
    """Match the games of two collections, and give what `hive diff --format json` prints."""
    criteria = Criteria(bool(exact), bool(tags), bool(position), bool(all))
    return collections_dict(match_collections(Run.of(_trees(a)), Run.of(_trees(b)), criteria))


def publish(
    games: Game | Iterable[Game],
    folder: str | os.PathLike[str],
    format: str = "html",
    *,
    title: str = "",
    ply: int | None = None,
    bare: bool = False,
    force: bool = False,
) -> int:
    """Write games to a folder, as `hive print --out-dir` does. Gives how many are written."""
    run, wanted = Run.of(_trees(games)), Print(format, ply, bare=bool(bare), title=title)
    written = publish_games(run, wanted, os.fsdecode(folder), bool(force)).written
    _warn(run)
    return written


def fix(
    text: str,
    *,
    rules: Rules = "standard",
    tries: int = Repairs.tries,
    choose: int | None = None,
    guess: bool = False,
) -> Fixed:
    """Repair the games in a string, as `hive fix` does.

    `choose` takes one of the ties, counted from 1, or with 1 a proposal. `guess` takes every
    proposal.
    """
    return fix_string(
        Input(rules=rules), arguments.text("text", text), Repairs(tries, choose=choose, guess=guess)
    )


def fix_file(
    path: str | os.PathLike[str],
    *,
    rules: Rules = "standard",
    tries: int = Repairs.tries,
    encoding: str | None = None,
    choose: int | None = None,
    guess: bool = False,
) -> list[Fix]:
    """Repair one file in place, as `hive fix --write` does."""
    name = os.fsdecode(path)
    if not os.path.isfile(name):
        raise FileNotFoundError(f"{name}: no such file")
    run = Run(Input((name,), encoding=encoding, rules=rules), Selection(), Listener())
    fixes = []
    for batch in fix_games(run, Repairs(tries, choose=choose, guess=guess, write=True)):
        if batch.obstacle:
            raise HiveError(f"{name} is not written: {batch.obstacle}")
        fixes += [done for done, _ in batch.games]
    _warn(run)
    return fixes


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
    run = Run.of(_trees(games))
    for _, puzzles in mine_games(run, wanted):
        yield from map(Game._of, puzzles)
    _warn(run)


def annotate(
    game: Game,
    plies: int = marks.DEFAULT_PLIES,
    *,
    time_limit: float = 0,
    node_limit: int = marks.DEFAULT_NODES,
) -> Analysis | Proof:
    """Edit a game as `hive annotate` does. Gives a game's Analysis, or a puzzle's Proof."""
    return annotate_one(game._tree, Annotate(plies, arguments.budget(time_limit, node_limit)))


def solution_tree(
    board: Board, plies: int, *, time_limit: float = DEFAULT_SECONDS, node_limit: int = 0
) -> SolutionTree:
    """Every winning line, as `hive solve --tree` shows it. Raises OutOfBudget at a limit."""
    wanted = Solve(plies, tree=True, budget=arguments.budget(time_limit, node_limit))
    tree = solve_one(board.game()._tree, wanted).tree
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
    """A page of puzzles, as `hive book` makes it. Warns of each game that is left out."""
    check = Verify(tuple(allow), bool(duals), arguments.budget(time_limit, node_limit))
    run = Run.of(map(GameTree.copy, _trees(games)))
    page, puzzles = make_book(run, Book(title, check))
    _warn(run)
    if not puzzles:
        raise HiveError("there is no proved puzzle to make a book of")
    return page
