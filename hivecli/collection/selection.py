"""Judges one game for a selection: whether it is chosen, what it repeats, and where it sorts."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from hivecli.collection.filters import Filter
from hivecli.collection.rows import FACTS, cell, names_in
from hivecli.diagnostics.words import folded
from hivecli.formats.dates import parse_date
from hivecli.game.model.contents import Contents, notes
from hivecli.game.model.identity import digest, game_key
from hivecli.game.model.tree import Game

# What else two games with the same moves may have to share, to be repeats.
UNIQUE_BY = ("players", "date")
KEEP = ("first", "fullest")
_MOST_TAG_NAMES = 1000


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


class Chooser(NamedTuple):
    filter: Filter | None = None
    unique: bool = False
    unique_by: tuple[str, ...] = ()
    sort: tuple[str, ...] = ()  # the columns of `hive list`
    reverse: bool = False
    names_tags: bool = False

    def tag_names(self) -> list[str]:
        """Those that the user has typed, and may have mistyped."""
        tags = (*self.filter.tags, *self.filter.without_tags) if self.filter else ()
        return [*self.sort, *(name for name, _ in tags)]

    def choose(self, game: Game, can_repeat: bool) -> Choice:
        if not (game.origin.is_a_game and any(self)):
            return _CHOSEN
        names = names_in(game) if self.names_tags else ()
        if self.filter is not None and not self.filter.accepts(game):
            return Choice(False, self.filter.lacks_date(game), names)
        order = tuple(self._rank(game, key) for key in self.sort)
        if self.unique and can_repeat:
            return Choice(True, False, names, order, self._identity(game), notes(game), game.result)
        return Choice(True, False, names, order)

    def _identity(self, game: Game) -> bytes:
        if not self.unique_by:
            return game_key(game)
        names = ["White", "Black"] if "players" in self.unique_by else []
        names += ["Date"] if "date" in self.unique_by else []
        return digest((game_key(game), [folded(game.tags.get(name, "")) for name in names]))

    def _rank(self, game: Game, key: str) -> tuple[Any, ...]:
        """A game without the value comes last, either way round. Numbers in text go by size."""
        value: Any = game.goal if key.lower() == "goal" else cell(game, key)
        if key.lower() == "date":
            day = parse_date(game.tags.get("Date", ""))
            value = day and day.toordinal()
        elif isinstance(value, str):
            text = folded(value[:200])
            value = re.sub("[0-9]+", lambda number: number[0].zfill(12), text) or None
        return ((value is None) != self.reverse,) if value is None else (self.reverse, value)


class TagNames:
    """Finds the columns, sort keys and tags that were asked for, and that no game has."""

    def __init__(self, expected: Iterable[str]) -> None:
        self.expected = list(expected)
        self.other_columns: tuple[str, ...] = ()  # which a name may also be a slip for
        self.hints: dict[str, str] = {}  # for names that mean something elsewhere
        self._seen: dict[str, str] = {}  # each name, under its lower case

    def add(self, names: Iterable[str]) -> None:
        wanted = {name.lower() for name in self.expected}
        for name in names:
            if len(self._seen) < _MOST_TAG_NAMES or name.lower() in wanted:
                self._seen.setdefault(name.lower(), name)

    def missing(self) -> Iterator[str]:
        """A sentence for each, with the nearest name that there is."""
        names = [name for name in dict.fromkeys(self.expected) if name.lower() not in self._seen]
        spelled = self._seen | {name: name for name in self.other_columns}
        for name in names if self._seen else []:
            import difflib

            if name.lower() in FACTS:
                yield f"no game has a value for {name}"
            elif hint := self.hints.get(name.lower()):
                yield f"no game has a tag called {name}; {hint}"
            elif near := difflib.get_close_matches(name.lower(), spelled, n=1, cutoff=0.7):
                yield f"no game has a tag called {name}; did you mean {spelled[near[0]]}?"
            else:
                known = ", ".join(sorted(set(self._seen.values()) - set(FACTS))[:30])
                yield f"no game has a tag called {name}" + (f"; there are {known}" if known else "")
