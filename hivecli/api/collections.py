"""Selecting, listing, counting, exploring and comparing collections."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from typing import Any

from hivecli.collection import filters
from hivecli.collection.entries import Entry
from hivecli.collection.explorer import MOST_DEPTH, Explorer, Query
from hivecli.collection.listing import DEFAULT_COLUMNS, Cell, row
from hivecli.collection.matching import Matching, card
from hivecli.collection.ranges import Ranges
from hivecli.collection.selection import UNIQUE_BY, Repeats, Selection
from hivecli.collection.stats import Statistics, facts
from hivecli.formats.record import COLOURS
from hivecli.game.model import arguments
from hivecli.game.model.compare import Comparison, Criteria, compare
from hivecli.game.model.tree import Game
from hivecli.report.differences import collections_dict
from hivecli.writing.export import export

Words = str | Sequence[str]


def _words(value: Words) -> tuple[str, ...]:
    return (value,) if isinstance(value, str) else tuple(value)


def _day(value: date | str | None) -> date | None:
    return filters.day(value) if isinstance(value, str) else value


def valid(games: Game | Iterable[Game]) -> Iterator[Game]:
    """Games that are not valid are passed over, as the commands pass over them."""
    return (game for game in ([games] if isinstance(games, Game) else games) if game.is_valid)


def select(
    games: Iterable[Game],
    *,
    player: Words = (),
    colour: str | None = None,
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
    tags: Mapping[str, str] | None = None,
    goal: int | str | None = None,
    unique: bool = False,
    unique_by: Words = (),
    sort: Words = (),
    reverse: bool = False,
) -> Iterator[Game]:
    """The valid games that pass every filter given. Each is the command line's of the same name."""
    filter = filters.Filter(
        _words(player),
        colour and arguments.one_of("colour", colour, COLOURS),
        white,
        black,
        tuple(arguments.one_of("result", word, filters.RESULTS) for word in _words(result)),
        tuple(map(arguments.game_type_number, _words(game_type))),
        _day(since),
        _day(until),
        min_plies,
        max_plies,
        None if opening is None else filters.opening_shapes(filters.opening_game(opening)),
        None if position is None else filters.position_shapes(filters.position_game(position)),
        tuple((tags or {}).items()),
        None if goal is None else Ranges(str(goal)),
    ).check()
    by = tuple(arguments.one_of("unique_by", word, UNIQUE_BY) for word in _words(unique_by))
    selection = Selection(filter, bool(unique or by), by, _words(sort), bool(reverse))
    repeats = Repeats(named=False)
    chosen = (
        (choice.order, game)
        for game in valid(games)
        if (choice := selection.choose(game)).chosen
        and not (selection.unique and repeats.first_of(choice.identity, "") is not None)
    )
    if not selection.sort:
        return (game for _, game in chosen)
    return (game for _, game in sorted(chosen, key=lambda pair: pair[0], reverse=selection.reverse))


def rows(
    games: Iterable[Game], columns: Sequence[str] = DEFAULT_COLUMNS
) -> Iterator[dict[str, Cell]]:
    """What `hive list --format json` prints."""
    return (row(game, _words(columns)) for game in valid(games))


def statistics(
    games: Iterable[Game], *, opening_plies: int = 4, top: int | None = 10
) -> dict[str, Any]:
    """What `hive stats --format json` prints."""
    totals = Statistics()
    for game in valid(games):
        totals.add(facts(game, arguments.within("opening_plies", opening_plies, 1, 12)))
    return totals.as_dict(top or None)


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
    if opening is not None and position is not None:
        raise ValueError("give opening or position, not both")
    start = filters.opening_game(opening) if opening else Game(position=position)
    query = Query.at(start, arguments.within("depth", depth, 1, MOST_DEPTH), player)
    explorer = Explorer(start, query)
    for game in select(games, player=() if player is None else player):
        if visit := query.visit(game):
            explorer.add(visit)
    return explorer.as_dict(top or None)


def diff(
    a: Game, b: Game, *, exact: bool = False, tags: bool = False, position: bool = False
) -> Comparison:
    """Compare what was played in two games, as `hive diff` does."""
    criteria = Criteria(bool(exact), bool(tags), bool(position))
    return compare(
        criteria.subject(a.require_valid()), criteria.subject(b.require_valid()), criteria
    )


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
    left, right = (
        [
            card(
                Entry(game.source, game.number, "json", export(game, "json")[0], game.passage.line),
                criteria.subject(game),
                criteria,
            )
            for game in valid(games)
        ]
        for games in (a, b)
    )
    return collections_dict(Matching(left, right, criteria, False))
