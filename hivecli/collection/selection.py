"""Choosing games from a stream: by a filter, without repeats, and in an order."""

import pickle
import re
import tempfile
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

from hivecli.collection.filters import Filter, tag_value
from hivecli.formats.dates import parse_date
from hivecli.game.model.identity import Seen, digest, game_key
from hivecli.game.model.tree import Game

Value = TypeVar("Value")

# What else two games with the same moves may have to share, to be repeats.
UNIQUE_BY = ("players", "date")


class Choice(NamedTuple):
    """What a selection makes of one game. It is small, to come back from a worker."""

    chosen: bool
    undated: bool = False
    identity: bytes = b""
    order: tuple[Any, ...] = ()


class Selection(NamedTuple):
    filter: Filter | None = None
    unique: bool = False
    unique_by: tuple[str, ...] = ()
    sort: tuple[str, ...] = ()  # `date`, `length`, `goal`, or the names of tags
    reverse: bool = False

    def choose(self, game: Game) -> Choice:
        if self.filter is not None and not self.filter.accepts(game):
            return Choice(False, self.filter.lacks_date(game))
        identity = self._identity(game) if self.unique else b""
        return Choice(True, False, identity, tuple(self._rank(game, key) for key in self.sort))

    def _identity(self, game: Game) -> bytes:
        if not self.unique_by:
            return game_key(game)
        names = ["White", "Black"] if "players" in self.unique_by else []
        names += ["Date"] if "date" in self.unique_by else []
        return digest((game_key(game), [game.tags.get(name, "").casefold() for name in names]))

    def _rank(self, game: Game, key: str) -> tuple[Any, ...]:
        """A game without the value comes last, either way round. Numbers in text go by size."""
        value: Any
        if key.lower() in ("length", "plies"):
            value = len(game.history.moves)
        elif key.lower() == "goal":
            value = game.goal
        elif key.lower() == "date":
            day = parse_date(game.tags.get("Date", ""))
            value = day and day.toordinal()
        else:
            text = (tag_value(game, key) or "")[:200].casefold()
            value = re.sub("[0-9]+", lambda number: number[0].zfill(12), text) or None
        return ((value is None) != self.reverse,) if value is None else (self.reverse, value)


class Repeats:
    """Knows the games that have been seen, and their names if those are wanted."""

    def __init__(self, named: bool) -> None:
        self._seen = Seen()
        self._names: dict[bytes, str] | None = {} if named else None

    def first_of(self, identity: bytes, name: str) -> str | None:
        """None for a new game. For a repeat, the name of the first, or an empty string."""
        if self._names is None:
            return None if self._seen.add(identity) else ""
        first = self._names.get(identity)
        self._names.setdefault(identity, name)
        return first


def in_order(pairs: Iterable[tuple[tuple[Any, ...], Value]], reverse: bool) -> Iterator[Value]:
    """Values by their keys, equal ones as they came. Only the keys stay in memory."""
    with tempfile.TemporaryFile() as file:
        places = []
        for key, value in pairs:
            places.append((key, file.tell()))
            pickle.dump(value, file)
        places.sort(key=lambda place: place[0], reverse=reverse)
        for _, offset in places:
            file.seek(offset)
            yield pickle.load(file)
