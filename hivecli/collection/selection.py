"""Chooses games from a collection: which pass the filters, which repeat, and how they sort."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Any, Literal, NamedTuple

from hivecli.collection.rows import FACTS, cell, names_in, tag_value
from hivecli.collection.stream import Ranges
from hivecli.diagnostics.codes import Side
from hivecli.diagnostics.findings import OptionError, option_named
from hivecli.diagnostics.words import folded
from hivecli.formats.dates import parse_date
from hivecli.formats.record import COLOURS, DRAWN
from hivecli.game.model.arguments import game_type_number, one_of, within
from hivecli.game.model.contents import Contents, notes
from hivecli.game.model.identity import course, digest, game_key
from hivecli.game.model.tree import GameTree
from hivecli.game.referee.replay import given_game
from hivecli.rules.pieces import SIDE_NAMES
from hivecli.rules.symmetry import SYMMETRIES, layout

RESULTS = (*COLOURS, DRAWN, "unknown", "win", "loss")
# What else two games with the same moves may have to share, to be repeats.
UNIQUE_BY = ("players", "date")
KEEP = ("first", "fullest")
_MOST_TAG_NAMES = 1000
_ANY_NUMBER = 10**18

Tag = tuple[str, str]  # a name, and a value or a pattern for one
Shapes = frozenset[tuple[int, ...]]  # an opening or a position, turned and mirrored every way


class Choice(NamedTuple):
    """What a selection makes of one game. It is small, to come back from a worker."""

    chosen: bool
    undated: bool = False  # left out by a range of dates, for want of a clear one
    tag_names: tuple[str, ...] = ()
    order: tuple[Any, ...] = ()
    identity: bytes = b""  # which its repeats share, if those are to be dropped
    notes: Contents = {}  # noqa: RUF012
    result: str | None = None


_CHOSEN = Choice(True)


@dataclass(frozen=True)
class Selection:
    """Which games to take, and in what order. Every filter that is given must hold.

    Raises OptionError for a bad value. A new filter is a field here and a line of `_passes`, with
    its option in `cli/selecting.py` and its keyword in the API's `select`.
    """

    players: tuple[str, ...] = ()
    colour: Side | None = None  # of the first player, as `win` and `loss` are
    white: str | None = None
    black: str | None = None
    results: tuple[str, ...] = ()
    game_types: tuple[str, ...] = ()
    since: date | str | None = None
    until: date | str | None = None
    min_plies: int = 0
    max_plies: int | None = None
    opening: str | None = None
    position: str | None = None
    tags: tuple[Tag, ...] = ()
    without_tags: tuple[Tag, ...] = ()
    goal: int | str | None = None
    unique: bool = False
    unique_by: tuple[str, ...] = ()
    keep: Literal["first", "fullest"] | None = None
    show_dropped: bool = False
    sort: tuple[str, ...] = ()  # the columns of `hive list`
    reverse: bool = False

    def __post_init__(self) -> None:
        for word in self.unique_by:
            one_of("--unique-by", word, UNIQUE_BY)
        one_of("--keep", self.keep or "first", KEEP)
        if (self.keep or self.show_dropped) and not self.drops_repeats:
            raise OptionError(f"{'--keep' if self.keep else '--show-dropped'} needs --unique")
        if self.reverse and not self.sort:
            raise OptionError("--reverse needs --sort")
        if not self.players and (self.colour or {"win", "loss"} & set(self.results)):
            raise OptionError("--colour, and a --result of win or loss, need a --player")
        one_of("--colour", self.colour or "white", COLOURS)
        for word in self.results:
            one_of("--result", word, RESULTS)
        within("--min-plies", self.min_plies, 0, _ANY_NUMBER)
        within("--max-plies", self.max_plies or 0, 0, _ANY_NUMBER)
        _ = self._game_types, self._days, self._opening, self._position, self._goal  # to check them

    # The filters that are given as text, once they are read

    @cached_property
    def _game_types(self) -> set[int]:
        with option_named("--game-type"):
            return set(map(game_type_number, self.game_types))

    @cached_property
    def _days(self) -> tuple[date, date] | None:
        first, last = _day("--since", self.since), _day("--until", self.until)
        return (first or date.min, last or date.max) if first or last else None

    @cached_property
    def _opening(self) -> Shapes | None:
        if self.opening is None:
            return None
        with option_named("--opening"):
            steps = course(opening_game(self.opening))
        return frozenset(tuple(steps.shape(symmetry)) for symmetry in range(SYMMETRIES))

    @cached_property
    def _position(self) -> Shapes | None:
        if self.position is None:
            return None
        with option_named("--position"):
            history = GameTree(position=self.position).history
        return frozenset(tuple(layout(history, symmetry)) for symmetry in range(SYMMETRIES))

    @cached_property
    def _goal(self) -> Ranges | None:
        with option_named("--goal"):
            return None if self.goal is None else Ranges(str(self.goal))

    # Choosing

    @cached_property
    def takes_all(self) -> bool:
        """Whether nothing at all is asked for."""
        return self == Selection()

    @property
    def drops_repeats(self) -> bool:
        return bool(self.unique or self.unique_by)

    def tag_names(self) -> list[str]:
        """The names of tags that the user has typed, and may have mistyped."""
        return [*self.sort, *(name for name, _ in (*self.tags, *self.without_tags))]

    def choose(self, game: GameTree, can_repeat: bool, names_tags: bool) -> Choice:
        """Judge one game. With `names_tags`, the choice lists the tags that the game has."""
        if not game.origin.is_a_game or (self.takes_all and not names_tags):
            return _CHOSEN
        names = names_in(game) if names_tags else ()
        if not self._passes(game):
            return Choice(False, bool(self._days) and _date(game) is None, names)
        order = self.order_of(game)
        if self.drops_repeats and can_repeat and game.is_valid:
            return Choice(True, False, names, order, self._identity(game), notes(game), game.result)
        return Choice(True, False, names, order)

    def order_of(self, game: GameTree) -> tuple[Any, ...]:
        """The value by which a game is sorted."""
        return tuple(self._rank(game, key) for key in self.sort)

    def _passes(self, game: GameTree) -> bool:
        plies = len(game.history.moves)
        return (
            self.min_plies <= plies <= (plies if self.max_plies is None else self.max_plies)
            and (not self._game_types or game.history.setup.game_type in self._game_types)
            and (self._goal is None or (game.goal or 0) in self._goal)
            and all(_has_tag(game, name, pattern) for name, pattern in self.tags)
            and not any(_has_tag(game, name, pattern) for name, pattern in self.without_tags)
            and self._has_the_players_and_result(game)
            and (self._days is None or _is_between(_date(game), *self._days))
            and (self._opening is None or _opens_with(game, self._opening))
            and (self._position is None or _reaches(game, self._position))
        )

    def _has_the_players_and_result(self, game: GameTree) -> bool:
        names = [folded(game.tags.get(side, "")) for side in SIDE_NAMES]
        wanted = zip((self.white, self.black), names, strict=True)
        if any(name is not None and folded(name) != actual for name, actual in wanted):
            return False
        if any(folded(player) not in names for player in self.players):
            return False
        sides = [
            colour
            for colour, name in zip(COLOURS, names, strict=True)
            if self.players and name == folded(self.players[0]) and self.colour in (None, colour)
        ]
        if self.players and not sides:
            return False
        outcomes: set[str] = {game.result or "unknown"}
        if game.result in COLOURS:
            outcomes.update("win" if side == game.result else "loss" for side in sides)
        return not self.results or not outcomes.isdisjoint(self.results)

    def _identity(self, game: GameTree) -> bytes:
        if not self.unique_by:
            return game_key(game)
        names = ["White", "Black"] if "players" in self.unique_by else []
        names += ["Date"] if "date" in self.unique_by else []
        return digest((game_key(game), [folded(game.tags.get(name, "")) for name in names]))

    def _rank(self, game: GameTree, key: str) -> tuple[Any, ...]:
        """A game's place under one sort key.

        A game without the value comes last, either way round. Numbers in text go by size.
        """
        value: Any = game.goal if key.lower() == "goal" else cell(game, key)
        if key.lower() == "date":
            day = parse_date(game.tags.get("Date", ""))
            value = day and day.toordinal()
        elif isinstance(value, str):
            text = folded(value[:200])
            value = re.sub("[0-9]+", lambda number: number[0].zfill(12), text) or None
        return ((value is None) != self.reverse,) if value is None else (self.reverse, value)


def opening_game(text: str) -> GameTree:
    return given_game("uhp" if text.lower().startswith("base") else "text", text)


def _day(option: str, text: date | str | None) -> date | None:
    if not isinstance(text, str):
        return text.date() if isinstance(text, datetime) else text
    if day := parse_date(text):
        return day
    raise OptionError(f"{option}: expected a date such as 2024-04-30, but found {text}")


def _is_between(day: date | None, first: date, last: date) -> bool:
    return day is not None and first <= day <= last


def _has_tag(game: GameTree, name: str, pattern: str) -> bool:
    value = tag_value(game, name)
    if value is None:
        return False
    return folded(value) == folded(pattern) or fnmatchcase(folded(value), folded(pattern))


def _date(game: GameTree) -> date | None:
    return parse_date(game.tags.get("Date", ""))


def _opens_with(game: GameTree, shapes: Shapes) -> bool:
    plies = len(next(iter(shapes)))
    return not game.has_setup and tuple(course(game, plies).shape(0)) in shapes


def _reaches(game: GameTree, shapes: Shapes) -> bool:
    pieces = len(next(iter(shapes))) - 1
    history = game.history_after(0)
    for move in [*game.history.moves, None]:
        placed = int(history.position.placed).bit_count()
        if placed == pieces and tuple(layout(history, 0)) in shapes:
            return True
        if move is None or placed > pieces:
            break
        history.push(move)
    return False


class TagNames:
    """Finds the columns, sort keys and tags that were asked for, and that no game has."""

    def __init__(self, expected: Iterable[str]) -> None:
        self.expected = list(expected)
        self._others: dict[str, str] = {}
        self._seen: dict[str, str] = {}  # each name, under its lower case

    def expect(self, names: Iterable[str], others: dict[str, str] | None = None) -> None:
        """Look for these names too.

        `others` are names that are no tags. Each has a hint for a user who asks for it here, or
        an empty one if it is a column that a name may be a slip for.
        """
        self.expected += names
        self._others |= others or {}

    def add(self, names: Iterable[str]) -> None:
        wanted = {name.lower() for name in self.expected}
        for name in names:
            if len(self._seen) < _MOST_TAG_NAMES or name.lower() in wanted:
                self._seen.setdefault(name.lower(), name)

    def missing(self) -> Iterator[str]:
        """A sentence for each, with the nearest name that there is."""
        names = [name for name in dict.fromkeys(self.expected) if name.lower() not in self._seen]
        spelled = self._seen | {name: name for name, hint in self._others.items() if not hint}
        for name in names if self._seen else []:
            import difflib

            if name.lower() in FACTS:
                yield f"no game has a value for {name}"
            elif hint := self._others.get(name.lower()):
                yield f"no game has a tag called {name}; {hint}"
            elif near := difflib.get_close_matches(name.lower(), spelled, n=1, cutoff=0.7):
                yield f"no game has a tag called {name}; did you mean {spelled[near[0]]}?"
            else:
                known = ", ".join(sorted(set(self._seen.values()) - set(FACTS))[:30])
                yield f"no game has a tag called {name}" + (f"; there are {known}" if known else "")
