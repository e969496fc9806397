"""What would be lost if one file of games took the place of another. Both are read afresh."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

from hivecli.collection.entries import Entry
from hivecli.collection.shelves import Shelf
from hivecli.collection.stream import Stream
from hivecli.diagnostics.findings import HiveError
from hivecli.diagnostics.words import counted
from hivecli.game.model.contents import losses
from hivecli.game.model.identity import game_key
from hivecli.game.model.tree import Game

_GAME = "game"


class OldFile(NamedTuple):
    path: str
    format: str | None
    encoding: str | None
    tournament: bool
    # A game as the command was asked to leave it. Raises HiveError for one that it cannot write.
    as_asked: Callable[[Game], Game]
    repeats_may_go: bool

    def entries(self) -> Iterator[Entry]:
        return Stream([self.path], self.format, self.encoding).entries()

    def losses(self, new_path: str) -> list[str]:
        """In words, such as ``2 games`` and ``comments``."""
        lost: Counter[str] = Counter()
        with Shelf[Game]() as shelf:
            new = _NewGames(shelf, self.repeats_may_go)
            for entry in Stream([new_path]).entries():
                game = entry.check(self.tournament)
                if game.is_valid:
                    new.add(game)
            for entry in self.entries():
                if entry.source != self.path:
                    return ["the archive, with the other files in it"]
                lost.update(self._lost_of(entry.check(self.tournament), new))
        return [counted(times, what) if what == _GAME else what for what, times in lost.items()]

    def _lost_of(self, game: Game, new: "_NewGames") -> list[str]:
        if not game.is_a_game:
            is_empty = not game.passage.text.strip() and game.findings[0].code == "no-game"
            return [] if is_empty else ["text that was not read as a game"]
        unread = [f"the text on line {f.line}" for f in game.findings if f.code == "unread"]
        try:
            wanted = self.as_asked(game)
        except HiveError:
            return [_GAME]
        return [*wanted.unkept, *unread[:1], *new.take(wanted)]


class _NewGames:
    """Each is shelved under its moves, and its number among the games with the same moves."""

    def __init__(self, shelf: Shelf[Game], may_serve_twice: bool) -> None:
        self._shelf = shelf
        self._may_serve_twice = may_serve_twice
        self._taken: set[bytes] = set()

    def add(self, game: Game) -> None:
        self._shelf.put(next(key for key in _keys(game) if key not in self._shelf), game)

    def take(self, old: Game) -> list[str]:
        """Pair an old game with the new one that is most like it, and give what that one lacks."""
        best: tuple[tuple[int, int], bytes, list[str]] | None = None
        for key in _keys(old):
            if key in self._taken:
                continue
            new = self._shelf.get(key)
            if new is None:
                break
            lost = losses(old, new)
            distance = len(lost), len(losses(new, old))
            if best is None or distance < best[0]:
                best = distance, key, lost
            if distance == (0, 0):
                break
        if best is None:
            return [_GAME]
        if not self._may_serve_twice:
            self._taken.add(best[1])
        return best[2]


def _keys(game: Game) -> Iterator[bytes]:
    moves = game_key(game)
    return (moves + b"%d" % copy for copy in count())
