"""What would be lost if one file of games took the place of another. Both are read afresh."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

from hivecli.collection.entries import Entry
from hivecli.collection.stream import Stream
from hivecli.diagnostics.findings import HiveError
from hivecli.diagnostics.words import counted, listed
from hivecli.game.model.contents import MOVES, losses
from hivecli.game.model.identity import game_key
from hivecli.game.model.tree import Game
from hivecli.io.decoding import is_in_utf_8
from hivecli.io.shelves import Shelf

_GAME = "game"
_PICK = re.compile(r"(?i)\bpickb? [^]]*\]\s*TM\[")  # in an SGF, with its time


class Difference(NamedTuple):
    lost: list[str]  # in words, such as ``2 games`` and ``comments``
    remarks: list[str]  # sentences on what changes as was asked, or loses nothing of a game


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

    def compare(self, new_path: str) -> Difference:
        lost: Counter[str] = Counter()
        cut: dict[str, None] = {}
        has_picks = False
        with Shelf[Game]() as shelf:
            new = _NewGames(shelf, self.repeats_may_go)
            for entry in Stream([new_path]).entries():
                game = entry.check(self.tournament)
                if game.is_valid:
                    new.add(game)
            for entry in self.entries():
                if entry.source != self.path:
                    return Difference(["the archive, with the other files in it"], [])
                lost.update(self._lost_of(entry.check(self.tournament), new, cut))
                has_picks |= entry.format == "sgf" and bool(_PICK.search(entry.text))
        garbled, remarks = self._of_the_encoding()
        if cut:
            remarks.append(f"was cut as asked, and no longer has all of {listed(list(cut))}")
        if has_picks:
            remarks.append("keeps the time of each move, but not of each piece that was picked up")
        words = [counted(times, what) if what == _GAME else what for what, times in lost.items()]
        return Difference(words + garbled, [f"{self.path} {remark}" for remark in remarks])

    def _of_the_encoding(self) -> Difference:
        """Letters that are misread look alike in both files, so no comparison of games sees it."""
        is_named = self.encoding not in (None, "utf-8", "utf-8-sig")
        if all(entry.text.isascii() for entry in self.entries()):
            return Difference([], [])
        if not is_in_utf_8(self.path):
            advice = ", so leave out --encoding from now on" if is_named else ""
            return Difference([], [f"is now in UTF-8{advice}"])
        wrong = f"its letters, which are in UTF-8 and not {self.encoding} (leave out --encoding)"
        return Difference([wrong] if is_named else [], [])

    def _lost_of(self, game: Game, new: "_NewGames", cut: dict[str, None]) -> list[str]:
        """What went with moves that were cut off as asked is added to `cut`."""
        if not game.origin.is_a_game:
            is_empty = not game.origin.passage.text.strip() and game.findings[0].code == "no-game"
            return [] if is_empty else ["text that was not read as a game"]
        unread = [f"the text on line {f.line}" for f in game.findings if f.code == "unread"]
        try:
            wanted = self.as_asked(game)
        except HiveError:
            return [_GAME]
        if wanted is not game and MOVES in (gone := losses(game, wanted)):
            cut.update(dict.fromkeys(gone))
        return [*wanted.origin.unkept, *unread[:1], *new.take(wanted)]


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
