"""Selecting, listing, counting, exploring and comparing collections."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from typing import Any, Literal

from hivecli.api.remarks import warn
from hivecli.collection.listing import DEFAULT_COLUMNS, Cell
from hivecli.collection.positions import POSITION_COLUMNS, PositionRow
from hivecli.diagnostics.values import Side
from hivecli.game.model.compare import Comparison, Criteria
from hivecli.game.model.tree import Game
from hivecli.jobs import surveys
from hivecli.jobs.diff import diff_collections as match_collections
from hivecli.jobs.diff import diff_games
from hivecli.jobs.options import Selection
from hivecli.jobs.run import Run
from hivecli.report.differences import collections_dict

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
    return _warning_at_the_end(Run.of(games, selection))


def _warning_at_the_end(run: Run) -> Iterator[Game]:
    yield from surveys.select(run)
    warn(run)


def _tags(tags: Mapping[str, str | None] | None) -> tuple[tuple[str, str], ...]:
    """None stands for any value."""
    return tuple((name, "*" if value is None else value) for name, value in (tags or {}).items())


def rows(
    games: Iterable[Game], columns: Sequence[str] = DEFAULT_COLUMNS
) -> Iterator[dict[str, Cell]]:
    """What `hive list --format json` prints."""
    return surveys.rows(Run.of(games), surveys.Columns.named(_words(columns)))


def position_rows(
    games: Iterable[Game], columns: Sequence[str] = POSITION_COLUMNS, *, unique: bool = False
) -> Iterator[PositionRow]:
    """What `hive list --positions --format json` prints."""
    wanted = surveys.Columns.named(_words(columns))
    return surveys.positions(Run.of(games, Selection(unique=unique)), wanted)


def statistics(
    games: Iterable[Game],
    *,
    opening_plies: int = 4,
    top: int | None = 10,
    player: str | None = None,
) -> dict[str, Any]:
    """What `hive stats --format json` prints."""
    run = Run.of(games, Selection(players=_words(() if player is None else player)))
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
    """What `hive explore --format json` prints."""
    players = _words(() if player is None else player)
    run = Run.of(games, Selection(players=players, opening=opening, position=position))
    return surveys.explore(run, surveys.Explore(depth, top or 0))


def diff(
    a: Game, b: Game, *, exact: bool = False, tags: bool = False, position: bool = False
) -> Comparison:
    """Compare what was played in two games, as `hive diff` does."""
    return diff_games(a, b, Criteria(bool(exact), bool(tags), bool(position))).comparison


def diff_collections(
    a: Iterable[Game],
    b: Iterable[Game],
    *,
    exact: bool = False,
    tags: bool = False,
    position: bool = False,
) -> dict[str, Any]:
    """What `hive diff --format json` prints for two collections."""
    criteria = Criteria(bool(exact), bool(tags), bool(position))
    return collections_dict(match_collections(Run.of(a), Run.of(b), criteria))
