"""Lists, counts and explores the games of a collection."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from hivecli.collection.explorer import MOST_DEPTH, Explorer, Query
from hivecli.collection.rows import (
    DEFAULT_COLUMNS,
    OF_A_POSITION,
    POSITION_COLUMNS,
    Cell,
    PositionRow,
    position_rows,
    row,
)
from hivecli.collection.selection import opening_game
from hivecli.collection.stats import Facts, Statistics, facts
from hivecli.diagnostics.findings import OptionError
from hivecli.diagnostics.words import counted
from hivecli.game.model.arguments import within
from hivecli.game.model.identity import Seen
from hivecli.game.model.tree import GameTree
from hivecli.game.model.undecoded import require_decoded
from hivecli.jobs.run import Run

_ANY_NUMBER = 10**18


def _itself(game: GameTree) -> GameTree:
    return game


def select(run: Run) -> Iterator[GameTree]:
    return (game for _, game in run.each(_itself))


@dataclass(frozen=True)
class Columns:
    names: tuple[str, ...] = ()
    after_the_default: bool = True

    @classmethod
    def named(cls, names: tuple[str, ...]) -> "Columns":
        """The columns that the user has typed.

        A `+` before the first name keeps the usual columns.
        """
        if names and names[0].startswith("+"):
            return cls(tuple(filter(None, (names[0][1:].strip(), *names[1:]))))
        return cls(names, after_the_default=False)

    def all(self, default: tuple[str, ...]) -> list[str]:
        return [*(default if self.after_the_default else ()), *self.names]


def _row(columns: list[str], only_shown: bool, game: GameTree) -> dict[str, Cell]:
    cells = row(game, columns)
    if not only_shown:
        require_decoded(game, cells.values())
    return cells


def rows(run: Run, columns: Columns, only_shown: bool = False) -> Iterator[dict[str, Cell]]:
    """A row for each game. Those that are `only_shown` may have letters that could not be read."""
    hints = {name: f"{name} is a column of --positions" for name in OF_A_POSITION}
    run.tag_names.expect(columns.names, hints)
    return (cells for _, cells in run.each(partial(_row, columns.all(DEFAULT_COLUMNS), only_shown)))


def _position_rows(
    columns: list[str], only_shown: bool, game: GameTree
) -> list[tuple[bytes, PositionRow]]:
    found = position_rows(columns, game)
    if not only_shown:
        require_decoded(game, found[0][1].values())
    return found


def positions(run: Run, columns: Columns, only_shown: bool = False) -> Iterator[PositionRow]:
    """A row for each position. Here the selection's `unique` drops the repeats of a position."""
    selection = run.selection
    seen, dropped = Seen() if selection.unique else None, 0
    if not selection.unique_by:
        if selection.keep or selection.show_dropped:
            raise OptionError("--keep and --show-dropped are for repeated games: add --unique-by")
        selection = replace(selection, unique=False)
    tags = [name for name in columns.names if name.lower() not in OF_A_POSITION]
    run.tag_names.expect(tags, dict.fromkeys(OF_A_POSITION, ""))
    work = partial(_position_rows, columns.all(POSITION_COLUMNS), only_shown)
    for _, found in run.each(work, selection=selection):
        for key, cells in found:
            if seen is None or seen.add(key):
                yield cells
            else:
                dropped += 1
    if dropped:
        run.listener.note(f"dropped {counted(dropped, 'repeated position')}")


@dataclass(frozen=True)
class Stats:
    opening_plies: int = 4
    top: int = 10  # 0 is all

    def __post_init__(self) -> None:
        within("--opening-plies", self.opening_plies, 1, 12)
        within("--top", self.top, 0, _ANY_NUMBER)


def _facts(options: Stats, only_shown: bool, game: GameTree) -> Facts:
    found = facts(game, options.opening_plies)
    if not only_shown:
        require_decoded(game, [found.white, found.black, found.difficulty, *found.themes])
    return found


def statistics(run: Run, options: Stats, only_shown: bool = False) -> dict[str, Any]:
    """Count the games by result, length, ending, opening and player.

    Scores are White's, or those of the selection's first player.
    """
    totals = Statistics(next(iter(run.selection.players), None))
    for _, game in run.each(partial(_facts, options, only_shown)):
        totals.add(game)
    return totals.as_dict(options.top or None)


@dataclass(frozen=True)
class Explore:
    depth: int = 1
    top: int = 0  # 0 is all

    def __post_init__(self) -> None:
        within("--depth", self.depth, 1, MOST_DEPTH)
        within("--top", self.top, 0, _ANY_NUMBER)


def explore(run: Run, options: Explore) -> dict[str, Any]:
    """Count the moves that were played from a position, and how they scored.

    The selection's opening or position is where to start, reached by any order of moves.
    """
    opening, position = run.selection.opening, run.selection.position
    if opening is not None and position is not None:
        raise OptionError("give --opening or --position, not both")
    start = opening_game(opening) if opening else GameTree(position=position)
    selection = replace(run.selection, opening=None, position=None)
    query = Query.at(start, options.depth, next(iter(run.selection.players), None))
    explorer = Explorer(start, query)
    for _, visit in run.each(query.visit, selection=selection):
        if visit is not None:
            explorer.add(visit)
    return explorer.as_dict(options.top or None)
